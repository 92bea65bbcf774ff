"""What the taught cards come to. Each answer about a Giant's face adds one, and changes no other.

A card lists the earlier ones that it matched, and so overrules their names for as long as it exists.
Taking it back therefore leaves the lessons exactly as they were.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct

from scoring.cards import GIANTS
from vision.arrays import Pixels
from vision.lessons import Lesson, clarity, matching_lessons

#: Only the clearest views of a Giant are matched, since each takes time.
_VIEWS_USED = 4


class Origin(NamedTuple):
    photo: str
    card: str


class Links(Struct, frozen=True):
    """`same` are the earlier views of this card, and `maybe` those that could be of its twin. It is a stored format."""

    order: int
    source: Origin
    same: tuple[Origin, ...] = ()
    maybe: tuple[Origin, ...] = ()
    clarity: float | None = None


@dataclass(frozen=True, eq=False)
class TaughtCard:
    """`name` is its file's. Its pixels are decoded only when they are needed."""

    name: str
    giant: str
    links: Links
    face: Callable[[], Pixels]

    @cached_property
    def clarity(self) -> float:
        return clarity(self.face()) if self.links.clarity is None else self.links.clarity


@dataclass(frozen=True)
class Named:
    """A taught card under the name that the latest answers give it."""

    card: TaughtCard
    giant: str
    sure: bool = True

    @property
    def origin(self) -> Origin:
        return self.card.links.source

    @property
    def id(self) -> str:
        return ":".join((self.giant, *self.origin))


def named(cards: Iterable[TaughtCard]) -> list[Named]:
    """Clearest first."""
    found: dict[Origin, Named] = {}
    one_card: dict[Origin, set[Origin]] = {}
    for card in sorted(cards, key=lambda card: card.links.order):
        found[card.links.source] = Named(card, card.giant)
        same = {card.links.source}.union(*(one_card.get(origin, ()) for origin in card.links.same))
        maybe = set[Origin]().union(*(one_card.get(origin, ()) for origin in card.links.maybe))
        for origin in same | maybe:
            if (found[origin].giant, found[origin].sure) != (card.giant, origin in same):
                found[origin] = replace(found[origin], giant=card.giant, sure=origin in same)
        one_card.update(dict.fromkeys(same, same))
    return sorted(found.values(), key=lambda own: (not own.sure, -own.card.clarity))


def standing_ids(views: list[Named]) -> set[str]:
    """Evidence from release 0.2 knows a lesson only by its Giant."""
    return {name for own in views if own.sure for name in (own.id, own.giant)}


def in_use(views: list[Named]) -> dict[Lesson, Named]:
    return {_lesson(own): own for giant in GIANTS for own in [own for own in views if own.giant == giant][:_VIEWS_USED]}


@lru_cache(maxsize=2 * _VIEWS_USED * len(GIANTS))  # a lesson keeps what it has worked out of its face
def _lesson(own: Named) -> Lesson:
    return Lesson(own.giant, own.card.face(), own.sure, own.id)


def links_for(giant: str, face: Pixels, origin: Origin, order: int, views: list[Named]) -> Links:
    # Two cards of one photo are not the same card, however alike they look.
    others = in_use([own for own in views if own.origin.photo != origin.photo and own.card.links.order < order])
    same = [others[lesson] for lesson in matching_lessons(face, others)]
    beside_it = {own.origin.photo for own in same if own.giant == giant}
    same = [own for own in same if own.giant == giant or own.origin.photo not in beside_it]
    partly = [] if same else [others[lesson] for lesson in matching_lessons(face, others, partly=True)]
    maybe = [] if any(own.giant == giant for own in partly) else partly
    return Links(order, origin, tuple(own.origin for own in same), tuple(own.origin for own in maybe), clarity(face))
