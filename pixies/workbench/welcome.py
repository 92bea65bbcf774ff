"""Score before a board is open: it asks for a photo, invites a phone, and lists what is stored."""

import segno
import streamlit as st

from pixies.service import games as game_actions
from pixies.service.undo_words import what_was_deleted
from pixies.storage import deleted, games
from pixies.workbench.app import is_the_owners, phone_address, phones
from pixies.workbench.desk import Desk
from pixies.workbench.dropping import ask_for_photos
from pixies.workbench.stored_list import show_stored
from pixies.workbench.text import plain


def offer_deleted(desk: Desk) -> None:
    with desk.folder.database.transaction() as db:
        lately = {subject: what_was_deleted(games.players_of(db, subject)) for subject in deleted.lately(db)}
    for subject, words in lately.items():
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(plain(words))
            st.button("Undo", f"undo-{subject}", on_click=desk.on_click(game_actions.undo_deleting, subject))


def show_invitation() -> None:
    with st.popover("Invite a phone", icon=":material/qr_code:"):
        if not (links := phones().links):
            st.markdown(f"Stop the scorer, and start it again with `{phones().flag}` at the end of the command.")
            return
        st.image(segno.make(links[0]).png_data_uri(scale=6), alt="QR code that lets a phone in")
        st.caption("Whoever has this link can see and change your games.")
        st.code(links[0], None)


def welcome(desk: Desk) -> None:
    st.title("Score a photo", anchor=False)
    st.markdown("It can show one player's cards or the whole table. What you score shows on the phone page too.")
    ask_for_photos()
    with st.container(horizontal=True):
        st.link_button("The phone page", phone_address(), icon=":material/smartphone:")
        if is_the_owners():
            show_invitation()
    offer_deleted(desk)
    show_stored(desk.folder)
