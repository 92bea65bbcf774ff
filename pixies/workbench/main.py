"""Streamlit runs this on every click, and it runs the screen that is open."""

from pathlib import Path

import streamlit as st

from pixies.workbench.app import icon, is_the_owners
from pixies.workbench.text import plain
from pixies.workbench.view import LABEL, MY_DECK
from scoring.errors import PixiesError

_SIDEBAR_WIDTH = 260

st.set_page_config("Pixies Scorer", icon(), layout="wide", initial_sidebar_state=_SIDEBAR_WIDTH)
st.logo(icon(), size="large")
st.html(Path(__file__).with_name("page.css"))
screens = [st.Page("screens/score.py", title="Score", icon=":material/photo_camera:", default=True)]
if is_the_owners():  # Streamlit runs no screen that is not listed, whatever a browser asks for
    screens += [
        st.Page("screens/my_deck.py", title="My deck", icon=":material/style:", url_path=MY_DECK),
        st.Page("screens/label.py", title="Label", icon=":material/checklist:", url_path=LABEL),
        st.Page("screens/measure.py", title="Measure", icon=":material/analytics:"),
    ]
screen = st.navigation(screens, position="top")
try:
    screen.run()
except PixiesError as error:
    st.error(plain(error))
