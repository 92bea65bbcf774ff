"""Says whether a photo shows a tableau again."""

from collections.abc import Iterable

from scoring.board import Board
from scoring.checks import same_tableau


def is_retake(photographed: Board, earlier: Iterable[Board]) -> bool:
    """Compares what a photo shows with each earlier view of one tableau."""
    return any(same_tableau(photographed, board) or _differs_in_one_card(photographed, board) for board in earlier)


def _differs_in_one_card(photographed: Board, board: Board) -> bool:
    """A closer photo is taken when a card was misread, and it may show only one other."""
    differing = [space for space in photographed.faceup if photographed[space] != board[space]]
    return len(differing) == 1 < len(photographed.faceup)
