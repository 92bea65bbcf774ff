"""Which card each picture of a deck is. Each Giant exists once, so the last of a colour needs no question."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from pixies.play.deck import DeckState, Shown, lesson_id
from scoring.cards import GIANTS
from vision.arrays import Floats
from vision.attributes import GIANT_COLORS

_NAMES = list(GIANTS)
_COLORS = [GIANT_COLORS.index(giant.colors) for giant in GIANTS.values()]
#: No real Giant has been seen, so the reader is never surer of a colour than this.
_ANY_COLOR = 0.005
#: The odds that a card is no Giant, and that it is one of another photo although it does not look like that.
_NO_GIANT, _SHOWN_BEFORE = 1e-3, 1e-3
#: The odds for a Giant whose picture it shares.
_SAME_PICTURE = 50
_SURE, _WORTH_OFFERING, _MOST_OFFERED = 0.95, 0.03, 4
_SETS = np.arange(1 << len(GIANTS))
#: For each Giant, the sets of Giants that lack it.
_WITHOUT = [_SETS[_SETS >> giant & 1 == 0] for giant in range(len(GIANTS))]


@dataclass(frozen=True)
class Unnamed:
    """A card to ask about, with the Giants that it may be, likeliest first."""

    card: Shown
    chances: dict[str, float]

    @property
    def options(self) -> list[str]:
        likely = [giant for giant, chance in self.chances.items() if chance > _WORTH_OFFERING][:_MOST_OFFERED]
        return sorted(likely or [*self.chances][:_MOST_OFFERED], key=_NAMES.index)


@dataclass(frozen=True)
class Naming:
    """`names` is by picture. The `unnamed` come in the order to ask."""

    state: DeckState
    names: dict[str, str]
    unnamed: list[Unnamed]

    @cached_property
    def holders(self) -> dict[str, Shown]:
        """By name: the latest picture, or the latest sound one if there is any."""
        named = [card for card in self.state.cards if card.picture in self.names]
        return {self.names[card.picture]: card for card in sorted(named, key=lambda card: not card.flaw)}

    @cached_property
    def known(self) -> dict[str, Shown]:
        return {name: card for name, card in self.holders.items() if not card.flaw}

    @property
    def missing_giants(self) -> list[str]:
        return [giant for giant in GIANTS if giant not in self.holders]

    @property
    def answers_left(self) -> int:
        """At least. One card of each colour can be left to follow from the others."""
        colors = {GIANTS[next(iter(own.chances))].colors for own in self.unnamed}
        follow = len(colors) if len(self.unnamed) >= len(self.missing_giants) else 0
        return max(len(self.unnamed) - follow, min(len(self.unnamed), 1))

    @property
    def lesson_ids(self) -> set[str]:
        """Those that stand."""
        named = (card for card in self.state.cards if self.names.get(card.picture) in GIANTS)
        return {*self.state.superseded, *(lesson_id(self.names[card.picture], card) for card in named)}


def naming_of(state: DeckState) -> Naming:
    return Naming(state, *_named(state.cards))


@lru_cache(maxsize=64)
def _named(cards: tuple[Shown, ...]) -> tuple[dict[str, str], list[Unnamed]]:
    names, unnamed = {card.picture: card.said for card in cards if card.said}, list[Unnamed]()
    for source in dict.fromkeys(card.source for card in cards if not card.said):
        beside = {card.said for card in cards if card.source == source}
        elsewhere = {names.get(card.picture) for card in cards if card.source != source and not card.flaw}
        unsaid = [card for card in cards if card.source == source and not card.said]
        chances = _matched(np.array([_odds(card, beside, elsewhere) for card in unsaid]))
        for card, own in zip(unsaid, chances, strict=True):
            if own.max() > _SURE:
                names[card.picture] = _NAMES[own.argmax()]
            else:
                ranked = np.argsort(-own.round(6), kind="stable")
                unnamed.append(Unnamed(card, {_NAMES[n]: float(own[n]) for n in ranked}))
    # A bit of a known card at the frame's edge is not worth an answer.
    unnamed = [own for own in unnamed if not own.card.flaw or {*own.options} - {*names.values()}]
    return names, sorted(unnamed, key=_place_in_the_queue)


def _place_in_the_queue(unnamed: Unnamed) -> tuple[bool, float]:
    """The last five follow from their colours, so those should be the surest. A flawed one is hard to answer."""
    likeliest = GIANTS[next(iter(unnamed.chances))].colors
    return bool(unnamed.card.flaw), (unnamed.card.colors or (0,) * len(GIANT_COLORS))[GIANT_COLORS.index(likeliest)]


def _odds(card: Shown, beside: Collection[str | None], elsewhere: Collection[str | None]) -> Floats:
    colors = np.exp(card.colors or (0,) * len(GIANT_COLORS)) + _ANY_COLOR
    free = [_SAME_PICTURE if name in card.like else _SHOWN_BEFORE if name in elsewhere else 1 for name in GIANTS]
    return np.asarray(colors[_COLORS] * free * [name not in beside for name in GIANTS])


def _matched(odds: Floats) -> Floats:
    """Cards × Giants: the exact chances, given that no two of the cards are one Giant."""

    def taking(rows: Sequence[Floats]) -> list[Floats]:
        """Before each of these cards: the odds that the earlier ones are each set of Giants."""
        sets = [np.asarray(_SETS == 0, float)]
        for row in rows:
            sets.append(sets[-1] * _NO_GIANT)
            for giant in np.flatnonzero(row):
                sets[-1][_WITHOUT[giant] | 1 << giant] += sets[-2][_WITHOUT[giant]] * row[giant]
        return sets

    before, chances = taking(list(odds)), np.zeros(odds.shape)
    after = np.ones(len(_SETS))  # the odds of the later cards, once a set is taken
    for index in reversed(range(len(odds))):
        later, after = after, after * _NO_GIANT
        for giant in np.flatnonzero(odds[index]):
            onward = odds[index, giant] * later[_WITHOUT[giant] | 1 << giant]
            chances[index, giant] = before[index][_WITHOUT[giant]] @ onward
            after[_WITHOUT[giant]] += onward
    return np.asarray(chances / before[-1].sum())
