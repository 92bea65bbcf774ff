"""Decides what to ask next. The pages and the terminal all take their order of questions from here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pixies.play.game import EXPANSION_REMEDIES, Check, Game, Seat
from pixies.play.warnings import ADVICE
from scoring.cards import DECK, GIANTS, twin_of
from scoring.checks import Notice
from scoring.spaces import FACEDOWN
from vision.decoded import PHOTO_WARNINGS, Question

_OFFERED = 3
#: A card with at least this chance gets no question of its own. It is marked, and confirmed with its round.
_LIKELY_RIGHT = 0.8
_OF_COUNTS = ("fewer_cards", "more_cards")
_POOR_PHOTO = ("too_far", "blurred", "dark")


@dataclass(frozen=True)
class Ask:
    """One thing to ask a player. `kind` names its template, and a closer photo of `seat` would help."""

    kind: ClassVar[str]
    seat: Seat

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.seat.id}"

    @property
    def seats(self) -> Sequence[Seat]:
        """The seats whose boards show this question."""
        return [self.seat]

    @property
    def questions(self) -> Sequence[Question]:
        """The questions that an answer settles."""
        return ()

    @property
    def is_a_glance(self) -> bool:
        """Whether the boards show its likely answer, so that it needs no more than a look and a yes."""
        return False


@dataclass(frozen=True)
class WhichCard(Ask):
    kind = "card"
    question: Question

    @property
    def id(self) -> str:
        return f"{super().id}-{self.question.space}"

    @property
    def is_of_a_gap(self) -> bool:
        """Whether the photo shows nothing there, and nothing in the way."""
        return not self.question.cause and self.question.space not in self.seat.result.contents | self.seat.result.cards

    @property
    def questions(self) -> Sequence[Question]:
        return [self.question]

    @property
    def is_a_glance(self) -> bool:
        chances = self.question.chances
        return bool(chances) and chances[0] >= _LIKELY_RIGHT and not self.question.between_twins

    @property
    def reason(self) -> str:
        question, result = self.question, self.seat.result
        if question.cause == "out_of_frame" and question.space in result.contents:
            return "giant_cut" if result.board[question.space] in GIANTS else "card_cut"
        poor = next((code for code in _POOR_PHOTO if code in result.warnings), "unclear")
        return question.cause or ("twins" if question.between_twins else poor)


@dataclass(frozen=True)
class Look(Ask):
    """One look at a tableau. It settles the stacks, all that is unseen, the warnings and the `check` of its count."""

    kind = "look"
    notices: Sequence[Notice]
    check: Check | None = None
    #: The other seats at which the count may be wrong instead.
    rivals: Sequence[Seat] = ()

    @property
    def seats(self) -> Sequence[Seat]:
        return [self.seat, *self.rivals]

    @property
    def questions(self) -> Sequence[Question]:
        result = self.seat.result
        return [*(question for question in result.questions if question.kind == "validated"), *result.unseen]

    @property
    def is_a_glance(self) -> bool:
        return True

    @property
    def codes(self) -> list[str]:
        return [notice.code for notice in self.notices]

    @property
    def is_a_warning(self) -> bool:
        """Whether its `message` says more than a question about the ticks would."""
        return bool(self.check) or not self.seat.result.needs_a_look

    @property
    def is_of_the_unseen(self) -> bool:
        """Whether it would go if the round's count vouched for the tableau."""
        return not (self.notices or self.check or self.seat.result.asks_about_stacks)

    @property
    def missing(self) -> int | None:
        """Says how many more cards need a tick, where that is known."""
        result = self.seat.result
        return None if result.stack_count is None else result.stack_count - len(result.validated)

    @property
    def unchecked(self) -> list[str]:
        """Gives the doubtful ticks that no player gave. A right count does not vouch for them."""
        result = self.seat.result
        doubted = (question.space for question in result.questions if question.kind == "validated")
        return [space for space in doubted if space in result.validated and space not in result.drafted_stacks]

    @property
    def message(self) -> str | None:
        """The warning to show. A fault of the photo explains a wrong count, and not the reverse."""
        of_the_photo = [notice.message for notice in self.notices if notice.code in PHOTO_WARNINGS]
        of_the_count = (
            [notice.message for notice in self.check.notices if self.seat.player in notice.spaces] if self.check else []
        )
        return next(iter([*of_the_photo, *of_the_count, *(notice.message for notice in self.notices)]), None)


