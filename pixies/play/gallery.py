"""The pictures that the players have given of their cards, and which card each is. It follows from the journal.

Where two entries disagree about a card, the later word holds.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from msgspec.structs import replace

from pixies.play.facts import Called, GalleryFact, LeftOut, Pictured, Shown
from pixies.play.giant_names import Unnamed, worked_out
from scoring.cards import GIANTS

#: Each picture takes time to match, so at most this many of one card are used.
_PICTURES_MATCHED = 3
#: Two pictures that are this clear, and were not found alike, show two different cards.
_CLEAR = 0.5


@dataclass(frozen=True)
class Gallery:
    """`pictures` and `names` go by a picture's id, the latest last. The `unnamed` come in the order to ask.

    `rim` is how far border and sleeves reach beyond the digital art's, in card widths.
    """

    pictures: dict[str, Pictured]
    names: dict[str, str]
    unnamed: list[Unnamed]
    rim: float | None

    @cached_property
    def by_card(self) -> dict[str, list[Pictured]]:
        """Each card's pictures: the sound ones first, of those the clearest, and of those the latest."""
        by_card: dict[str, list[Pictured]] = {}
        for picture in sorted(self.pictures.values(), key=lambda p: (not p.flaw, p.clarity))[::-1]:
            if picture.id in self.names:
                by_card.setdefault(self.names[picture.id], []).append(picture)
        return by_card

    @cached_property
    def best(self) -> dict[str, Pictured]:
        return {name: pictures[0] for name, pictures in self.by_card.items()}

    @cached_property
    def known(self) -> dict[str, Pictured]:
        """The cards that have a sound picture."""
        return {name: picture for name, picture in self.best.items() if not picture.flaw}

    @cached_property
    def to_match(self) -> dict[str, list[Pictured]]:
        return {name: [p for p in self.by_card[name][:_PICTURES_MATCHED] if not p.flaw] for name in self.known}

    @cached_property
    def confirmed(self) -> set[str]:
        """The pictures that were given the same name as another that looks alike."""
        pairs = ((picture, self.pictures.get(key)) for picture in self.pictures.values() for key in picture.alike)
        return {
            one.id
            for later, earlier in pairs
            if earlier and later.said and later.said == (earlier.said or self.names.get(earlier.id))
            for one in (later, earlier)
        }

    @property
    def answers_left(self) -> int:
        """The least number of answers still needed. The last card of each colour follows from the others."""
        colors = {GIANTS[next(iter(asked.chances))].colors for asked in self.unnamed}
        follow = len(colors) if len(self.unnamed) >= len(GIANTS.keys() - self.best.keys()) else 0
        return max(len(self.unnamed) - follow, min(len(self.unnamed), 1))


@dataclass(eq=False)
class _Card:
    """One card, with all the pictures that are surely of it, and the latest word on it."""

    pictures: dict[str, Pictured] = field(default_factory=dict)
    name: str | None = None

    def is_not(self, other: "_Card", is_a_correction: bool) -> bool:
        """Two cards of one photo or file are never the same."""
        sources = [{picture.source for picture in card.pictures.values()} for card in (self, other)]
        are_clear = all(any(p.clarity >= _CLEAR for p in card.pictures.values()) for card in (self, other))
        return other is not self and bool(sources[0] & sources[1] or (is_a_correction and are_clear))


@lru_cache(maxsize=32)
def gallery_of(facts: tuple[GalleryFact, ...]) -> Gallery:
    cards: dict[str, _Card] = {}
    rims: dict[str, float] = {}
    for fact in _not_left_out(facts):
        if isinstance(fact, Shown):
            for picture in fact.pictures:
                _add(cards, picture)
                rims |= {} if fact.rim is None else {picture.source: fact.rim}
        elif fact.picture in cards:
            _call(cards.values(), cards[fact.picture], fact.name, fact.was)
    pictures = {key: card.pictures[key] for key, card in cards.items()}
    names, unnamed = worked_out([(card.name, [*card.pictures.values()]) for card in dict.fromkeys(cards.values())])
    return Gallery(pictures, names, unnamed, sorted(rims.values())[len(rims) // 2] if rims else None)


def _not_left_out(facts: Sequence[GalleryFact]) -> list[Shown | Called]:
    """A picture that was left out takes along all that was said of it."""
    kept: list[Shown | Called] = []
    gone: set[str] = set()
    for fact in sorted(facts, key=lambda fact: not (isinstance(fact, Shown) and fact.origin == "host"))[::-1]:
        if isinstance(fact, LeftOut):
            gone.update(fact.pictures)
        elif isinstance(fact, Shown):
            kept.append(replace(fact, pictures=tuple(p for p in fact.pictures if p.id not in gone)))
        elif fact.picture not in gone:
            kept.append(fact)
    return kept[::-1]


def _add(cards: dict[str, _Card], picture: Pictured) -> None:
    card = _Card()
    for same in (cards[key] for key in (*picture.alike * picture.is_sure, picture.id) if key in cards):
        card.pictures |= same.pictures
        card.name = card.name if card.name and same.name != picture.said else same.name
    card.pictures[picture.id] = picture
    cards.pop(picture.id, None)
    cards.update(dict.fromkeys(card.pictures, card))
    if picture.said:
        _call(cards.values(), card, picture.said)


def _call(cards: Iterable[_Card], card: _Card, name: str, was: str | None = None) -> None:
    """Names a card, and takes the name from any other. If two of one colour were mixed up, they swap names."""
    was = card.name or was
    is_a_correction = was not in (None, name)
    differ = {was, name} <= GIANTS.keys() and GIANTS[str(was)].colors != GIANTS[name].colors
    for other in cards:
        if other.name == name and card.is_not(other, is_a_correction):
            other.name = was if is_a_correction and not differ else None
    card.name = name
