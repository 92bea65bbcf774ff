"""Streamlit runs this on every click, and it runs the screen that is open."""

import streamlit as st

from pixies.workbench.app import icon, phone_address
from pixies.workbench.text import plain
from scoring.errors import PixiesError

st.set_page_config("Pixies Scorer workbench", icon(), layout="wide")
st.logo(icon(), size="large")
screen = st.navigation(
    [
        st.Page("screens/score.py", title="Score", icon=":material/photo_camera:", default=True),
        st.Page("screens/my_deck.py", title="My deck", url_path="deck", icon=":material/style:"),
        st.Page("screens/label.py", title="Label", icon=":material/checklist:"),
        st.Page("screens/measure.py", title="Measure", icon=":material/analytics:"),
    ],
    position="top",
)
st.sidebar.link_button("The phone page", phone_address(), icon=":material/smartphone:", type="tertiary")
try:
    screen.run()
except PixiesError as error:
    st.error(plain(error))
