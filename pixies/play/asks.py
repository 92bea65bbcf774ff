"""All that keeps a round or a board provisional, as a queue with one ask for each cause, the most useful first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pixies.play.game import EXPANSION_REMEDIES, Check, Game, Seat
from pixies.play.warnings import ADVICE
from scoring.cards import DECK, GIANTS, twin_of
from scoring.checks import Notice
from scoring.spaces import FACEDOWN
from scoring.text import Text
from vision.reading import CAUSES, PHOTO_WARNINGS, Question

_OFFERED = 3
_OF_COUNTS = ("fewer_cards", "more_cards")
_POOR_PHOTO = {
    "too_far": Text("This card is too far off to read surely."),
    "blurred": Text("The photo is blurred here."),
    "dark": Text("The photo is dark here."),
}


@dataclass(frozen=True)
class Ask:
    """`kind` names its template, and `seat` is the one of which a closer photo would help."""

    kind: ClassVar[str]
    seat: Seat

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.seat.id}"

    @property
    def seats(self) -> Sequence[Seat]:
        """Whose boards show it."""
        return [self.seat]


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
    def why(self) -> Text:
        question, result = self.question, self.seat.result
        if question.cause == "out_of_frame" and question.space in result.contents:
            is_giant = result.board[question.space] in GIANTS
            return Text("This Giant is cut off.") if is_giant else Text("This card is cut off.")
        if question.cause:
            return CAUSES[question.cause]
        if question.between_twins:
            return Text("Two Giants have this colour, and only what they do differs.")
        poor = (why for code, why in _POOR_PHOTO.items() if code in result.warnings)
        return next(poor, Text("The photo does not show this space clearly."))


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
    def is_of_the_unseen(self) -> bool:
        """Whether it would go if the round's count vouched for the tableau."""
        return not (self.notices or self.check or self.seat.result.asks_about_stacks)

    @property
    def missing(self) -> int | None:
        """How many more cards need a tick, where that is known."""
        result = self.seat.result
        return None if result.stack_count is None else result.stack_count - len(result.validated)

    @property
    def unchecked(self) -> list[str]:
        """The doubtful ticks that no player gave. A right count does not vouch for them."""
        result = self.seat.result
        doubted = (own.space for own in result.questions if own.kind == "validated")
        return [space for space in doubted if space in result.validated and space not in result.drafted_stacks]

    @property
    def message(self) -> str | None:
        """A fault of the photo explains a wrong count, and not the reverse."""
        of_the_photo = [own.message for own in self.notices if own.code in PHOTO_WARNINGS]
        of_the_count = (
            [own.message for own in self.check.notices if self.seat.player in own.spaces] if self.check else []
        )
        return next(iter([*of_the_photo, *of_the_count, *(own.message for own in self.notices)]), None)


@dataclass(frozen=True)
class SameTableau(Ask):
    kind = "same_tableau"
    check: Check
    holders: Sequence[Seat]

    @property
    def seats(self) -> Sequence[Seat]:
        return self.holders

    def all_but(self, seat: Seat) -> dict[str, int]:
        """The other holders, each with its revision."""
        return {other.id: other.revision for other in self.holders if other.id != seat.id}


@dataclass(frozen=True)
class Misread(Ask):
    """A round's check. Each of its `remedies` would mend it, by giving a seat's space another content."""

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


