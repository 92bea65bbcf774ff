"""The page, for `streamlit run app.py` in a checkout. Installed, it is `pixies serve`."""

from pixies.page.main import show_page

show_page()
