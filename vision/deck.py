"""A player's own deck, as recognition uses it: each card is known by its picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from scoring.cards import DECK, GIANTS, twin_of
from vision.arrays import Pixels
from vision.lessons import Lesson
from vision.likeness import View, aligned, correlation, log_odds, placings
from vision.load import load_photo

#: Correlations: at first sight, and once aligned. While Giants are missing, a fair likeness may be one of those.
_WORTH_ALIGNING, _ALIKE, _ALIKE_IF_SOME_MISSING = 0.45, 0.6, 0.8
#: A picture whose correlation is so near to the best one's may be the same picture.
_RIVAL, _MOST_RIVALS = 0.22, 4
#: So much of a card must show.
_LEAST_SEEN = 0.35
#: Another colour counts 1 in log-odds for each such difference in hue, up to the second.
_HUE_STEP, _MOST_FOR_HUE = 0.005, 6


@dataclass(frozen=True)
class Face:
    """`id` is what a reading that relies on it says."""

    id: str
    jpeg: bytes = field(repr=False)

    @property
    def pixels(self) -> Pixels:
        return load_photo(self.jpeg, min_side=1)


class Match(NamedTuple):
    """The likeliest `card`, and the log-odds against it of each that the view may show, itself included."""

    card: str
    odds: dict[str, float]


@dataclass(frozen=True, eq=False)
class Deck:
    """`faces` is by card. `rim` is how far border and sleeves reach beyond the digital art's, in card widths.

    The `disputed` Giants have been named otherwise on a board since.
    """

    faces: Mapping[str, Face] = field(default_factory=dict)
    rim: float | None = None
    disputed: frozenset[str] = frozenset()

    @cached_property
    def giants(self) -> list[str]:
        return [giant for giant in GIANTS if giant in self.faces]

    def settles(self, giant: str) -> bool:
        """Without its twin to compare with, a picture does not show where the two differ."""
        return twin_of(giant) in (None, *self.giants) and self.disputed.isdisjoint((giant, twin_of(giant)))

    def match_giant(self, view: View) -> Match | None:
        return self.match(view, self.giants, _ALIKE if len(self.giants) == len(GIANTS) else _ALIKE_IF_SOME_MISSING)

    def match(self, view: View, cards: Sequence[str], least: float = _ALIKE) -> Match | None:
        """Among some of its cards."""
        pictures = {card: _view(self.faces[card]) for card in cards}
        placed = dict(zip(cards, placings(view, [*pictures.values()]), strict=True)) if cards else {}
        ranked = sorted(placed, key=lambda card: -placed[card].correlation)[:_MOST_RIVALS]
        floor = max(_WORTH_ALIGNING, placed[ranked[0]].correlation - _RIVAL) if ranked else 0
        seen = {
            card: aligned(view, pictures[card], placed[card]) for card in ranked if placed[card].correlation > floor
        }
        alike = {card: correlation(own, pictures[card]) for card, own in seen.items() if own.seen.mean() > _LEAST_SEEN}
        best = max(alike, key=alike.__getitem__, default=None)
        if best is None or alike[best] < least:
            return None
        odds = {best: 0.0}
        for rival in (card for card in alike if card != best and alike[card] > alike[best] - _RIVAL):
            odds[rival] = -log_odds(seen[best], pictures[best], pictures[rival])
            if DECK[rival].colors != DECK[best].colors:
                own, other = (np.abs(seen[card].hues - pictures[card].own.hues).mean() for card in (best, rival))
                odds[rival] += float(np.clip((own - other) / _HUE_STEP, -_MOST_FOR_HUE, _MOST_FOR_HUE))
        best = max(odds, key=odds.__getitem__)
        return Match(best, {card: own - odds[best] for card, own in odds.items()})

    def disputed_by(self, lessons: Sequence[Lesson]) -> frozenset[str]:
        """The Giants that it has under another name than one of these lessons does."""
        faces = tuple((giant, self.faces[giant]) for giant in self.giants)
        return frozenset(name for lesson in lessons if lesson.sure for name in _dispute(lesson, faces))


NO_DECK = Deck()
#: From these log-odds on, a picture is not that card's.
RULED_OUT = -6


@lru_cache(maxsize=3 * len(GIANTS))
def _view(face: Face) -> View:
    return View.of_picture(face.pixels)


@lru_cache(maxsize=8 * len(GIANTS))
def _dispute(lesson: Lesson, faces: tuple[tuple[str, Face], ...]) -> tuple[str, ...]:
    deck = Deck(dict(faces))
    match = deck.match_giant(View.of_picture(lesson.face))
    if not match or match.odds.get(lesson.giant, RULED_OUT) > RULED_OUT:
        return ()
    return () if lesson.giant == twin_of(match.card) and lesson.giant not in deck.faces else (match.card, lesson.giant)
