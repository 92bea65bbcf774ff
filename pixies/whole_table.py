"""One round from its photos and board files: who is there, what each holds, and what is amiss."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain

import numpy as np

from pixies.play.answering import answer
from pixies.play.asks import Ask, to_ask
from pixies.play.derive import Derived, derive_round
from pixies.play.facts import Answer, Photo, Written
from pixies.play.game import Seat
from pixies.play.told import Told
from pixies.play.warnings import LEFT_OVER, MANY_LEFT_OVER
from pixies.readings import Question, Reading, SpaceReading, TableReading
from scoring.board import Board
from scoring.cards import CARDS
from scoring.checks import Notice, check_table, same_tableau
from scoring.errors import BoardError
from scoring.game import MAX_PLAYERS, MIN_PLAYERS
from scoring.round_score import score
from scoring.spaces import GRID_SPACES, SPACES
from vision import decoded
from vision.decode.notices import photo_notice
from vision.decode.retakes import joined
from vision.decode.seats import clockwise, is_a_whole_table
from vision.decode.sighting import Sighting
from vision.decode.sightings import Sightings, unanswered
from vision.decoded import Option, Tableau
from vision.pipeline import Shot
from vision.rectify import TILE_WINDOW

_POOR_VIEWS = {"out_of_frame": "runs out of the frame", "too_far": "is too far off to read surely"}


@dataclass(frozen=True, eq=False)
class _Appearance:
    """One input's view of a tableau. `among` counts the tableaux of its photo."""

    source: int
    seen: Sighting | Written
    among: int = 0

    @property
    def sighting(self) -> Sighting | None:
        return self.seen if isinstance(self.seen, Sighting) else None

    @property
    def board(self) -> Board:
        return self.seen.board if isinstance(self.seen, Written) else unanswered(self.seen).board

    @property
    def faults(self) -> tuple[float, ...]:
        """Lower is better. A closer photo is taken because the first was not good enough."""
        if self.sighting is None:
            return ()
        alone = unanswered(self.sighting)
        poor = any(warning.code in _POOR_VIEWS for warning in alone.warnings)
        return (poor, -len(self.board.contents), self.among, len(alone.questions))