@dataclass(frozen=True)
class SameTableau(Ask):
    kind = "same_tableau"
    check: Check
    holders: Sequence[Seat]

    @property
    def seats(self) -> Sequence[Seat]:
        return self.holders

    def all_but(self, seat: Seat) -> dict[str, int]:
        """Gives the other holders, each with its revision."""
        return {other.id: other.revision for other in self.holders if other.id != seat.id}


@dataclass(frozen=True)
class Misread(Ask):
    """A round's cards cannot all be right. Each of the `remedies` would mend that by changing one space of one seat."""

    kind = "misread"
    check: Check
    remedies: Sequence[tuple[Seat, str, str]]

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.check.key}"

    @property
    def seats(self) -> Sequence[Seat]:
        return [seat for seat, *_ in self.remedies]


@dataclass(frozen=True)
class WhichExpansion(Ask):
    kind = "expansion"
    notice: Notice

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.notice.code}"


@dataclass(frozen=True)
class WhoSitsWhere(Ask):
    """Asks whether a round's proposed seats are right. It belongs to no single board."""

    kind = "seats"
    check: Check

    @property
    def seats(self) -> Sequence[Seat]:
        return []

    @property
    def is_a_glance(self) -> bool:
        return True


def asks_of_round(game: Game, number: int, at: Seat | None = None) -> list[Ask]:
    checks = [check for check in game.checks if check.round_number == number]
    return to_ask(game.round(number), checks, game.expansion_notices, at)


def asks_at(seat: Seat, game: Game | None) -> list[Ask]:
    """Gives what to ask on one board."""
    if game:
        return asks_of_round(game, seat.round_number, seat)
    return to_ask({seat.player: seat}, (), [notice for notice in seat.result.notices if _is_setting(notice)])


def to_ask(
    seats: Mapping[str, Seat], checks: Sequence[Check] = (), settings: Sequence[Notice] = (), at: Seat | None = None
) -> list[Ask]:
    """Gives one ask for each cause that keeps a round provisional, the most useful first.

    `seats` go by player, and `settings` are the warnings about the expansions. With `at`, it gives only the asks that
    show on that seat's board.
    """
    twice = [
        SameTableau(holders[-1], check, holders)
        for check in checks
        if check.notices[0].code == "same_tableau" and (holders := _named(seats, check))
    ]
    # A tableau that two players were given is not asked about yet, or each question would come twice.
    waiting = [seat.id for ask in twice for seat in ask.holders]
    asked = [seat for seat in seats.values() if seat.id not in waiting]
    counts = next((check for check in checks if check.notices[0].code in _OF_COUNTS), None)
    suspects = _suspects(seats, counts, at) if counts else []
    # One missing card casts doubt on every empty space of its tableau, so those are asked about together.
    gaps = [ask for ask in _card_questions(suspects[:1]) if ask.is_of_a_gap]
    looks = [Look(seat, _warnings_of(seat), counts, suspects[1:]) for seat in suspects[:1]]
    others = [look for seat in asked if seat not in suspects[:1] for look in _look(seat)]
    # Once the count is mended, these looks may not be needed.
    looks += [look for look in others if not (suspects and look.is_of_the_unseen)]
    cards = [ask for ask in _card_questions(asked) if len(gaps) < 2 or ask not in gaps]
    # A look that a player has begun comes first, so that the board does not change under their finger.
    ticking = [look for look in looks if look.seat.result.drafted_stacks]
    misreads = [ask for check in checks for ask in _misread(seats, check)]
    cards_twice = [ask for ask in misreads if ask.check.notices[0].code == "same_card"]
    asks: list[Ask] = [*twice, *cards_twice, *ticking, *cards]
    asks += sorted((look for look in looks if look not in ticking), key=_urgency)
    asks += [ask for ask in misreads if ask not in cards_twice]
    scored = [seat for seat in seats.values() if seat.result.contents and at in (None, seat)]
    asks += [WhichExpansion(seat, notice) for seat in scored[:1] for notice in settings]
    proposed = (check for check in checks if check.notices[0].code == "proposed_seats")
    asks += [WhoSitsWhere(_named(seats, check)[0], check) for check in proposed]
    return [ask for ask in asks if at is None or at.id in [seat.id for seat in ask.seats]]


