"""What each card of a board gives."""

from dataclasses import dataclass
from typing import Literal

from scoring.board import Board
from scoring.cards import Card, Color, Giant
from scoring.names import CARD_OF, describe_effect
from scoring.spaces import line_of
from scoring.text import Text

FACEDOWN_POINTS = 5

Part = Literal["validated", "spirals", "crosses", "giants", "facedown"]


@dataclass(frozen=True)
class Contribution:
    """What the card on one space gave to one part of the score. Crosses are negative here."""

    space: str
    card: str
    part: Part
    points: int
    reason: str


def contributions(board: Board, flower_power: bool) -> tuple[Contribution, ...]:
    items = [item for space, card in board.faceup.items() for item in _card_points(board, space, card)]
    items += [_giant_points(board, space, giant) for space, giant in board.giants.items()]
    if flower_power:
        items += [Contribution(s, board[s], "facedown", FACEDOWN_POINTS, "facedown card") for s in board.facedown]
    return tuple(items)


def spaces_of_color(board: Board, color: Color | None) -> list[str]:
    cards: dict[str, Card | Giant] = {**board.faceup, **board.giants}
    return [space for space, card in cards.items() if color in card.colors]


def crosses_on(board: Board, card: Card) -> int:
    """Counts a card's crosses, before any Giant cancels them."""
    return card.crosses + (len(spaces_of_color(board, card.crosses_per_color)) if card.crosses_per_color else 0)


def _card_points(board: Board, space: str, card: Card) -> list[Contribution]:
    earned: list[tuple[Part, int, str]] = []
    if space in board.validated:
        earned.append(("validated", card.number, "validated"))
    if card.spirals:
        earned.append(("spirals", card.spirals, "spirals"))
    if color := card.spirals_per_color:
        earned.append(("spirals", len(spaces_of_color(board, color)), Text("a spiral per {card}", card=CARD_OF[color])))
    if each := card.spirals_per_facedown:
        reason = Text("spirals, {points} per facedown card", points=each)
        earned.append(("spirals", each * len(board.facedown), reason))
    crosses = crosses_on(board, card)
    if any(giant.effect == "cancel_crosses" and space in line_of(at) for at, giant in board.giants.items()):
        if crosses:
            earned.append(("crosses", 0, Text("crosses, cancelled by the row's Giant")))
    elif card.crosses_per_color:
        earned.append(("crosses", -crosses, Text("a cross per {card}", card=CARD_OF[card.crosses_per_color])))
    elif crosses:
        earned.append(("crosses", -crosses, "crosses"))
    return [Contribution(space, card.id, *item) for item in earned]


def counted_by_giant(board: Board, space: str) -> list[str]:
    """Gives the spaces whose cards the Giant on this one pays for, or rids of their crosses."""
    giant = board.giants[space]
    line = {at: card for at, card in board.faceup.items() if at in line_of(space)}
    return {
        "validated": [at for at in line if at in board.validated],
        "not_validated": [at for at in line if at not in board.validated],
        "no_spirals": [at for at, card in line.items() if not card.shows_spiral],
        "color": [space, *(at for at, card in line.items() if giant.colors[0] in card.colors)],
        "cancel_crosses": [at for at, card in line.items() if crosses_on(board, card)],
    }[giant.effect]


def _giant_points(board: Board, space: str, giant: Giant) -> Contribution:
    count = 0 if giant.effect == "cancel_crosses" else len(counted_by_giant(board, space))
    return Contribution(space, giant.id, "giants", count * giant.spirals_each, describe_effect(giant))
