"""Draws what the asker asks next, with what settles it."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from pixies.play.asks import Ask, Look, Misread, SameTableau, WhichCard, WhichExpansion, WhoSitsWhere
from pixies.play.game import EXPANSION_REMEDIES, EXPANSIONS, Game
from pixies.service import boards, games
from pixies.words.questions import REASONS, card_title, look_title
from pixies.workbench import pictures
from pixies.workbench.board import ShownBoard, is_ticked
from pixies.workbench.desk import Desk, this_tab
from pixies.workbench.text import capitalized, plain, short_name
from scoring.names import space_name

_ASKED_WIDTH, _OPTION_WIDTH = 96, 40
#: Answers an ask about a stored round, or about a stored board's expansions.
AboutTheRound = Callable[[Ask], None]


def ask_next(board: ShownBoard, asks: Sequence[Ask], about_the_round: AboutTheRound = lambda _ask: None) -> None:
    if not asks:
        return
    with st.container(border=True, gap="xsmall", key="question"):
        if board.seat.player:
            st.caption(plain(board.seat.player))
        match ask := asks[0]:
            case WhichCard():
                _which_card(board, ask, len(asks))
            case Look():
                _look(board, ask, len(asks))
            case _:
                about_the_round(ask)


def _title(words: str, left: int = 1) -> None:
    st.markdown(f":orange[**{plain(words)}**]" + f" :gray-badge[{left} left]" * (left > 1))


def _which_card(board: ShownBoard, ask: WhichCard, left: int) -> None:
    question, space = ask.question, ask.question.space
    _title(f"{capitalized(space_name(space))}: {card_title(question)}", left)
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.image(board.image(space), width=_ASKED_WIDTH, alt="The card in question")
        st.caption(REASONS[ask.reason])
    for option in map(str, question.options):
        answer, key = this_tab().once(partial(board.answer, space, option)), f"answer-{board.seat.id}-{space}-{option}"
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            if not question.between_twins and (face := board.faces(option)):
                st.image(pictures.inline(face), width=_OPTION_WIDTH, alt=short_name(option))
            words = f"{short_name(option)} :gray-badge[total {board.seat.result.total_with(space, option) or 0}]"
            st.button(words, key, on_click=answer, size="small", width="stretch", wrap=True)


def _look(board: ShownBoard, ask: Look, left: int) -> None:
    result = board.seat.result

    def confirm() -> None:
        # As they are now: a tick just before this click may not have been drawn yet.
        board.confirm(ask, {space: is_ticked(board.seat, space) for space in result.board.faceup})

    _title(str(ask.message) if ask.is_a_warning else look_title(ask.missing, bool(result.validated)), left)
    reasons = [ask.message or REASONS["unseen_stack"]] * (not ask.is_a_warning)
    st.caption(plain(" ".join([*reasons, *[REASONS["unseen_giants"]] * bool(result.unseen_giants)])))
    words = "It was a misplay" if ask.check else "The board is right"
    st.button(words, f"confirm-{board.seat.id}", on_click=this_tab().once(confirm), type="primary")


def about_a_round(desk: Desk, game: Game | None, ask: Ask) -> None:
    buttons: dict[str, Callable[[], None]] = {}
    match ask:
        case WhichExpansion():
            buttons = _about_an_expansion(desk, game, ask)
        case SameTableau(check=check) if game:
            _title(check.notices[0].message)
            for seat in ask.holders:
                buttons[f"It is {seat.player}'s"] = desk.on_click(boards.clear_boards, ask.all_but(seat))
            buttons["It was a misplay"] = desk.on_click(games.dismiss_check, game.id, check.key)
        case Misread(check=check) if game:
            _title(check.notices[0].message)
            for seat, space, content in ask.remedies:
                mend = desk.on_click(boards.set_card, seat.id, seat.revision, space, content)
                buttons[f"{seat.player}, {space_name(space)}: {short_name(content)}"] = mend
            buttons["It was a misplay"] = desk.on_click(games.dismiss_check, game.id, check.key)
        case WhoSitsWhere(check=check) if game:
            _title(check.notices[0].message)
            buttons["Yes"] = desk.on_click(games.dismiss_check, game.id, check.key)
    with st.container(horizontal=True, gap="xsmall"):
        for number, (words, act) in enumerate(buttons.items()):
            st.button(plain(words), f"{ask.id}-{number}", on_click=act, size="small", wrap=True)


def _about_an_expansion(desk: Desk, game: Game | None, ask: WhichExpansion) -> dict[str, Callable[[], None]]:
    about, code = (ask.seat.id, ask.seat.revision), ask.notice.code
    expansion, on = EXPANSION_REMEDIES[code]
    turning = (games.set_game_expansion, game.id) if game else (boards.set_board_expansion, *about)
    if code == "flower_power_guessed":
        _title("Are you playing with Flower Power?")
        st.caption("With it, each facedown card gives 5 points.")
        return {"Yes": desk.on_click(*turning, expansion, True), "No": desk.on_click(*turning, expansion, False)}
    _title(ask.notice.message)
    leaving = (games.dismiss_check, game.id) if game else (boards.dismiss_notice, *about)
    turn = f"Turn {EXPANSIONS[expansion]} {'on' if on else 'off'}"
    return {turn: desk.on_click(*turning, expansion, on), "Leave it": desk.on_click(*leaving, code)}