@dataclass(frozen=True, eq=False)
class Round:
    """Each tableau once, by input and then clockwise, with what has been `said` at each seat.

    It is derived and asked about as a round of a game is, and is not stored. `problems` are more warnings.
    """

    inputs: Sequence[Shot | Written]
    views: list[_Appearance]
    problems: Sequence[Notice] = ()
    said: tuple[tuple[int, Answer], ...] = ()

    @classmethod
    def of(cls, inputs: Sequence[Shot | Written], problems: Sequence[Notice] = ()) -> "Round":
        views = [view for source, given in enumerate(inputs) for view in _views(source, given)]
        return cls(inputs, _each_once(views) if len(inputs) > 1 else views, problems)

    @classmethod
    def of_the_central(cls, shot: Shot, problems: Sequence[Notice] = ()) -> "Round":
        others = [photo_notice("several_tableaux")] * (len(shot.sightings) > 1)
        return cls([shot], [_Appearance(0, shot.sightings[0])], [*others, *problems])

    def told(self, seat: int, *answers: Answer) -> "Round":
        return replace(self, said=(*self.said, *((seat, said) for said in answers)))

    def _told(self, seat: int) -> Told:
        seen = self.views[seat].seen
        answers = [said for at, said in self.said if at == seat]
        return Told.of([seen if isinstance(seen, Written) else Photo(str(seat)), *answers])

    @cached_property
    def derived(self) -> list[Derived]:
        sightings = {str(seat): view.sighting for seat, view in enumerate(self.views) if view.sighting}
        told = {str(seat): self._told(seat) for seat in range(len(self.views))}
        return derive_round(Sightings(sightings.__getitem__, sightings.__contains__), told)

    @cached_property
    def asks(self) -> list[Ask]:
        """A seat's id is its index."""
        return to_ask({r.tableau: Seat(r.tableau, "", r, player=r.tableau) for r, _ in self.derived})

    @cached_property
    def _turns(self) -> dict[tuple[int, decoded.Question], int]:
        return {(int(ask.seat.id), q): turn for turn, ask in enumerate(self.asks) for q in ask.questions}

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        asked = (self._public(seat, q) for seat, (result, _) in enumerate(self.derived) for q in result.questions)
        return tuple(sorted(asked, key=lambda question: question.turn))

    def _public(self, seat: int, asked: decoded.Question) -> Question:
        chances, tableau = asked.chances, self.derived[seat].decoded
        if tableau and asked.kind == "card":
            chances = tuple(tableau.contents[asked.space][str(option)] for option in asked.options)
        turn = self._turns.get((seat, asked), len(self.asks))
        return Question(asked.space, asked.kind, asked.options, seat, chances=chances, cause=asked.cause, turn=turn)

    @property
    def is_whole(self) -> bool:
        return is_a_whole_table(view.board for view in self.views)

    def center_of(self, seat: int) -> tuple[float, float] | None:
        """Of its grid, in shares of the photo's width and height. None for a board file."""
        view = self.views[seat]
        if not (view.sighting and isinstance(shot := self.inputs[view.source], Shot)):
            return None
        x, y = (view.sighting.middles_xy[SPACES.index("5")] / shot.photo.size_wh).clip(0, 1).tolist()
        return round(1 - x if shot.photo.is_flipped else x, 3), round(y, 3)

    def reading_at(self, seat: int) -> Reading | None:
        """None for a board file."""
        (result, tableau), view = self.derived[seat], self.views[seat]
        shot, spaces = self.inputs[view.source], {}
        if not (tableau and view.sighting and isinstance(shot, Shot)):
            return None
        for space, chances in tableau.contents.items():
            corners_xy = (
                view.sighting.evidence.cards[tableau.cards[space]].corners_xy if space in tableau.cards else None
            )
            crop = None if corners_xy is None else partial(shot.photo.crop, corners_xy, TILE_WINDOW)
            spaces[space] = SpaceReading(chances, tableau.validated.get(space, 0), corners_xy, crop)
        questions = tuple(question for question in self.questions if question.tableau == seat)
        unseen = tuple(self._public(seat, question) for question in result.unseen)
        answered = partial(self._reading_after, seat)
        return Reading(result.board, questions, tableau.warnings, spaces, shot.photo.pixels, unseen, answered)

    @property
    def readings(self) -> list[Reading]:
        return [reading for seat in range(len(self.views)) if (reading := self.reading_at(seat))]

    def only_reading(self) -> Reading:
        """For a round of one tableau, which then has all the warnings."""
        (reading,) = self.readings
        return replace(reading, warnings=(*reading.warnings, *self.problems), _answered=self._only_reading_after)

    def table_reading(self) -> TableReading:
        return TableReading(tuple(self.readings), (*self.warnings(), *self.problems), self._table_reading_after)

    def answered(self, question: Question, option: Option, seats: Sequence[int] = ()) -> "Round":
        """Raises `BoardError` for an answer that does not fit its question, or is for none of these `seats`."""
        space, seat = question.space, question.tableau
        if seat not in (seats or range(len(self.views))):
            raise BoardError(f"That question is about tableau {seat!r}; answer it on the reading that asked it.")
        if question.kind == "card":
            if not isinstance(option, str):
                raise BoardError(f'Answer a question about a card with its id, "facedown" or "empty", not {option!r}.')
            return self.told(seat, answer(self.derived[seat].result, space, str(option)))
        if not isinstance(option, bool | np.bool_):
            raise BoardError(f"Answer a question about a stack with True or False, not {option!r}.")
        named = self._told(seat).contents
        if space not in GRID_SPACES or (option and space in named and named[space] not in CARDS):
            raise BoardError(f"Space {space} holds no faceup numbered card, and only such a card can be validated.")
        return self.told(seat, answer(self.derived[seat].result, space, bool(option)))

    def _reading_after(self, seat: int, question: Question, option: Option) -> Reading:
        return self.answered(question, option, [seat]).readings[seat]

    def _only_reading_after(self, question: Question, option: Option) -> Reading:
        return self.answered(question, option).only_reading()

    def _table_reading_after(self, question: Question, option: Option) -> TableReading:
        return self.answered(question, option).table_reading()

    def warnings(self, round_number: int = 1, flower_power: bool | None = None) -> list[Notice]:
        """Those across the table."""
        read = [(f"Tableau {number}", tableau) for number, (_, tableau) in enumerate(self.derived, 1) if tableau]
        about = [_about(name, tableau, round_number, flower_power) for name, tableau in read]
        return [*chain(*about), *_checks(self.inputs, [result.board for result, _ in self.derived], flower_power)]


def _checks(inputs: Sequence[Shot | Written], players: Sequence[Board], flower_power: bool | None) -> list[Notice]:
    warnings = []
    if any(isinstance(shot, Shot) and shot.left_over >= MANY_LEFT_OVER for shot in inputs) and len(inputs) == 1:
        warnings.append(Notice("cards_left_over", LEFT_OVER))
    if players and not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        message = f"A round has {MIN_PLAYERS} to {MAX_PLAYERS} players, and this one shows {len(players)}."
        warnings.append(Notice("player_count", message))
    boards = {f"Tableau {number}": board for number, board in enumerate(players, 1)}
    checks = check_table(boards, max(len(boards), MIN_PLAYERS), bool(flower_power))
    return warnings + [Notice(check.code, check.message) for check in checks]


def _views(source: int, given: Shot | Written) -> list[_Appearance]:
    if isinstance(given, Written):
        return [_Appearance(source, given)]
    return [_Appearance(source, sighting, len(given.sightings)) for sighting in clockwise(given.sightings)]


def _each_once(views: list[_Appearance]) -> list[_Appearance]:
    """The best view of each tableau, with the evidence of its other photos."""
    kept: dict[_Appearance, Sighting | Written] = {}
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
