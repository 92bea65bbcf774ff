"""For `streamlit run app.py` in a checkout: the app that `pixies serve` runs.

The Streamlit page is in `pixies/workbench`, one file for each screen. The phone page is in `pixies/page`.
"""

import streamlit as st
from starlette.applications import Starlette

from pixies.commands.both_pages import both_pages
from pixies.commands.serve import announce
from pixies.hosting.gates import public_site

site, base_path = public_site(None), st.get_option("server.baseUrlPath")


def started() -> None:
    announce(st.get_option("server.address"), st.get_option("server.port"), site, base_path=base_path)


app = Starlette(**both_pages(site, started, base_path=base_path))
