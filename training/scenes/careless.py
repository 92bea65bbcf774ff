"""Lays a board out as a careless player does, or on a playmat. Lengths are in card widths."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

import numpy as np

from scoring.board import Board
from scoring.cards import CARDS
from scoring.spaces import FACEDOWN, GRID_SPACES, POSITION, SPACES
from training.scenes.chance import Rng, pick
from training.scenes.deal import deal_board
from training.scenes.layout import Habit, Placed, pile, with_lower_cards
from vision.arrays import Floats, overlap

Carelessness = Literal[
    "giants-apart", "giants-opposite", "closed-up", "upside-down", "crosswise", "leftovers", "plain-playmat", "playmat"
]
EVERY_CARELESSNESS: tuple[Carelessness, ...] = get_args(Carelessness)
PLAYMATS = frozenset({"plain-playmat", "playmat"})
#: With these, a card no longer lies where a regular grid would have it.
OFF_THE_GRID = frozenset({"giants-apart", "giants-opposite", "closed-up", "leftovers"})
#: 2 to 8 cm.
_APART = (0.3, 1.3)


class CarelessLayout(NamedTuple):
    """The cards from the bottom up, and the middle of each space."""

    cards: list[Placed]
    homes_xy: Mapping[str, Floats]


def deal_board_to_show(rng: Rng, way: Carelessness) -> Board:
    """Deals until the board has what this way of laying it out needs."""
    while True:
        board = deal_board(rng)
        rows, columns = np.array([POSITION[space] for space in board.contents]).T
        has_an_empty_line = any(line not in lines for lines in (rows, columns) for line in (0, 1))
        needs = {"closed-up": has_an_empty_line, "giants-apart": board.giants, "giants-opposite": board.giants}
        if needs.get(way, True):
            return board


def lay_out_carelessly(rng: Rng, board: Board, habit: Habit, rim: float, way: Carelessness) -> CarelessLayout:
    on_a_mat = way in PLAYMATS
    pitch = rng.uniform((1.18, 1.58) if on_a_mat else (1.1, 1.48), (1.42, 1.82)) + 1.5 * rim
    homes_xy = _homes(rng, board, pitch, way)
    sloppiness, turned_share = rng.uniform(0.015, 0.06 if on_a_mat else 0.1), rng.uniform(0.2, 1)
    cards = []
    for space in rng.permutation(list(board.contents)).tolist():
        is_turned = rng.random() < (0.5 if board[space] == FACEDOWN else turned_share * (way == "upside-down"))
        angle = np.radians(rng.normal(0, pick(rng, [1, 2, 4]))) + np.pi * is_turned
        cards.append(Placed(board[space], homes_xy[space] + rng.normal(0, sloppiness, 2), angle, space))
    cards = with_lower_cards(rng, cards, board, "dropped" if way == "crosswise" else habit)
    if way == "crosswise":
        cards = _crossed(rng, cards, board)
    return CarelessLayout([*(_leftovers(rng, cards, board, pitch) if way == "leftovers" else ()), *cards], homes_xy)


def _homes(rng: Rng, board: Board, pitch: Floats, way: Carelessness) -> dict[str, Floats]:
    steps = np.array([POSITION[space][::-1] for space in SPACES], np.float64)
    is_taken = np.isin(SPACES, list(board.contents))
    for along in steps.T:
        if way == "closed-up":
            empty_lines = [line for line in range(3) if not is_taken[along == line].any()]
            along -= (along[:, None] > empty_lines).sum(1)
        giants = np.flatnonzero(along < 0)
        out = 1 + (way == "giants-apart") * rng.uniform(*_APART) + rng.normal(0, 0.05, len(giants))
        is_opposite = (rng.random(len(giants)) < pick(rng, [0.6, 1])) & (way == "giants-opposite")
        along[giants] = np.where(is_opposite, along.max() + out, -out)
    return dict(zip(SPACES, steps * pitch, strict=True))


def _crossed(rng: Rng, cards: list[Placed], board: Board) -> list[Placed]:
    """Some players mark a stack by turning one of its cards. Others turn any card."""
    turns = pick(rng, ["top", "top", "top", "lower", "any"])

    def is_turned(card: Placed) -> bool:
        if turns == "any":
            return not card.lower and rng.random() < 0.5
        return card.space in board.validated and card.lower == (turns == "lower")

    crossed = [replace(c, angle=c.angle + pick(rng, [-1, 1]) * np.pi / 2) if is_turned(c) else c for c in cards]
    return sorted(crossed, key=lambda card: not card.lower)


def _leftovers(rng: Rng, tableau: list[Placed], board: Board, pitch: Floats) -> list[Placed]:
    """A line of spare cards and the pile, along one side of the grid."""
    spare = [card for card in CARDS if card not in board.contents.values()]
    axis = pick(rng, [0, 0, 0, 1])
    reach = [card.center_xy[1 - axis] for card in tableau if card.space in GRID_SPACES or rng.random() < 0.5] or [0]
    gap = pitch[1 - axis] * rng.uniform(1, 1.5)
    line, first = pick(rng, [min(reach) - gap] * 3 + [max(reach) + gap]), rng.uniform(-1.6, 0.2)
    leftovers: list[Placed] = []
    for step, content in enumerate([FACEDOWN, *rng.permutation(spare)[: rng.integers(1, 5)].tolist()]):
        center_xy = np.roll((first + step * pitch[axis], line), axis) + rng.normal(0, 0.05, 2)
        top = Placed(content, center_xy, rng.normal(0, 0.3 if content == FACEDOWN else 0.06))
        if all(overlap(top.corners_xy, card.corners_xy) == 0 for card in tableau):
            leftovers += pile(rng, top) if content == FACEDOWN else [top]
    return leftovers
