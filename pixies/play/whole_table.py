"""One round from its photos and board files: who is there, what each holds, and what is amiss."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain

from scoring.board import Board
from scoring.checks import Notice, check_table
from scoring.game import MAX_PLAYERS, MIN_PLAYERS
from scoring.round_score import score
from scoring.text import Text
from vision.decode.answers import Answers
from vision.decode.retakes import joined, same_tableau
from vision.decode.seats import clockwise
from vision.decode.sighting import Sighting
from vision.decode.tableaux import Tableau, decode
from vision.pipeline import Shot
from vision.reading import Option, Question, Reading, TableReading

LEFT_OVER = Text("Some numbered cards belong to no tableau; if a player's is cut off, photograph that one alone.")
#: So many loose numbered cards may be what shows of a tableau.
MANY_LEFT_OVER = 2
_POOR_VIEWS = {"out_of_frame": "runs out of the frame", "too_far": "is too far off to read surely"}


@dataclass(frozen=True)
class Player:
    """`source` is the number of the input. A board file has no `reading`."""

    source: int
    board: Board
    reading: Reading | None


@dataclass(frozen=True, eq=False)
class _Appearance:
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


@dataclass(frozen=True, eq=False)
class Round:
    """Each tableau once, by input and then clockwise, with what has been said of it. `problems` are more warnings."""

    inputs: Sequence[Shot | Board]
    views: list[_Appearance]
    answers: tuple[Answers, ...]
    problems: Sequence[Notice]

    @classmethod
    def of(cls, inputs: Sequence[Shot | Board], problems: Sequence[Notice] = ()) -> "Round":
        views = [view for source, given in enumerate(inputs) for view in _views(source, given)]
        views = _each_once(views) if len(inputs) > 1 else views
        return cls(inputs, views, (Answers(),) * len(views), problems)

    @cached_property
    def _tableaux(self) -> dict[int, Tableau]:
        """Those of the photos, by seat."""
        seen = {seat: view.sighting for seat, view in enumerate(self.views) if view.sighting}
        boards = [view.board for view in self.views if not view.sighting]
        return dict(zip(seen, decode([*seen.values()], [self.answers[seat] for seat in seen], boards), strict=True))

    @cached_property
    def players(self) -> list[Player]:
        players, bare = [], replace(self)  # a cycle through these readings would keep the photos alive
        for seat, view in enumerate(self.views):
            shot, reading = self.inputs[view.source], None
            if view.sighting and isinstance(shot, Shot):
                reading = shot.reading(view.sighting, self._tableaux[seat])
                questions, unseen = _of_seat(seat, reading.questions), _of_seat(seat, reading.unseen)
                answered = partial(bare._answered_at, seat)
                reading = replace(reading, questions=questions, unseen=unseen, _answered=answered)
            players.append(Player(view.source, reading.board if reading else view.board, reading))
        return players

    def warnings(self, round_number: int = 1, flower_power: bool | None = None) -> list[Notice]:
        """Those across the table."""
        about = [_about(f"Tableau {n + 1}", own, round_number, flower_power) for n, own in self._tableaux.items()]
        return [*chain(*about), *_checks(self.inputs, self.players, flower_power)]

    def reading(self) -> TableReading:
        tableaux = tuple(player.reading for player in self.players if player.reading)
        return TableReading(tableaux, (*self.warnings(), *self.problems), self._answered)

    def _answered(self, question: Question, option: Option) -> TableReading:
        question.check_is_of(range(len(self.views)))
        answers = list(self.answers)
        answers[question.tableau] = answers[question.tableau].and_also(question, option)
        return replace(self, answers=tuple(answers)).reading()

    def _answered_at(self, seat: int, question: Question, option: Option) -> Reading:
        question.check_is_of([seat])
        return self._answered(question, option).tableaux[seat]


def _of_seat(seat: int, questions: Sequence[Question]) -> tuple[Question, ...]:
    return tuple(replace(question, tableau=seat) for question in questions)


def _checks(inputs: Sequence[Shot | Board], players: Sequence[Player], flower_power: bool | None) -> list[Notice]:
    warnings = []
    if any(isinstance(shot, Shot) and shot.left_over >= MANY_LEFT_OVER for shot in inputs) and len(inputs) == 1:
        warnings.append(Notice("cards_left_over", LEFT_OVER))
    if players and not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        message = f"A round has {MIN_PLAYERS} to {MAX_PLAYERS} players, and this one shows {len(players)}."
        warnings.append(Notice("player_count", message))
    boards = {f"Tableau {number}": player.board for number, player in enumerate(players, 1)}
    checks = check_table(boards, max(len(boards), MIN_PLAYERS), bool(flower_power))
    return warnings + [Notice(check.code, check.message) for check in checks]


def _views(source: int, given: Shot | Board) -> list[_Appearance]:
    if isinstance(given, Board):
        return [_Appearance(source, given)]
    return [_Appearance(source, sighting, len(given.sightings)) for sighting in clockwise(given.sightings)]


def _each_once(views: list[_Appearance]) -> list[_Appearance]:
    """The best view of each tableau, with the evidence of its other photos."""
    kept: dict[_Appearance, Sighting | Board] = {}
    for view in sorted(views, key=lambda view: view.faults):
        better = next((other for other in kept if _same_tableau(view, other)), None)
        if better is None:
            kept[view] = view.seen
        elif view.sighting and isinstance(so_far := kept[better], Sighting):
            kept[better] = joined(so_far, view.sighting)
    return [replace(view, seen=kept[view]) for view in views if view in kept]


def _same_tableau(view: _Appearance, other: _Appearance) -> bool:
    is_a_photo = bool(view.sighting or other.sighting)
    return view.source != other.source and is_a_photo and same_tableau(view.board, other.board)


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
