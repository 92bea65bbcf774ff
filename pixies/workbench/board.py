"""A board as it lies on the table, with a menu and a tick for each space."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from pixies.pictures.picture import Picture
from pixies.play.asks import Look
from pixies.play.game import Seat
from pixies.workbench import pictures
from pixies.workbench.desk import showing, value_now
from pixies.workbench.text import capitalized, plain, short_name, tile_name
from scoring.cards import CARDS
from scoring.names import space_name
from scoring.spaces import EMPTY, GRID_SPACES, POSITION

#: In pixels, so that a board fits a laptop's window of 1366×768, and each of these a quarter of a phone's.
_CROP_WIDTH, _GIANTS_WIDTH, _NAME_WIDTH = 94, 80, 84
_AT = {position: space for space, position in POSITION.items()}


@dataclass(frozen=True)
class ShownBoard:
    """A stored board or a label's draft. `cards` says which outline of the `picture` lies on each space.

    `answer` takes the option of a question and `correct` a card from a menu. `faces` gives My deck's picture of one.
    """

    seat: Seat
    picture: Picture | None
    cards: Mapping[str, int]
    answer: Callable[[str, str], object]
    correct: Callable[[str, str], object]
    tick: Callable[[str, bool], object]
    confirm: Callable[[Look, dict[str, bool]], object]
    faces: Callable[[str], bytes | None] = lambda _content: None

    def image(self, space: str, is_in_the_zone: bool = False) -> str:
        """The space in the photo, or else a picture of what is said to lie there."""
        content = self.seat.result.board[space]
        if self.picture and space in self.cards:
            return pictures.inline(pictures.crop(self.picture, self.cards[space], is_in_the_zone))
        jpeg = None if is_in_the_zone else self.faces(content)
        return pictures.inline(jpeg) if jpeg else pictures.drawn_face(content, is_in_the_zone)


def is_ticked(seat: Seat, space: str) -> bool:
    return bool(value_now("stack", f"{seat.id}-{space}", space in seat.result.validated))


def show_board(board: ShownBoard) -> None:
    result = board.seat.result
    lines = range(-1 if result.rules.little_giants or result.board.giants else 0, 3)
    with st.container(gap="xxsmall"):
        for row in lines:
            line = st.container(horizontal=True, wrap=False, gap="xxsmall")  # columns would stack on a phone
            for space in (_AT.get((row, column)) for column in lines):
                # The name and the tick stand beside the crop where there is room, and else beneath it.
                with line.container(key=f"space-{space or 'corner'}", horizontal=True, gap="xxsmall"):
                    _show_space(board, space) if space else st.space()


def _show_space(board: ShownBoard, space: str) -> None:
    seat, result = board.seat, board.seat.result
    content, doubts = result.board[space], {question.kind for question in result.questions if question.space == space}
    is_bare, is_in_the_grid = content == EMPTY and "card" not in doubts, space in GRID_SPACES
    if is_in_the_grid or not is_bare:
        is_in_the_zone = bool(result.score and space in result.score.zone_spaces)
        picture = pictures.drawn_face(content) if is_bare else board.image(space, is_in_the_zone)
        st.image(picture, width=_CROP_WIDTH if is_in_the_grid else _GIANTS_WIDTH, alt=capitalized(space_name(space)))
    name, key = "Giant" if is_bare and not is_in_the_grid else tile_name(content), f"card-{seat.id}-{space}"

    def choose() -> None:
        board.correct(space, st.session_state[key])

    with st.container(gap="xxsmall", width=_NAME_WIDTH):
        st.menu_button(
            f":orange[**?**] {name}" if "card" in doubts or space in result.unseen_giants else name,
            result.choices(space),
            key=key,
            on_click=choose,
            format_func=short_name,
            type="tertiary",
            icon=":material/add:" if is_bare and not is_in_the_grid else None,
            width="stretch",
            wrap=True,
            size="small",
        )
        if content in CARDS:
            tick = showing("stack", f"{seat.id}-{space}", space in result.validated, partial(board.tick, space))
            st.checkbox(":small[:orange[Validated?]]" if "validated" in doubts else ":small[Validated]", **tick)


def show_photo(board: ShownBoard) -> None:
    if board.picture and board.cards:
        photo = pictures.annotated(board.picture, board.cards, board.seat.result)
        st.image(pictures.inline(photo), width="stretch", alt="The photo, with each card outlined")


def undo_buttons(undo: Callable[[], Any] | None, redo: Callable[[], Any] | None) -> None:
    st.button("Undo", icon=":material/undo:", disabled=not undo, on_click=undo, size="small")
    st.button("Redo", icon=":material/redo:", disabled=not redo, on_click=redo, size="small")


def seat_tabs(names: Mapping[str, str], current: str, on_open: Callable[[str], None]) -> None:
    """A tab for each seat, by its id. They hold nothing, and only say which board is drawn."""
    labels = {plain(name): seat for seat, name in names.items()}
    index = [*names].index(current)
    open_one = showing("seats", str(hash((*labels.items(),))), [*labels][index], lambda label: on_open(labels[label]))
    st.tabs([*labels], **open_one)
