"""All that keeps a board provisional, each with what settles it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from pixies.play.asks import warnings_of
from pixies.play.game import EXPANSION_REMEDIES, EXPANSIONS, Game, Seat
from pixies.service import boards, games
from pixies.workbench import pictures
from pixies.workbench.board import is_ticked
from pixies.workbench.desk import Desk
from pixies.workbench.text import plain, short_name
from scoring.checks import Notice
from scoring.spaces import EMPTY

_CROP_WIDTH = 56


def ask_questions(desk: Desk, seat: Seat) -> None:
    result, about = seat.result, (seat.id, seat.revision)
    for question in result.card_questions:
        space = question.space
        with st.container(border=True, horizontal=True, wrap=False, key=f"question-{space}"):
            crop = pictures.crops(desk.folder, result).get(space)
            st.image(crop or pictures.drawn_face(EMPTY), width=_CROP_WIDTH, alt="The card in question")
            with st.container(gap="xsmall"):
                st.markdown(f":orange[**{question.text}**]")
                with st.container(horizontal=True, gap="xsmall"):
                    for option in map(str, question.options):
                        answer = desk.on_click(boards.set_card, *about, space, option)
                        if own := pictures.own_face(option):
                            st.image(own, width=_CROP_WIDTH, alt=short_name(option))
                        st.button(
                            short_name(option), f"answer-{seat.id}-{space}-{option}", on_click=answer, size="small"
                        )

    if result.needs_a_look:
        _ask_for_a_look(desk, seat)


def _ask_for_a_look(desk: Desk, seat: Seat) -> None:
    result, warnings = seat.result, warnings_of(seat)

    def confirm() -> None:
        # As they are now: a tick just before this click may not have been drawn yet.
        ticks = {space: is_ticked(seat, space) for space in result.board.faceup}
        codes = [notice.code for notice in warnings]
        desk.do(boards.vouch_for, seat.id, seat.revision, codes, None, ticks, result.unseen_giants)

    words = [":orange[**Are just the ticked cards validated?**] A photo cannot show a card squarely under another."]
    words += ["The places marked **?** are out of the frame; add any Giant there."] * bool(result.unseen_giants)
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(" ".join([*words, *(plain(notice.message) for notice in warnings)]))
        st.button("The board is right", f"confirm-{seat.id}", on_click=desk.tab.once(confirm), size="small")


def show_notices(desk: Desk, seat: Seat) -> None:
    about, in_the_look = (seat.id, seat.revision), warnings_of(seat) if seat.result.needs_a_look else []
    for notice in (notice for notice in seat.result.notices if notice not in in_the_look):
        key = f"notice-{seat.id}-{notice.code}"
        if notice.code not in EXPANSION_REMEDIES:
            with _warning(notice.message):
                dismiss = desk.on_click(boards.dismiss_notice, *about, notice.code)
                st.button("The board is right", key, on_click=dismiss, size="small")
        elif not seat.game_id:
            turning = partial(desk.on_click, boards.set_board_expansion, *about)
            _ask_about_an_expansion(notice, key, turning, desk.on_click(boards.dismiss_notice, *about, notice.code))


def _ask_about_an_expansion(
    notice: Notice, key: str, turning: Callable[[str, bool], Callable[[], None]], leave: Callable[[], None]
) -> None:
    if notice.code == "flower_power_guessed":
        with _warning("Are you playing with Flower Power? With it, each facedown card gives 5 points."):
            for word, on in (("Yes", True), ("No", False)):
                st.button(word, f"{key}-{word}", on_click=turning("flower_power", on), size="small")
        return
    with _warning(notice.message):
        st.button(_turning(notice), f"{key}-turn", on_click=turning(*EXPANSION_REMEDIES[notice.code]), size="small")
        st.button("Leave it", key, on_click=leave, size="small")


def show_checks(desk: Desk, game: Game, round_number: int) -> None:
    for notice in game.expansion_notices:
        turning = partial(desk.on_click, games.set_game_expansion, game.id)
        _ask_about_an_expansion(notice, notice.code, turning, desk.on_click(games.dismiss_check, game.id, notice.code))
    for check in (check for check in game.checks if check.round_number == round_number):
        with _warning(" ".join(notice.message for notice in check.notices)):
            dismiss = desk.on_click(games.dismiss_check, game.id, check.key)
            st.button("It was a misplay", f"check-{check.key}", on_click=dismiss, size="small")


def _turning(notice: Notice) -> str:
    expansion, on = EXPANSION_REMEDIES[notice.code]
    return f"Turn {EXPANSIONS[expansion]} {'on' if on else 'off'}"


@contextmanager
def _warning(message: str) -> Iterator[None]:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(f":orange[:material/warning:] {plain(message)}")
        yield
