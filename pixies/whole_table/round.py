"""One round from its photos and board files: what each player holds, and what is still to ask."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain

import numpy as np

from pixies.play.answering import all_as_shown, answer
from pixies.play.asks import Ask, to_ask
from pixies.play.derive import Derived, derive_round
from pixies.play.facts import Answer, Photo, Written
from pixies.play.game import Seat
from pixies.play.told import Told
from pixies.readings import Question, Reading, SpaceReading, TableReading
from pixies.whole_table.appearances import Appearance, each_once, views_of
from pixies.whole_table.warnings import about_one, across_the_table
from scoring.cards import CARDS
from scoring.checks import Notice
from scoring.errors import BoardError
from scoring.spaces import GRID_SPACES, SPACES
from vision import decoded
from vision.decode.notices import photo_notice
from vision.decode.seats import is_a_whole_table
from vision.decode.sightings import Sightings
from vision.decoded import Option
from vision.pipeline import Shot
from vision.rectify import TILE_WINDOW


@dataclass(frozen=True, eq=False)
class Round:
    """Each tableau once, by input and then clockwise, with what has been `said` at each seat.

    It is derived and asked about as a round of a game is, and is not stored. `problems` are more warnings.
    """

    inputs: Sequence[Shot | Written]
    views: list[Appearance]
    problems: Sequence[Notice] = ()
    #: This is False for a single tableau, whose reading then has the `problems` too.
    is_a_table: bool = True
    said: tuple[tuple[int, Answer], ...] = ()

    @classmethod
    def of(cls, inputs: Sequence[Shot | Written], problems: Sequence[Notice] = ()) -> "Round":
        views = [view for source, given in enumerate(inputs) for view in views_of(source, given)]
        return cls(inputs, each_once(views) if len(inputs) > 1 else views, problems)

    @classmethod
    def of_the_central(cls, shot: Shot, problems: Sequence[Notice] = ()) -> "Round":
        others = [photo_notice("several_tableaux")] * (len(shot.sightings) > 1)
        return cls([shot], [Appearance(0, shot.sightings[0])], [*others, *problems], is_a_table=False)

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
        """What to ask next. The id of each seat is its index."""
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
        """Gives the middle of a grid, in shares of the photo's width and height, or None for a board file."""
        view = self.views[seat]
        if not (view.sighting and isinstance(shot := self.inputs[view.source], Shot)):
            return None
        x, y = (view.sighting.middles_xy[SPACES.index("5")] / shot.photo.size_wh).clip(0, 1).tolist()
        return round(1 - x if shot.photo.is_flipped else x, 3), round(y, 3)

    def reading_at(self, seat: int) -> Reading | None:
        """Gives None for a board file."""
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
        return Reading(
            result.board,
            questions,
            tableau.warnings if self.is_a_table else (*tableau.warnings, *self.problems),
            spaces,
            shot.photo.pixels,
            unseen,
            undecided=tuple(self._public(seat, question) for question in result.moot),
            _round=self,
            _seat=seat,
        )

    @property
    def readings(self) -> list[Reading]:
        return [reading for seat in range(len(self.views)) if (reading := self.reading_at(seat))]

    def table_reading(self) -> TableReading:
        warnings = (*self.warnings(), *self.problems)
        return TableReading(tuple(self.readings), warnings, self)

    def confirmed(self, seats: Iterable[int]) -> "Round":
        """Takes a look at each of these seats, and confirms all as it is shown."""
        looks = ((seat, all_as_shown(self.derived[seat].result)) for seat in seats)
        return replace(self, said=(*self.said, *looks))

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

    def warnings(self, round_number: int = 1, flower_power: bool | None = None) -> list[Notice]:
        """Gives the warnings across the table."""
        read = [(f"Tableau {number}", tableau) for number, (_, tableau) in enumerate(self.derived, 1) if tableau]
        about = [about_one(name, tableau, round_number, flower_power) for name, tableau in read]
        return [
            *chain(*about),
            *across_the_table(self.inputs, [result.board for result, _ in self.derived], flower_power),
        ]
