"""A board as it lies on the table, with a menu and a tick for each space, and its Undo."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial

import streamlit as st

from pixies.play.game import Seat
from pixies.service import boards, undo
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.undo_words import undo_takes_back
from pixies.workbench import pictures
from pixies.workbench.desk import Action, Desk, showing, value_now
from pixies.workbench.text import capitalized, plain, short_name
from scoring.cards import CARDS
from scoring.names import space_name
from scoring.spaces import EMPTY, GRID_SPACES, LEFT_SPACES, POSITION

_CROP_WIDTH = 86
_AT = {position: space for space, position in POSITION.items()}
#: Of the Giants' column while it is empty.
_BARE_WIDTH = 84


def is_ticked(seat: Seat, space: str) -> bool:
    return bool(value_now("stack", f"{seat.id}-{space}", space in seat.result.validated))


def show_board(desk: Desk, seat: Seat) -> None:
    result = seat.result
    lines = range(-1 if result.rules.little_giants or result.board.giants else 0, 3)
    has_left = any(space in result.contents for space in LEFT_SPACES)
    crops = pictures.crops(desk.folder, result)
    for row in lines:
        line = st.container(horizontal=True, wrap=False, gap="xsmall")  # columns would not shrink in a small window
        for column in lines:
            space = _AT.get((row, column))
            with line.container(
                key=f"space-{space or 'corner'}",
                width="stretch" if column >= 0 or has_left else _BARE_WIDTH,
                gap="xxsmall",
                horizontal_alignment="center",
            ):
                if space:
                    _show_space(desk, seat, space, crops.get(space))
                else:
                    st.space()


def _show_space(desk: Desk, seat: Seat, space: str, crop: bytes | None) -> None:
    result, where = seat.result, capitalized(space_name(space))
    content, doubts = result.board[space], {own.kind for own in result.questions if own.space == space}
    is_bare = content == EMPTY and "card" not in doubts
    if space in GRID_SPACES or not is_bare:
        picture = (None if is_bare else crop) or pictures.own_face(content) or pictures.drawn_face(content)
        st.image(picture, width=_CROP_WIDTH, alt=where)
    name = "Giant" if is_bare and space not in GRID_SPACES else short_name(content)
    key = f"card-{seat.id}-{space}"

    def choose() -> None:
        desk.do(boards.set_card, seat.id, seat.revision, space, st.session_state[key])

    st.menu_button(
        f":orange[**? {name}**]" if "card" in doubts or space in result.unseen_giants else name,
        result.choices(space),
        key=key,
        on_click=choose,
        format_func=short_name,
        type="tertiary" if is_bare else "secondary",
        icon=":material/add:" if is_bare and space not in GRID_SPACES else None,
        width="stretch",
        wrap=True,
        size="small",
    )
    if content in CARDS:
        tick = partial(desk.do, boards.tick, seat.id, seat.revision, space)
        st.checkbox(
            ":orange[**Validated?**]" if "validated" in doubts else "Validated",
            **showing("stack", f"{seat.id}-{space}", space in result.validated, tick),
        )


def show_photo(desk: Desk, seat: Seat) -> bool:
    """Says whether the board has one."""
    photo = pictures.annotated(desk.folder, seat.result)
    if photo:
        st.image(photo, width="stretch", alt="The photo, with each card outlined")
    return bool(photo)


def show_place_at_table(desk: Desk, seat: Seat) -> None:
    if seat.result.photos and (table := pictures.at_the_table(desk.folder, seat.result.photos[0])):
        st.image(table, "Its place at the table", width="stretch")


def undo_buttons(desk: Desk, seat: Seat) -> None:
    with desk.folder.database.transaction() as db:
        journal = Scorekeeper(db, desk.folder.path, desk.tab.author).journal
        can_undo, can_redo = journal.to_undo(seat.id, desk.tab.author), journal.to_redo(seat.id, desk.tab.author)
        taken_back = undo.facts_of_step(db, journal, can_undo)

    def step(action: Action) -> None:
        desk.do(action, seat.id)

    st.button("Undo", icon=":material/undo:", disabled=not can_undo, on_click=step, args=(undo.undo,))
    st.button("Redo", icon=":material/redo:", disabled=not can_redo, on_click=step, args=(undo.redo,))
    if taken_back:
        st.caption(plain(undo_takes_back(taken_back)), width="content")


def seat_tabs(names: Mapping[str, str], current: str, on_open: Callable[[str], None]) -> AbstractContextManager[object]:
    """A tab for each seat, by its id. Returns the `current` one, which alone is drawn."""
    labels = {plain(name): seat for seat, name in names.items()}
    index = [*names].index(current)
    open_one = showing("seats", str(hash((*labels.items(),))), [*labels][index], lambda label: on_open(labels[label]))
    return st.tabs([*labels], **open_one)[index]