def _card_questions(seats: Sequence[Seat]) -> list[WhichCard]:
    """Cards are asked about before the look, since a changed card would call for another look."""
    asks = [WhichCard(seat, question) for seat in seats for question in seat.result.card_questions]
    return sorted(asks, key=lambda ask: -ask.question.worth)


def _look(seat: Seat) -> list[Look]:
    return [Look(seat, _warnings_of(seat))] if _warnings_of(seat) or seat.result.needs_a_look else []


def _urgency(look: Look) -> float:
    return -max((question.worth for question in look.seat.result.questions if question.kind == "validated"), default=0)


def _is_setting(notice: Notice) -> bool:
    return notice.code in EXPANSION_REMEDIES


def _warnings_of(seat: Seat) -> list[Notice]:
    """Gives a seat's warnings, except those that an open question already covers."""
    result = seat.result
    in_question = {question.space for question in result.card_questions}
    return [
        notice
        for notice in result.notices
        if notice.code not in ADVICE and not _is_setting(notice)
        if not (notice.code in PHOTO_WARNINGS and notice.spaces and in_question >= {*notice.spaces})
    ]


def _named(seats: Mapping[str, Seat], check: Check) -> list[Seat]:
    return [seats[player] for player in dict.fromkeys(player for notice in check.notices for player in notice.spaces)]


def _suspects(seats: Mapping[str, Seat], counts: Check, at: Seat | None) -> list[Seat]:
    """Gives the seats whose card count may be wrong, the likeliest first.

    A lower card is missed more often than one is imagined. A board that a player has confirmed comes last.
    """
    too_few = {player for notice in counts.notices if notice.code == "fewer_cards" for player in notice.spaces}

    def innocence(seat: Seat) -> tuple[bool, ...]:
        is_vouched_for = seat.result.board.faceup.keys() <= {*seat.result.answered_stacks}
        return seat != at, is_vouched_for, seat.player not in too_few

    return sorted(_named(seats, counts), key=innocence)


def _misread(seats: Mapping[str, Seat], check: Check) -> Iterator[Misread]:
    notice = check.notices[0]
    places = [(seats[player], space) for player, spaces in notice.spaces.items() for space in spaces]
    if any(question.space == space for seat, space in places for question in seat.result.card_questions):
        return
    if notice.code == "same_card":
        yield Misread(places[0][0], check, [(seat, space, _next_likeliest(seat, space)) for seat, space in places])
    elif notice.code == "nobody_full":
        yield Misread(places[0][0], check, [(seat, space, FACEDOWN) for seat, space in places[:_OFFERED]])


def _next_likeliest(seat: Seat, space: str) -> str:
    """Gives the next likeliest card in the photo. On a typed board, it gives another card of the same colour."""
    result = seat.result
    held, taken = DECK[result.board[space]], result.contents.values()
    others = [content for content in result.choices(space) if content in DECK and content not in taken]
    if result.ranking and not twin_of(held.id):
        return others[0]
    return min(others, key=lambda content: DECK[content].colors != held.colors)
