"""A round's score, with what each card gave."""

from dataclasses import dataclass
from typing import Any, Literal

from scoring.board import Board
from scoring.cards import COLORS, Card, Color, Giant
from scoring.errors import GameError
from scoring.names import CARD_OF, describe_effect
from scoring.spaces import SPACES, line_of, neighbors
from scoring.text import Text

ROUNDS = (1, 2, 3)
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


@dataclass(frozen=True)
class Score:
    """A round's score. `crosses` is positive, and is subtracted in `total`."""

    round_number: int
    flower_power: bool
    validated: int
    spirals: int
    crosses: int
    giants: int
    facedown: int
    zone: int
    zone_color: Color | None
    zone_spaces: tuple[str, ...]
    contributions: tuple[Contribution, ...]

    @property
    def zone_size(self) -> int:
        return len(self.zone_spaces)

    @property
    def total(self) -> int:
        return self.validated + self.spirals - self.crosses + self.giants + self.facedown + self.zone

    def to_dict(self) -> dict[str, Any]:
        """The `score` of `pixies score --json`."""
        parts = ("validated", "spirals", "crosses", "giants", "facedown", "zone_size", "zone", "total")
        return {part: getattr(self, part) for part in parts}


def shows_flower_power(board: Board) -> bool:
    return any(card.set == "flower_power" for card in board.faceup.values())


def check_round(round_number: int) -> None:
    if round_number not in ROUNDS:
        raise GameError(Text("The round must be 1, 2 or 3, not {round_number}.", round_number=repr(round_number)))


def score(board: Board, round_number: int = 1, flower_power: bool | None = None) -> Score:
    """Scores a board. With `flower_power=None` that expansion is on when one of its cards shows."""
    check_round(round_number)
    if flower_power is None:
        flower_power = shows_flower_power(board)
    items = [item for space, card in board.faceup.items() for item in _card_points(board, space, card)]
    items += [_giant_points(board, space, giant) for space, giant in board.giants.items()]
    if flower_power:
        items += [Contribution(s, board[s], "facedown", FACEDOWN_POINTS, "facedown card") for s in board.facedown]

    def points(part: Part) -> int:
        return sum(item.points for item in items if item.part == part)

    zone_color, zone_spaces = _largest_zone(board)
    return Score(
        round_number=round_number,
        flower_power=flower_power,
        validated=points("validated"),
        spirals=points("spirals"),
        crosses=-points("crosses"),
        giants=points("giants"),
        facedown=points("facedown"),
        zone=len(zone_spaces) * (round_number + 1),
        zone_color=zone_color,
        zone_spaces=zone_spaces,
        contributions=tuple(items),
    )


def _spaces_of_color(board: Board, color: Color | None) -> list[str]:
    cards: dict[str, Card | Giant] = {**board.faceup, **board.giants}
    return [space for space, card in cards.items() if color in card.colors]


def crosses_on(board: Board, card: Card) -> int:
    """Before any Giant cancels them."""
    return card.crosses + (len(_spaces_of_color(board, card.crosses_per_color)) if card.crosses_per_color else 0)


def _card_points(board: Board, space: str, card: Card) -> list[Contribution]:
    earned: list[tuple[Part, int, str]] = []
    if space in board.validated:
        earned.append(("validated", card.number, "validated"))
    if card.spirals:
        earned.append(("spirals", card.spirals, "spirals"))
    if color := card.spirals_per_color:
        earned.append(
            ("spirals", len(_spaces_of_color(board, color)), Text("a spiral per {card}", card=CARD_OF[color]))
        )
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
    """The spaces whose cards the Giant on this one pays for, or rids of their crosses."""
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


def _largest_zone(board: Board) -> tuple[Color | None, tuple[str, ...]]:
    best_color, best = None, list[str]()
    for color in COLORS:
        unvisited = _spaces_of_color(board, color)
        while unvisited:
            group = [unvisited.pop(0)]
            for space in group:
                joined = [other for other in neighbors(space) if other in unvisited]
                unvisited = [other for other in unvisited if other not in joined]
                group.extend(joined)
            if len(group) > max(len(best), 1):
                best_color, best = color, group
    return best_color, tuple(space for space in SPACES if space in best)
