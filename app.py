"""The page, for `streamlit run app.py` in a checkout. It is the app that `pixies serve` runs."""

import streamlit as st

from pixies.hosting.gates import public_site
from pixies.page.app import app_options
from pixies.page.frame import show_page

app = st.App(show_page, **app_options(public_site(None), base_path=st.get_option("server.baseUrlPath")))
