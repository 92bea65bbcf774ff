"""A tap on a board as an answer, with what the player saw. Each raises `BoardError` where it does not fit."""

from collections.abc import Collection, Mapping

from pixies.play.facts import Answer, CardAnswer, Dismissed, Face, StackAnswer
from pixies.play.result import Result
from scoring.board import Board
from scoring.cards import GIANTS
from scoring.checks import check_tableau
from scoring.errors import BoardError
from scoring.spaces import SPACES
from scoring.text import Text


def card_answer(result: Result, space: str, content: str) -> CardAnswer:
    Board({space: content})
    if content not in GIANTS:
        return CardAnswer(space, content)
    face, card = None, result.cards.get(space)
    if result.photo and (card is not None or not result.cards):
        others = {other for at, other in result.cards.items() if at in result.contents and other != card}
        face = Face(result.photo, space if card is None else str(card), tuple(sorted(others)))
    came_from = next((at for at, held in result.contents.items() if held == content and at != space), None)
    in_question = any(question.space == space for question in result.questions)
    over = result.board[space] if came_from and (in_question or space in result.contents) else None
    return CardAnswer(space, content, face, came_from, over)


def stack_answer(result: Result, space: str, validated: bool, is_tick: bool) -> StackAnswer:
    """A tick leaves an open question about the stacks open."""
    if space not in result.board.faceup:
        raise BoardError(Text("That space no longer holds a faceup card; check the board."))
    return StackAnswer({space: validated}, result.validated if is_tick and result.asks_about_stacks else None)


def confirmation(result: Result, validated: Mapping[str, bool], no_giants: Collection[str] = ()) -> StackAnswer:
    """One look: the ticks as the player left them, and the places out of the frame on which they put no Giant."""
    ticks = {space: validated[space] for space in result.board.faceup if space in validated}
    return StackAnswer(ticks, confirms=True, no_giants=tuple(s for s in result.unseen_giants if s in no_giants))


def whole_board(result: Result, board: Board) -> list[Answer]:
    """All that a player says by vouching for a board. It leaves no question or warning open."""
    stacks = StackAnswer({space: space in board.validated for space in board.faceup}, confirms=True)
    warnings = [*result.warnings, *(notice.code for notice in check_tableau(board))]
    return [*(card_answer(result, space, board[space]) for space in SPACES), stacks, *map(Dismissed, warnings)]
