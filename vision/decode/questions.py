"""Turns the doubt that is left into questions, the most useful first."""

from collections.abc import Collection, Mapping
from functools import lru_cache

import numpy as np

from scoring.board import Board
from scoring.cards import CARDS, twin_of
from scoring.round_score import score
from scoring.spaces import SPACES
from vision.decode.contents import Answers
from vision.decode.stacks import PLAINLY_FANNED, Claims, Stacks
from vision.reading import Question

MAX_OPTIONS = 4
#: More doubt than this is worth a tap.
_ASK_CARD, _ASK_VALIDATED = 0.03, 0.03
#: Options less likely than this are not offered, once there are two.
_WORTH_OFFERING = 0.001
#: With this chance of some hidden stack, every card that could hide one is asked about.
_HIDDEN_STACKS_LIKELY = 0.3
#: Whose a fanned card is, is where the networks are most often wrongly sure. So less doubt earns a question there.
_MAY_OWN_A_SLIVER = 0.02


def suspects(board: Board, claims: Claims, stacks: Stacks, answers: Answers) -> list[str]:
    """The faceup cards whose stack is asked about, whatever its own chance."""
    unanswered = np.array([space not in answers.validated for space in claims.spaces], bool)
    single = unanswered & ~np.isin(claims.spaces, list(board.validated))
    suspected = single & (stacks.any_hidden(single) >= _HIDDEN_STACKS_LIKELY)
    suspected |= (claims.fanned > PLAINLY_FANNED) & (stacks.validated > _MAY_OWN_A_SLIVER) & (stacks.validated < 0.5)
    suspected |= claims.contested(unanswered)
    if claims.floor > 0:  # with no single card to compare with, an odd rim passes for a lower card
        suspected |= claims.fanned < 0
    return [space for space, is_suspected in zip(claims.spaces, suspected, strict=True) if is_suspected]


def ask(
    board: Board,
    contents: Mapping[str, Mapping[str, float]],
    validated: Mapping[str, float],
    taught: Collection[str],
    suspected: Collection[str],
    answers: Answers,
    known: Collection[str],
) -> tuple[Question, ...]:
    """The `taught` spaces matched a lesson. The `known` cards are settled, here or at another seat."""
    worth: dict[Question, float] = {}
    for space in SPACES:
        twin = None if space in taught else twin_of(board[space])
        options = _options(contents[space], board[space], None if twin in known and board[space] not in known else twin)
        if len(options) > 1 and space not in answers.contents:
            cleared = Board({s: c for s, c in board.contents.items() if c != options[1]}, board.validated)
            stake = _stake(board, cleared.place(space, options[1]))
            worth[Question(space, "card", options)] = (1 - contents[space][board[space]]) * stake
        # Also for a card that may yet prove to be faceup, or picking its number would lose its stack.
        if space in validated and space not in answers.validated and any(option in CARDS for option in options):
            stacked = space in board.validated
            doubt = abs(stacked - validated[space])
            if doubt > _ASK_VALIDATED or space in suspected:
                stake = _stake(board, board.validate(space, not stacked)) if space in board.faceup else 0
                worth[Question(space, "validated", (stacked, not stacked))] = doubt * stake
    return tuple(sorted(worth, key=lambda question: -round(worth[question], 6)))


def _options(chances: Mapping[str, float], best: str, twin: str | None) -> tuple[str, ...]:
    offered = [best, twin] if twin else [best]
    rest = [content for content in chances if content not in offered]
    if sum(chances[content] for content in rest) > _ASK_CARD:
        offered += [content for n, content in enumerate(rest) if n == 0 or chances[content] > _WORTH_OFFERING]
    return tuple(offered[:MAX_OPTIONS])


def _stake(board: Board, other: Board) -> int:
    """A wrong card matters a little even where the total stays the same."""
    return abs(_total(other) - _total(board)) + 1


@lru_cache(maxsize=256)
def _total(board: Board) -> int:
    return score(board).total
