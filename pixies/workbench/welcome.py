"""Score before a board is open: under the place for photos, what has been scored, and a way in for a phone."""

from collections.abc import Sequence

import segno
import streamlit as st

from pixies.storage import games
from pixies.storage.folder import DataFolder
from pixies.workbench.app import is_the_owners, phone_address, phones
from pixies.workbench.dropped import show_dropped
from pixies.workbench.standings import show_standings, state_of
from pixies.workbench.stored_list import show_stored
from pixies.workbench.text import plain
from pixies.workbench.view import DroppedFile
from pixies.workbench.webcam import offer_webcam


def show_invitation() -> None:
    with st.popover("Invite a phone", icon=":material/qr_code:"):
        if not (links := phones().links):
            st.markdown(f"Stop the scorer, and start it again with `{phones().flag}` at the end of the command.")
            return
        st.image(segno.make(links[0]).png_data_uri(scale=6), alt="QR code that lets a phone in")
        st.caption("Whoever has this link can see and change your games.")
        st.code(links[0], None)


def offer_other_ways() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.link_button("The phone page", phone_address(), icon=":material/smartphone:")
        if is_the_owners():
            show_invitation()
    if is_the_owners():  # a phone is on plain HTTP, where a page gets no camera
        offer_webcam()


def welcome(folder: DataFolder, dropped: Sequence[DroppedFile]) -> None:
    with st.container(key="scored"), folder.database.transaction() as db:
        if dropped:
            show_dropped(db, dropped)
        if game := games.in_progress(db) or games.latest(db, loaded_too=False):
            st.subheader(plain(state_of(game)), anchor=False)
            show_standings(game)
        show_stored(db)
    with st.container(key="welcome"):
        offer_other_ways()
