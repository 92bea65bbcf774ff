"""What no camera sees: a lower card that lies squarely under another, and a Giant out of the frame.

They raise no doubt, so they are not left to the odds. A player takes one look, unless the round's count vouches.
"""

from collections.abc import Collection, Mapping, Sequence

from scoring.board import Board
from scoring.checks import MIN_CARDS, same_tableau
from scoring.spaces import EMPTY
from vision.decoded import MAX_OPTIONS, Answers, Question


def witnesses(board: Board, others: Sequence[Board]) -> list[Board]:
    """Gives the other players' finished tableaux whose own stacks show."""
    return [
        other
        for other in others
        if other.validated and other.card_count >= MIN_CARDS and not same_tableau(board, other)
    ]


def is_vouched_for(board: Board, others: Sequence[Board], equal_counts: bool = True) -> bool:
    """Says whether the others' card counts show that nothing is unseen. Any player with more cards prevents that."""
    agrees = any(other.card_count == board.card_count for other in witnesses(board, others))
    return agrees and not (equal_counts and any(other.card_count > board.card_count for other in others))


def unseen_spaces(
    board: Board,
    contents: Mapping[str, Mapping[str, float]],
    validated: Mapping[str, float],
    left_out: Collection[str],
    questions: Sequence[Question],
    answers: Answers,
) -> tuple[Question, ...]:
    """`left_out` are the Giants' places that no photo shows."""
    asked = {(question.space, question.kind) for question in questions}
    stacks = [
        Question(space, "validated", (False, True), chances=(1 - validated[space], validated[space]))
        for space in sorted(board.faceup.keys() - board.validated - answers.validated.keys())
    ]
    giants = [
        Question(
            space, "card", options, chances=tuple(contents[space][option] for option in options), cause="out_of_frame"
        )
        for space in left_out
        if board[space] == EMPTY and space not in answers.contents
        for options in [(EMPTY, *(giant for giant in contents[space] if giant != EMPTY))[:MAX_OPTIONS]]
    ]
    return tuple(question for question in (*stacks, *giants) if (question.space, question.kind) not in asked)
