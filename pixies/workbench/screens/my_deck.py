"""My deck: learn the player's own cards from photos of them laid out, and pass them on."""

from typing import Any

import streamlit as st

from pixies.play.facts import Pictured
from pixies.play.giant_names import Unnamed
from pixies.service import my_deck
from pixies.service.uploads import Upload
from pixies.storage import entries, gallery
from pixies.storage.files import home
from pixies.storage.folder import data_folder
from pixies.storage.gallery import StoredGallery
from pixies.words.card_pictures import FLAWS, border_text, place_text
from pixies.workbench import pictures
from pixies.workbench.app import served_models
from pixies.workbench.desk import Desk, show_messages
from pixies.workbench.text import capitalized, plain, short_name
from scoring.cards import CARDS, GIANTS
from scoring.names import card_name
from scoring.spaces import EMPTY
from vision.decoding_memory import MAX_MEMORY

_TILE_WIDTH, _ASKED_WIDTH = 132, 220
_LEAVE_OUT = ""


def ask_for_files(desk: Desk) -> None:
    key, seen = f"deck-files-{st.session_state.setdefault('deck-drops', 0)}", set[str]()

    def take() -> None:
        files: list[Any] = [file for file in st.session_state[key] if file.file_id not in seen]
        seen.update(file.file_id for file in files)  # a browser may send them once more, with the next click
        st.session_state["deck-drops"] += 1
        for file in files:
            with desk.tab.showing_errors():
                desk.do(my_deck.show_cards(Upload(file, home(), MAX_MEMORY, served_models()), file.name))

    st.file_uploader("Photos of cards laid out, or a deck file", accept_multiple_files=True, key=key, on_change=take)


def show_tools(desk: Desk, stored: StoredGallery, can_undo: bool) -> None:
    with st.container(horizontal=True):
        st.button("Undo", icon=":material/undo:", disabled=not can_undo, on_click=desk.on_click(my_deck.undo_learning))
        with st.popover("Forget", icon=":material/delete:", disabled=not (stored.gallery.pictures or stored.problems)):
            st.markdown("This deletes the deck's pictures. Finished games stay as they are.")
            st.button("Forget the deck", on_click=desk.on_click(my_deck.forget_deck))
    if stored.known_jpegs:
        st.download_button("Pass the deck on", stored.as_file, "pixies-deck.zip", "application/zip", on_click="ignore")
        st.caption("A deck file holds the publisher's art. Pass it only to people who own the game.")


def renaming(desk: Desk, picture: Pictured, name: str | None, label: str, **style: Any) -> None:
    """The cards of its own number, or the Giants, come first."""
    key, number = f"rename-{picture.id}", CARDS[name].number if name in CARDS else None

    def choose() -> None:
        chosen = st.session_state[key]
        desk.do(my_deck.name_card, picture.id, chosen) if chosen else desk.do(my_deck.delete_card, picture.id)

    def words(card: str) -> str:
        return capitalized(card_name(card)) if card else "Leave this picture out"

    near = [card for card in CARDS if CARDS[card].number == number] or sorted(GIANTS)
    choices = dict.fromkeys([*near, _LEAVE_OUT, *sorted(CARDS, key=lambda card: CARDS[card].number), *sorted(GIANTS)])
    st.menu_button(label, [*choices], key=key, on_click=choose, format_func=words, **style)


def ask(desk: Desk, stored: StoredGallery, unnamed: Unnamed) -> None:
    picture, left = unnamed.picture, stored.gallery.answers_left
    with st.container(border=True, horizontal=True, wrap=False):
        st.image(stored.jpeg(picture.id) or pictures.drawn_face(EMPTY), width=_ASKED_WIDTH, alt="The Giant in question")
        with st.container(gap="xsmall"):
            st.markdown(f":orange[**What does this Giant do?**] {place_text(picture.place)} {left} left.")
            for giant in unnamed.options:
                answer = desk.on_click(my_deck.name_card, picture.id, giant)
                st.button(capitalized(card_name(giant)), f"name-{picture.id}-{giant}", on_click=answer)
            renaming(desk, picture, None, "Another Giant, or none", type="tertiary")


def show_cards(desk: Desk, stored: StoredGallery, names: list[str]) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for name in names:
            picture = stored.gallery.best.get(name)
            with st.container(width=_TILE_WIDTH, gap="xxsmall"):
                image = (picture and stored.jpeg(picture.id)) or pictures.drawn_face(EMPTY)
                st.image(image, width="stretch", alt=card_name(name) if picture else "Missing")
                if not picture:
                    st.caption(f"{short_name(name)}: {'not named yet' if stored.gallery.unnamed else 'missing'}")
                    continue
                renaming(desk, picture, name, short_name(name), width="stretch", wrap=True, size="small")
                if picture.flaw:
                    st.markdown(f":orange[{FLAWS[picture.flaw]}]")


def show_screen() -> None:
    desk = Desk(data_folder(home()))
    show_messages(desk.tab, ("deck", desk.folder.database.change_count()))
    with desk.folder.database.transaction() as db:
        stored, can_undo = gallery.load(db, home()), bool(my_deck.to_undo(entries.journal(db)))
    cards = stored.gallery
    with st.sidebar:
        ask_for_files(desk)
        show_tools(desk, stored, can_undo)
    st.title("My deck", anchor=False)
    for problem in stored.problems:
        st.warning(plain(problem))
    if not cards.pictures:
        st.markdown(
            "Lay the 14 Giants side by side, in any order, and drop one photo of them in the sidebar. Say what a few "
            "of them do, and from then on they are seldom asked about. The numbered cards are optional."
        )
        return
    if cards.unnamed:
        ask(desk, stored, cards.unnamed[0])
    elif lacking := GIANTS.keys() - cards.known.keys():
        st.warning(f"Not known yet: {len(lacking)} of the Giants. Add them with another photo.")
    st.subheader(f"Giants: {len(cards.known.keys() & GIANTS)} of {len(GIANTS)} known", anchor=False)
    for direction, title in (("column", "Above a column"), ("row", "Left of a row")):
        st.markdown(f"**{title}**")
        show_cards(desk, stored, sorted(name for name, giant in GIANTS.items() if giant.direction == direction))
    st.subheader(f"Numbered cards: {len(cards.known.keys() & CARDS)} of {len(CARDS)} known", anchor=False)
    if cards.rim is not None:
        st.caption(border_text(cards.rim))
    if cards.best.keys() & CARDS and st.toggle("Show them"):
        show_cards(desk, stored, sorted(CARDS, key=lambda name: CARDS[name].number))


show_screen()
