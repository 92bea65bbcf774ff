"""A round's score, with what each card gave."""

from dataclasses import dataclass, field
from typing import Any

from scoring.board import Board
from scoring.breakdown import as_text
from scoring.cards import COLORS, Color
from scoring.errors import GameError
from scoring.points import Contribution, Part, contributions, spaces_of_color
from scoring.spaces import SPACES, neighbors
from scoring.text import Text

ROUNDS = (1, 2, 3)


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
    board: Board = field(repr=False, compare=False)
    #: The spaces whose Giant may as well be its twin, for the same total. The parts are those of the one on `board`.
    undecided: tuple[str, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        return as_text(self)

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
    items = contributions(board, flower_power)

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
        contributions=items,
        board=board,
    )


def _largest_zone(board: Board) -> tuple[Color | None, tuple[str, ...]]:
    best_color, best = None, list[str]()
    for color in COLORS:
        unvisited = spaces_of_color(board, color)
        while unvisited:
            group = [unvisited.pop(0)]
            for space in group:
                joined = [other for other in neighbors(space) if other in unvisited]
                unvisited = [other for other in unvisited if other not in joined]
                group.extend(joined)
            if len(group) > max(len(best), 1):
                best_color, best = color, group
    return best_color, tuple(space for space in SPACES if space in best)
