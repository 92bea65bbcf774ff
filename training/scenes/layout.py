"""Lays a board on a table as people do. Lengths are in card widths."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from scoring.board import Board
from scoring.cards import CARDS, GIANTS
from scoring.spaces import FACEDOWN, GRID_SPACES, POSITION, cards_for
from training.scenes.chance import Rng, pick
from training.scenes.deal import deal_board
from vision.arrays import Floats, overlap, rotation
from vision.rectify import CARD_XY

FOREIGN = "foreign"
THINNEST_SLIVER = 0.06
#: How a player stacks. "mixed" fans some lower cards out and drops the top card on others.
Habit = Literal["fanned", "dropped", "mixed", "squared"]
VISIBLE_HABITS: tuple[Habit, ...] = ("fanned",) * 5 + ("dropped",) * 4 + ("mixed",)
#: 1 to 4 mm.
DROPPED_REACH = (0.016, 0.064)
#: How a player spaces the cards. "shingled" rows lie on each other by 9 to 33 mm, to save room.
Spacing = Literal["usual", "touching", "overlapping", "shingled", "wide"]
ANY_SPACING: tuple[Spacing, ...] = ("usual",) * 11 + ("touching", "overlapping", "shingled") * 2 + ("wide",)
#: The least and the most from column to column and from row to row, and how far a card may lie from its place.
_PITCHES = {
    "touching": ((0.98, 1.38), (1.06, 1.48), 0.025),
    "overlapping": ((0.84, 1.18), (1.02, 1.42), 0.035),
    "shingled": ((1, 0.87), (1.25, 1.25), 0.04),
    "wide": ((1.35, 1.7), (2.3, 2.7), 0.13),
}


@dataclass(frozen=True, eq=False)
class Placed:
    """A card on the table. `space` is None for a stray; `lower` marks a covered card."""

    content: str
    center_xy: Floats
    angle: float
    space: str | None = None
    lower: bool = False
    player: int = 0

    @property
    def corners_xy(self) -> Floats:
        return np.asarray(CARD_XY @ rotation(self.angle) + self.center_xy)


def lay_out(
    rng: Rng, board: Board, habit: Habit = "fanned", crowded: bool = False, rim: float = 0, spacing: Spacing = "usual"
) -> list[Placed]:
    """The tableau's cards and some strays, from the bottom up. `rim` is the room that sleeves take.

    A `crowded` table has no strays, but narrow gaps with lower cards in them.
    """
    cards = _tableau(rng, board, habit, crowded, rim, spacing)
    return cards if crowded else _strays(rng, cards) + cards


def lay_out_table(rng: Rng, boards: Sequence[Board], habits: Sequence[Habit], rim: float) -> list[Placed]:
    """Each tableau faces its player, as near to the draw pile and the others as there is room."""
    cards = pile(rng, Placed(FACEDOWN, rng.normal(0, 0.3, 2), rng.uniform(0, np.pi)))
    for player, (board, habit) in enumerate(zip(boards, habits, strict=True)):
        tableau, seat = _tableau(rng, board, habit, False, rim), 2 * np.pi * player / len(boards) + rng.normal(0, 0.1)
        angle = pick(rng, [seat, np.round(seat / (np.pi / 2)) * np.pi / 2]) + rng.normal(0, 0.08)
        centers = (np.array([card.center_xy for card in tableau]) - (0.9, 1.2)) @ rotation(angle)
        taken, clearance = np.array([card.center_xy for card in cards]), rng.uniform(1.55, 2.6)
        centers += 3 * rotation(seat)[1]
        while np.linalg.norm(centers[:, None] - taken, axis=2).min() < clearance:
            centers += 0.2 * rotation(seat)[1]
        cards += [
            replace(card, center_xy=center, angle=card.angle + angle, player=player)
            for card, center in zip(tableau, centers, strict=True)
        ]
    return cards


def _tableau(
    rng: Rng, board: Board, habit: Habit, crowded: bool, rim: float, spacing: Spacing = "usual"
) -> list[Placed]:
    cards = _top_cards(rng, board, crowded, rim) if spacing == "usual" else _oddly_spaced(rng, board, spacing, rim)
    return with_lower_cards(rng, cards, board, habit, crowded)


def with_lower_cards(rng: Rng, tops: list[Placed], board: Board, habit: Habit, crowded: bool = False) -> list[Placed]:
    cards = list(tops)
    for top in [card for card in cards if card.space in board.validated]:
        content = FACEDOWN
        if rng.random() < 0.24:
            content = pick(rng, [card.id for card in cards_for(str(top.space)) if card.id != top.content])
        if habit == "fanned" or (habit == "mixed" and rng.random() < 0.5):
            _fan_out(rng, cards, top, content, crowded)
        else:
            reach, turn = (rng.uniform(0, 0.003), 0.1) if habit == "squared" else (rng.uniform(*DROPPED_REACH), 1.1)
            center = top.center_xy + reach * rotation(rng.uniform(0, 2 * np.pi))[0]
            angle = top.angle + np.radians(rng.normal(0, turn))
            cards.insert(cards.index(top), Placed(content, center, angle, top.space, lower=True))
    return cards


def lay_out_other_game(rng: Rng) -> list[Placed]:
    return [replace(card, content=FOREIGN, space=None) for card in _top_cards(rng, deal_board(rng))]


def lay_out_nine_of(rng: Rng, contents: Sequence[str]) -> list[Placed]:
    cards = _top_cards(rng, Board(dict.fromkeys(GRID_SPACES, FACEDOWN)))
    return [replace(card, content=pick(rng, contents), angle=rng.normal(0, 0.05), space=None) for card in cards]


def lay_out_rows(rng: Rng, rows: Sequence[Sequence[str]]) -> list[Placed]:
    """Side by side, as an owner shows their deck."""
    pitch = rng.uniform((1.2, 1.6), (1.4, 1.8))
    return [
        Placed(content, (column, row) * pitch + rng.normal(0, 0.04, 2), rng.normal(0, 0.04))
        for row, contents in enumerate(rows)
        for column, content in enumerate(contents)
    ]


def _top_cards(rng: Rng, board: Board, crowded: bool = False, rim: float = 0) -> list[Placed]:
    pitch = rng.uniform((1.05, 1.44), (1.28, 1.66) if crowded else (1.38, 1.75)) + 1.5 * rim
    sloppiness = rng.uniform(0.025, pick(rng, [0.06, 0.13]) if crowded else 0.13)
    giant_gap = abs(rng.normal(0, 0.15, 2))
    shear = np.eye(2) + rng.normal(0, 0.02, (2, 2)) * (1 - np.eye(2))
    cards: list[Placed] = []
    spaces = list(board.contents)
    for index in rng.permutation(len(spaces)):
        space = spaces[index]
        column_row = np.array(POSITION[space][::-1])
        home = (column_row * pitch - giant_gap * (column_row < 0)) @ shear
        flipped = rng.random() < (0.5 if board[space] == FACEDOWN else 0.015)
        for _ in range(20):
            angle = np.radians(rng.normal(0, pick(rng, [1.5, 1.5, 3, 5, 12]))) + np.pi * flipped
            card = Placed(board[space], home + rng.normal(0, sloppiness, 2), angle, space)
            if all(overlap(card.corners_xy, other.corners_xy) < 0.11 for other in cards):
                break
        cards.append(card)
    return cards


def _oddly_spaced(rng: Rng, board: Board, spacing: Spacing, rim: float) -> list[Placed]:
    least, most, sloppiest = _PITCHES[spacing]
    pitch, sloppiness = rng.uniform(least, most) + 1.5 * rim, rng.uniform(0.2, 1) * sloppiest
    spaces = sorted(board.contents, key=lambda space: POSITION[space])
    if rng.random() < 0.4:  # else each card lies on those before it
        spaces = pick(rng, [spaces[::-1], *[rng.permutation(spaces).tolist()] * 2])
    return [
        Placed(
            board[space],
            POSITION[space][::-1] * pitch + rng.normal(0, sloppiness, 2),
            rng.normal(0, 0.7 * sloppiness) + np.pi * (board[space] == FACEDOWN and rng.random() < 0.5),
            space,
        )
        for space in spaces
    ]


def _fan_out(rng: Rng, cards: list[Placed], top: Placed, content: str, crowded: bool) -> None:
    others = [card for card in cards if card is not top and not card.lower]
    for _ in range(30):
        thin, aslant = (0.3, 0.6) if crowded else (0.45, 0.8)
        reach = rng.uniform(THINNEST_SLIVER, 0.15) if rng.random() < thin else rng.uniform(0.15, 0.48)
        bearing = rng.uniform(0, 2 * np.pi) if rng.random() < aslant else np.pi / 2 * rng.integers(4)
        if crowded and others and rng.random() < 0.4:
            toward = min(others, key=lambda card: np.linalg.norm(card.center_xy - top.center_xy) + rng.uniform(0, 0.7))
            bearing = float(np.angle((toward.center_xy - top.center_xy) @ (1, 1j))) + rng.normal(0, 0.25)
        angle = top.angle + np.radians(rng.normal(0, pick(rng, [0.7, 3, 3, 7])))
        angle += np.pi * (content == FACEDOWN and rng.random() < 0.5)
        lower = Placed(content, top.center_xy + reach * rotation(bearing)[0], angle, top.space, lower=True)
        covers_little = all(overlap(other.corners_xy, lower.corners_xy) < 0.12 for other in others)
        height = cards.index(top) if covers_little and rng.random() < 0.5 else 0
        if _visible_area(lower, cards[height:]) >= THINNEST_SLIVER * (0.6 if crowded else 0.8):
            break
    cards.insert(height, lower)


def _visible_area(card: Placed, above: list[Placed]) -> float:
    scale = 64
    mask = np.zeros((2 * scale, 2 * scale), np.uint8)
    for layer in (card, *above):
        points = (layer.corners_xy - card.center_xy + 1) * scale
        cv2.fillConvexPoly(mask, np.round(points).astype(np.int32), (int(layer is card),))
    return cv2.countNonZero(mask) / scale**2


def _strays(rng: Rng, tableau: list[Placed]) -> list[Placed]:
    """A neighbour's tableau, a draw pile and loose cards, clear of the 15 spaces."""
    centers = np.array([card.center_xy for card in tableau])
    low, high = np.minimum(centers.min(0), (-1.3, -1.6)), np.maximum(centers.max(0), (2.5, 3.2))
    strays: list[Placed] = []

    def beside(gap: float) -> Floats:
        point, axis = rng.uniform(low, high), int(rng.integers(2))
        clearance = gap + (1.25, 1.6)[axis]
        point[axis] = low[axis] - clearance if rng.random() < 0.3 else high[axis] + clearance
        return np.asarray(point)

    if rng.random() < 0.12:
        angle, middle = np.pi / 2 * pick(rng, [0, 0, 1, 2, 3]) + rng.normal(0, 0.12), beside(rng.uniform(1.7, 2.4))
        for card in _top_cards(rng, deal_board(rng)):
            center = (card.center_xy - (1.2, 1.6)) @ rotation(angle) + middle
            if ((center < low - 1.1) | (center > high + 1.1)).any():
                strays.append(Placed(card.content, center, card.angle + angle))
    for _ in range(pick(rng, [0, 0, 0, 1, 1, 2])):
        content = pick(rng, [FACEDOWN, FACEDOWN, FOREIGN, pick(rng, [*CARDS, *GIANTS])])
        top = Placed(content, beside(rng.uniform(0, 0.7)), rng.normal(0, pick(rng, [0.2, 2])))
        if all(overlap(top.corners_xy, other.corners_xy) == 0 for other in strays):
            strays += pile(rng, top) if content == FACEDOWN and rng.random() < 0.6 else [top]
    return strays


def pile(rng: Rng, top: Placed) -> list[Placed]:
    nudges = rng.normal(0, 0.04, (5, 3))
    return [*(Placed(FACEDOWN, top.center_xy + n[:2], top.angle + n[2], lower=True) for n in nudges), top]
