"""One round from its photos and board files: who is there, what each holds, and what is amiss."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scoring.board import Board
from scoring.cards import DECK
from scoring.checks import Notice, check_table
from scoring.game import MAX_PLAYERS, MIN_PLAYERS
from scoring.round_score import score
from scoring.text import Text
from vision.decode.sighting import Sighting, clockwise
from vision.decode.tableaux import Tableau, decode
from vision.pipeline import Shot
from vision.reading import Reading

LEFT_OVER = Text("Some numbered cards belong to no tableau; if a player's is cut off, photograph that one alone.")
#: So many loose numbered cards may be what shows of a tableau.
MANY_LEFT_OVER = 2
#: Each card exists once, so two readings that share this part of the smaller one's cards are of one tableau.
_SAME_TABLEAU = 0.6
_POOR_VIEWS = {"out_of_frame": "runs out of the frame", "too_far": "is too far off to read surely"}


@dataclass(frozen=True)
class Player:
    """`source` is the number of the input. A board file has no `reading`."""

    source: int
    board: Board
    reading: Reading | None


@dataclass(frozen=True, eq=False)
class _View:
    """One input's view of a tableau. `among` counts the tableaux of its photo."""

    source: int
    seen: Sighting | Board
    among: int = 0

    @property
    def sighting(self) -> Sighting | None:
        return self.seen if isinstance(self.seen, Sighting) else None

    @cached_property
    def _alone(self) -> Tableau:
        assert self.sighting
        return decode([self.sighting])[0]

    @property
    def board(self) -> Board:
        return self.seen if isinstance(self.seen, Board) else self._alone.board

    @property
    def faults(self) -> tuple[float, ...]:
        """Lower is better. A closer photo is taken because the first was not good enough."""
        if self.sighting is None:
            return ()
        poor = any(warning.code in _POOR_VIEWS for warning in self._alone.warnings)
        return (poor, -len(self.board.contents), self.among, len(self._alone.questions))


def read_round(
    inputs: Sequence[Shot | Board], round_number: int = 1, flower_power: bool | None = None
) -> tuple[list[Player], list[Notice]]:
    """The players, by input and then clockwise, and the warnings across the table."""
    views = [view for source, given in enumerate(inputs) for view in _views(source, given)]
    views = _each_once(views) if len(inputs) > 1 else views
    sightings = [view.sighting for view in views if view.sighting]
    decoded = decode(sightings, boards=[view.board for view in views if not view.sighting])
    tableaux = dict(zip(sightings, decoded, strict=True))
    players, warnings = [], []
    for number, view in enumerate(views, 1):
        shot = inputs[view.source]
        if view.sighting and isinstance(shot, Shot):
            tableau = tableaux[view.sighting]
            players.append(Player(view.source, tableau.board, shot.reading(view.sighting, tableau)))
            warnings += _about(f"Tableau {number}", tableau, round_number, flower_power)
        else:
            players.append(Player(view.source, view.board, None))
    if any(isinstance(shot, Shot) and shot.left_over >= MANY_LEFT_OVER for shot in inputs) and len(inputs) == 1:
        warnings.append(Notice("cards_left_over", LEFT_OVER))
    if players and not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        message = f"A round has {MIN_PLAYERS} to {MAX_PLAYERS} players, and this one shows {len(players)}."
        warnings.append(Notice("player_count", message))
    boards = {f"Tableau {number}": player.board for number, player in enumerate(players, 1)}
    checks = check_table(boards, max(len(boards), MIN_PLAYERS), bool(flower_power))
    return players, warnings + [Notice(check.code, check.message) for check in checks]


def _views(source: int, given: Shot | Board) -> list[_View]:
    if isinstance(given, Board):
        return [_View(source, given)]
    return [_View(source, sighting, len(given.sightings)) for sighting in clockwise(given.sightings)]


def _each_once(views: list[_View]) -> list[_View]:
    kept: list[_View] = []
    for view in sorted(views, key=lambda view: view.faults):
        if not any(_same_tableau(view, other) for other in kept):
            kept.append(view)
    return [view for view in views if view in kept]


def _same_tableau(view: _View, other: _View) -> bool:
    if view.source == other.source or not (view.sighting or other.sighting):
        return False
    own, others = ({*DECK.keys() & seen.board.contents.values()} for seen in (view, other))
    return len(own & others) >= max(2, _SAME_TABLEAU * min(len(own), len(others)))


def _about(name: str, tableau: Tableau, round_number: int, flower_power: bool | None) -> list[Notice]:
    notices = [
        Notice(warning.code, f"{name} {_POOR_VIEWS[warning.code]}; add a closer photo of that one alone.")
        for warning in tableau.warnings
        if warning.code in _POOR_VIEWS
    ]
    alone, together = (score(board, round_number, flower_power).total for board in (tableau.alone, tableau.board))
    if alone != together:
        message = f"{name} scores {together} rather than {alone}, once the other players' cards are weighed."
        notices.append(Notice("changed_by_the_table", message))
    return notices