def asks_of_round(game: Game, number: int, at: Seat | None = None) -> list[Ask]:
    """With `at`, only those that show on that seat's board."""
    seats = game.round(number)
    checks = {check.key: check for check in game.checks if check.round_number == number}
    twice = [
        SameTableau(holders[-1], check, holders)
        for check in checks.values()
        if check.notices[0].code == "same_tableau" and (holders := _named(game, check))
    ]
    # Until it is known whose it is, a tableau's questions would each come twice.
    waiting = [seat.id for ask in twice for seat in ask.holders]
    asked = [seat for seat in seats.values() if seat.id not in waiting]
    counts = next((check for check in checks.values() if check.notices[0].code in _OF_COUNTS), None)
    suspects = _suspects(game, counts, at) if counts else []
    # A card too few casts doubt on every empty space of that tableau, which is one cause.
    gaps = [ask for ask in _card_questions(suspects[:1]) if ask.is_of_a_gap]
    looks = [Look(seat, warnings_of(seat), counts, suspects[1:]) for seat in suspects[:1]]
    others = [look for seat in asked if seat not in suspects[:1] for look in _look(seat)]
    looks += [look for look in others if not (suspects and look.is_of_the_unseen)]  # a mended count may vouch
    cards = [ask for ask in _card_questions(asked) if len(gaps) < 2 or ask not in gaps]
    # The board stays under the finger of a player who has begun to tick.
    ticking = [look for look in looks if look.seat.result.drafted_stacks]
    asks: list[Ask] = [*twice, *ticking, *cards, *sorted((own for own in looks if own not in ticking), key=_urgency)]
    asks += [ask for check in checks.values() for ask in _misread(game, check)]
    scored = [seat for seat in seats.values() if seat.result.contents and at in (None, seat)]
    asks += [WhichExpansion(seat, notice) for seat in scored[:1] for notice in game.expansion_notices]
    return [ask for ask in asks if at is None or at.id in [seat.id for seat in ask.seats]]


def asks_of_single(seat: Seat) -> list[Ask]:
    settings = [WhichExpansion(seat, notice) for notice in seat.result.notices if _is_setting(notice)]
    cards, look = _card_questions([seat]), _look(seat)
    return [*look, *cards, *settings] if seat.result.drafted_stacks else [*cards, *look, *settings]


def _card_questions(seats: Sequence[Seat]) -> list[WhichCard]:
    """In the order of `TableReading.questions`. They come before any look, which would else be needed again."""
    asks = [WhichCard(seat, question) for seat in seats for question in seat.result.card_questions]
    return sorted(asks, key=lambda ask: -ask.question.worth)


def _look(seat: Seat) -> list[Look]:
    return [Look(seat, warnings_of(seat))] if warnings_of(seat) or seat.result.needs_a_look else []


def _urgency(look: Look) -> float:
    return -max((own.worth for own in look.seat.result.questions if own.kind == "validated"), default=0)


def _is_setting(notice: Notice) -> bool:
    return notice.code in EXPANSION_REMEDIES


def warnings_of(seat: Seat) -> list[Notice]:
    """Without those that its open questions cover."""
    result = seat.result
    in_question = {question.space for question in result.card_questions}
    return [
        notice
        for notice in result.notices
        if notice.code not in ADVICE and not _is_setting(notice)
        if not (notice.code in PHOTO_WARNINGS and notice.spaces and in_question >= {*notice.spaces})
    ]


def _named(game: Game, check: Check) -> list[Seat]:
    seats = game.round(check.round_number)
    return [seats[player] for player in dict.fromkeys(player for own in check.notices for player in own.spaces)]


def _suspects(game: Game, counts: Check, at: Seat | None) -> list[Seat]:
    """Likeliest first. A lower card hides more often than one is imagined, and a player's word weighs most."""
    too_few = {player for notice in counts.notices if notice.code == "fewer_cards" for player in notice.spaces}

    def innocence(seat: Seat) -> tuple[bool, ...]:
        is_vouched_for = seat.result.board.faceup.keys() <= {*seat.result.answered_stacks}
        return seat != at, is_vouched_for, seat.player not in too_few

    return sorted(_named(game, counts), key=innocence)


def _misread(game: Game, check: Check) -> Iterator[Misread]:
    notice, seats = check.notices[0], game.round(check.round_number)
    places = [(seats[player], space) for player, spaces in notice.spaces.items() for space in spaces]
    if any(own.space == space for seat, space in places for own in seat.result.card_questions):
        return
    if notice.code == "same_card":
        yield Misread(places[0][0], check, [(seat, space, _next_likeliest(seat, space)) for seat, space in places])
    elif notice.code == "nobody_full":
        yield Misread(places[0][0], check, [(seat, space, FACEDOWN) for seat, space in places[:_OFFERED]])


def _next_likeliest(seat: Seat, space: str) -> str:
    """Another card that the photo could show; by hand, the likeliest slip is one of the same colour."""
    result = seat.result
    held, taken = DECK[result.board[space]], result.contents.values()
    others = [content for content in result.choices(space) if content in DECK and content not in taken]
    if result.ranking and not twin_of(held.id):
        return others[0]
    return min(others, key=lambda content: DECK[content].colors != held.colors)
