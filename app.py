"""For `streamlit run app.py` in a checkout. With `--server.address 0.0.0.0`, it lets invited phones in.

The Streamlit page is in `pixies/workbench`, one file for each screen. The phone page is in `pixies/page`.
"""

import streamlit as st
from starlette.applications import Starlette

from pixies.commands.both_pages import both_pages
from pixies.commands.serve import announce, open_browser
from pixies.hosting.gates import public_site
from pixies.hosting.lan import Phones
from pixies.hosting.lan_secret import lan_secret
from pixies.hosting.public_url import LOOPBACK_NAMES

site, address = public_site(None), st.get_option("server.address")
phones = Phones(
    secret=None if site or address in LOOPBACK_NAMES else lan_secret(),
    port=st.get_option("server.port"),
    base="/".join(("", *filter(None, st.get_option("server.baseUrlPath").split("/")), "")),
    flag="--server.address 0.0.0.0",
)


def started() -> None:
    local = announce(address, site, phones)
    if not (site or st.get_option("server.headless")):  # Streamlit opens no browser for an ASGI app
        open_browser(local)


app = Starlette(**both_pages(site, started, phones=phones, opens_the_workbench=True))
