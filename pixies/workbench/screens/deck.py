"""Deck: learn the player's own cards from photos of them laid out, and pass them on."""

from typing import Any

import streamlit as st

from pixies.play.deck import Shown
from pixies.play.deck_naming import Unnamed
from pixies.service import deck as service
from pixies.service.uploads import Upload
from pixies.storage import deck as decks
from pixies.storage.deck import StoredDeck
from pixies.storage.files import home
from pixies.storage.folder import data_folder
from pixies.storage.knowledge import knowledge_of
from pixies.words.deck import FLAWS, border_text, place_text
from pixies.workbench import pictures
from pixies.workbench.app import served_models
from pixies.workbench.desk import Desk, show_messages
from pixies.workbench.text import capitalized, plain, short_name
from scoring.cards import CARDS, GIANTS
from scoring.errors import PixiesError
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
            try:
                desk.do(service.show_cards(Upload(file, home(), MAX_MEMORY, served_models()), file.name))
            except PixiesError as error:
                desk.tab.errors.append(str(error))

    st.file_uploader("Photos of cards laid out, or a deck file", accept_multiple_files=True, key=key, on_change=take)


def show_tools(desk: Desk, deck: StoredDeck) -> None:
    with st.container(horizontal=True):
        undo = desk.on_click(service.undo_learning)
        st.button("Undo", icon=":material/undo:", disabled=not deck.can_undo, on_click=undo)
        with st.popover("Forget", icon=":material/delete:", disabled=not (deck.state.cards or deck.problem)):
            st.markdown("This deletes the deck's pictures. Boards that relied on it will ask about their twins.")
            st.button("Forget the deck", on_click=desk.on_click(service.forget_deck))
    if deck.known_jpegs():
        st.download_button("Pass the deck on", deck.as_file, "pixies-deck.zip", "application/zip", on_click="ignore")
        st.caption("A deck file holds the publisher's art. Pass it only to people who own the game.")


def renaming(desk: Desk, card: Shown, label: str, **style: Any) -> None:
    key = f"rename-{card.picture}"

    def choose() -> None:
        desk.do(service.answer, card.picture, st.session_state[key] or None)

    def name(giant: str) -> str:
        return capitalized(card_name(giant)) if giant else "Leave this picture out"

    st.menu_button(label, [*sorted(GIANTS), _LEAVE_OUT], key=key, on_click=choose, format_func=name, **style)


def ask(desk: Desk, deck: StoredDeck, unnamed: Unnamed) -> None:
    card = unnamed.card
    with st.container(border=True, horizontal=True, wrap=False):
        st.image(deck.jpeg(card.picture) or pictures.drawn_face(EMPTY), width=_ASKED_WIDTH, alt="The Giant in question")
        with st.container(gap="xsmall"):
            st.markdown(
                f":orange[**What does this Giant do?**] {place_text(card.place)} {deck.naming.answers_left} left."
            )
            for giant in unnamed.options:
                answer = desk.on_click(service.name_card, card.picture, giant)
                st.button(capitalized(card_name(giant)), f"name-{card.picture}-{giant}", on_click=answer)
            renaming(desk, card, "Another Giant, or none", type="tertiary")


def show_cards(desk: Desk, deck: StoredDeck, names: list[str], disputed: frozenset[str] = frozenset()) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for name in names:
            card = deck.naming.holders.get(name)
            with st.container(width=_TILE_WIDTH, gap="xxsmall"):
                jpeg = card and deck.jpeg(card.picture)
                st.image(
                    jpeg or pictures.drawn_face(EMPTY), width="stretch", alt=card_name(name) if card else "Missing"
                )
                if not card:
                    st.caption(f"{short_name(name)}: {'not named yet' if deck.naming.unnamed else 'missing'}")
                    continue
                renaming(desk, card, short_name(name), width="stretch", wrap=True, size="small")
                if card.flaw or name in disputed:
                    st.markdown(f":orange[{FLAWS[card.flaw] if card.flaw else 'Named otherwise on a board.'}]")


def show_screen() -> None:
    desk = Desk(data_folder(home()))
    show_messages(desk.tab)
    deck, known = decks.load(home()), knowledge_of(home())
    naming = deck.naming
    with st.sidebar:
        ask_for_files(desk)
        show_tools(desk, deck)
    st.title("My deck", anchor=False)
    for problem in known.problems:
        st.warning(plain(problem.message))
    if not deck.state.cards:
        st.markdown(
            "Lay the 14 Giants side by side, in any order, and drop one photo of them in the sidebar. Say what a few "
            "of them do, and from then on they are known. The numbered cards are optional, and name themselves."
        )
        return
    if naming.unnamed:
        ask(desk, deck, naming.unnamed[0])
    elif lacking := [name for name in GIANTS if name not in naming.known]:
        st.warning(f"Not known yet: {len(lacking)} of the Giants. Add them with another photo.")
    st.subheader(f"Giants: {len(naming.known.keys() & GIANTS)} of {len(GIANTS)} known", anchor=False)
    if known.deck.disputed:
        st.button("The deck is right", on_click=desk.on_click(service.confirm_deck))
    for direction, title in (("column", "Above a column"), ("row", "Left of a row")):
        st.markdown(f"**{title}**")
        giants = sorted(name for name, giant in GIANTS.items() if giant.direction == direction)
        show_cards(desk, deck, giants, known.deck.disputed)
    st.subheader(f"Numbered cards: {len(naming.known.keys() & CARDS)} of {len(CARDS)} known", anchor=False)
    if deck.state.rim is not None:
        st.caption(border_text(deck.state.rim))
    if naming.holders.keys() & CARDS and st.toggle("Show them"):
        show_cards(desk, deck, sorted(CARDS, key=lambda name: CARDS[name].number))


show_screen()
