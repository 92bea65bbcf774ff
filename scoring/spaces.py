"""The 15 spaces of a tableau, and what may lie on each."""

from functools import cache

from scoring.cards import CARDS, GIANTS, Card, Giant

EMPTY = "empty"
FACEDOWN = "facedown"

GRID_SPACES = tuple("123456789")
TOP_SPACES = ("top1", "top2", "top3")
LEFT_SPACES = ("left1", "left2", "left3")
SPACES = GRID_SPACES + TOP_SPACES + LEFT_SPACES

#: Row and column from 0, with -1 for the Giants' sides.
POSITION: dict[str, tuple[int, int]] = {
    **{space: divmod(index, 3) for index, space in enumerate(GRID_SPACES)},
    **{space: (-1, index) for index, space in enumerate(TOP_SPACES)},
    **{space: (index, -1) for index, space in enumerate(LEFT_SPACES)},
}


@cache
def neighbors(space: str) -> tuple[str, ...]:
    """Gives the spaces that share a side with this one."""
    row, column = POSITION[space]
    return tuple(other for other, (r, c) in POSITION.items() if abs(r - row) + abs(c - column) == 1)


@cache
def line_of(giant_space: str) -> tuple[str, ...]:
    """Gives the three grid spaces that a Giant's arrow points along."""
    axis = 1 if giant_space in TOP_SPACES else 0
    return tuple(space for space in GRID_SPACES if POSITION[space][axis] == POSITION[giant_space][axis])


def cards_for(space: str) -> list[Card | Giant]:
    """Gives the cards that may lie faceup on a space."""
    if space in GRID_SPACES:
        return [card for card in CARDS.values() if card.number == int(space)]
    direction = "column" if space in TOP_SPACES else "row"
    return [giant for giant in GIANTS.values() if giant.direction == direction]


def contents_for(space: str) -> list[str]:
    """Gives everything that a space may hold: card ids, then "facedown" (in the grid) and "empty"."""
    return [card.id for card in cards_for(space)] + [FACEDOWN] * (space in GRID_SPACES) + [EMPTY]
