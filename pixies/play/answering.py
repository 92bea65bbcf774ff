"""Turns a tap into an answer, with what the player saw. Every page, the API and the measures answer through here."""

from collections.abc import Collection, Mapping

from pixies.play.facts import Answer, CardAnswer, Dismissed, Face, StackAnswer
from pixies.play.result import Result
from scoring.board import Board
from scoring.cards import GIANTS, twin_of
from scoring.checks import check_tableau
from scoring.errors import BoardError
from scoring.spaces import SPACES
from scoring.text import Text
from vision.decoded import Option


def answer(result: Result, space: str, option: Option) -> CardAnswer | StackAnswer:
    """Says what lies on a space or, with a bool, whether its card is validated. Raises `BoardError` if nothing can."""
    if isinstance(option, bool):
        is_asked = any(question.space == space for question in (*result.questions, *result.unseen))
        return StackAnswer({space: option}, corrects=not is_asked and option != (space in result.validated))
    Board({space: option})
    is_asked = any(
        question.space == space for question in (*result.card_questions, *result.unseen) if question.kind == "card"
    )
    corrects = not is_asked and option not in (result.board[space], twin_of(result.board[space]))
    if option not in GIANTS:
        return CardAnswer(space, option, corrects=corrects)
    face, card = None, result.cards.get(space)
    if result.photo and card is not None:
        others = {other for at, other in result.cards.items() if at in result.contents and other != card}
        face = Face(result.photo, str(card), tuple(sorted(others)))
    came_from = next((at for at, held in result.contents.items() if held == option and at != space), None)
    in_question = any(question.space == space for question in result.questions)
    over = result.board[space] if came_from and (in_question or space in result.contents) else None
    return CardAnswer(space, option, face, came_from, over, corrects)


def agreement(space: str, content: str) -> CardAnswer:
    """Agrees to a card that was shown. The player may not have checked it closely, so My deck learns nothing."""
    Board({space: content})  # raises if it cannot lie there
    return CardAnswer(space, content)


def tick(result: Result, space: str, validated: bool) -> StackAnswer:
    """Ticks or unticks one card. A question about the stacks stays open until the player confirms."""
    if space not in result.board.faceup:
        raise BoardError(Text("That space no longer holds a faceup card; check the board."))
    if result.asks_about_stacks:
        return StackAnswer({space: validated}, result.validated)
    return StackAnswer({space: validated}, corrects=True)


def confirmation(result: Result, validated: Mapping[str, bool], no_giants: Collection[str] = ()) -> StackAnswer:
    """Confirms the ticks as the player left them, and that no Giant lies on the `no_giants` places."""
    ticks = {space: validated[space] for space in result.board.faceup if space in validated}
    return StackAnswer(ticks, confirms=True, no_giants=tuple(s for s in result.unseen_giants if s in no_giants))


def all_as_shown(result: Result) -> StackAnswer:
    ticks = {space: space in result.validated for space in result.board.faceup}
    return confirmation(result, ticks, result.unseen_giants)


def whole_board(result: Result, board: Board) -> list[Answer]:
    """Gives the answers that set a whole board, and leave no question or warning open."""
    stacks = StackAnswer({space: space in board.validated for space in board.faceup}, confirms=True)
    warnings = [*result.warnings, *(notice.code for notice in check_tableau(board))]
    return [*(answer(result, space, board[space]) for space in SPACES), stacks, *map(Dismissed, warnings)]
