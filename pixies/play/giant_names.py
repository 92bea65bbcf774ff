"""Works out which Giant each picture is. Each exists once, so the last of a colour needs no question."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pixies.play.facts import Pictured
from scoring.cards import GIANTS, twin_of
from vision.attributes import GIANT_COLORS

Floats = NDArray[Any]
#: A card's name, if anyone has said it, and its pictures.
Card = tuple[str | None, Sequence[Pictured]]

_NAMES = list(GIANTS)
_COLORS = [GIANT_COLORS.index(giant.colors) for giant in GIANTS.values()]
#: No real Giant has been seen, so the reader is never surer of a colour than this.
_ANY_COLOR = 0.005
#: The odds that a card is no Giant, and that it is a Giant from another photo although it looks different.
_NO_GIANT, _SHOWN_BEFORE = 1e-3, 1e-3
#: The odds in favour of a Giant whose picture is like this card's.
_SAME_PICTURE = 50
#: A photo with at most this many cards may show any game, so only a likeness or a player names them.
A_FEW = 4
_SURE, _WORTH_OFFERING, _MOST_OFFERED = 0.95, 0.03, 4
_SETS = np.arange(1 << len(GIANTS))
#: For each Giant, the sets of Giants that lack it.
_WITHOUT = [_SETS[_SETS >> giant & 1 == 0] for giant in range(len(GIANTS))]


@dataclass(frozen=True)
class Unnamed:
    """A card to ask about, with the Giants that it may be, likeliest first."""

    picture: Pictured
    chances: dict[str, float]

    @property
    def options(self) -> list[str]:
        likely = [giant for giant, chance in self.chances.items() if chance > _WORTH_OFFERING][:_MOST_OFFERED]
        return sorted(likely or [*self.chances][:_MOST_OFFERED], key=_NAMES.index)


def worked_out(cards: Sequence[Card]) -> tuple[dict[str, str], list[Unnamed]]:
    """Gives the names, by picture, and the cards to ask about. A card counts with the photo that showed it last."""
    names = {picture.id: name for name, pictures in cards if name for picture in pictures}
    latest = {pictures[-1]: pictures for name, pictures in cards if not name and _may_be_a_giant(pictures[-1])}
    everything, unnamed = [picture for _, pictures in cards for picture in pictures], list[Unnamed]()
    for source in dict.fromkeys(picture.source for picture in latest):
        unsaid = [picture for picture in latest if picture.source == source]
        beside = [names.get(picture.id) for picture in everything if picture.source == source]
        elsewhere = {names.get(p.id) for p in everything if not p.flaw and len(beside) < len(GIANTS)}
        odds = [_odds(p, beside, elsewhere, {*map(names.get, _lookalikes(p, everything))}) for p in unsaid]
        for picture, chances in zip(unsaid, _matched(tuple(odds)), strict=True):
            if chances.max() > _SURE and (len(beside) > A_FEW or picture.alike):
                names |= {same.id: _NAMES[chances.argmax()] for same in latest[picture]}
            else:
                ranked = np.argsort(-chances.round(6), kind="stable")
                unnamed.append(Unnamed(picture, {_NAMES[n]: float(chances[n]) for n in ranked}))
    shown_again = {key for asked in unnamed if not asked.picture.flaw for key in asked.picture.alike}

    def is_worth_asking(asked: Unnamed) -> bool:
        """Leaves out a flawed or repeated picture that can only be of cards that are known already."""
        may_be_known = asked.picture.flaw or _lookalikes(asked.picture, everything)
        return asked.picture.id not in shown_again and not (may_be_known and {*asked.options} <= {*names.values()})

    return names, sorted(filter(is_worth_asking, unnamed), key=_place_in_the_queue)


def _may_be_a_giant(picture: Pictured) -> bool:
    return picture.said is None or picture.said in GIANTS


def _lookalikes(picture: Pictured, everything: Sequence[Pictured]) -> list[str]:
    return [other.id for other in everything if other.id in picture.alike or picture.id in other.alike]


def _place_in_the_queue(asked: Unnamed) -> tuple[bool, float]:
    """Asks first where the colour is least sure, since the last five follow from their colours. Flawed ones wait."""
    likeliest, colors = GIANTS[next(iter(asked.chances))].colors, asked.picture.colors or (0,) * len(GIANT_COLORS)
    return bool(asked.picture.flaw), colors[GIANT_COLORS.index(likeliest)]


def _odds(
    picture: Pictured, beside: Collection[str | None], elsewhere: Collection[str | None], like: set[str | None]
) -> tuple[float, ...]:
    colors = np.exp(picture.colors or (0,) * len(GIANT_COLORS)) + _ANY_COLOR
    like = like | {twin_of(name) for name in like if name}
    free = [_SAME_PICTURE if name in like else _SHOWN_BEFORE if name in elsewhere else 1 for name in GIANTS]
    return tuple(colors[_COLORS] * free * [name not in beside for name in GIANTS])


@lru_cache(maxsize=64)
def _matched(of_each_card: tuple[tuple[float, ...], ...]) -> Floats:
    """Gives the chance that each card is each Giant, given that no two cards are the same Giant."""

    def taking(rows: Sequence[Floats]) -> list[Floats]:
        """Gives, for each card, the odds that the cards before it are each possible set of Giants."""
        sets = [np.asarray(_SETS == 0, float)]
        for row in rows:
            sets.append(sets[-1] * _NO_GIANT)
            for giant in np.flatnonzero(row):
                sets[-1][_WITHOUT[giant] | 1 << giant] += sets[-2][_WITHOUT[giant]] * row[giant]
        return sets

    odds = np.array(of_each_card)
    before, chances = taking(list(odds)), np.zeros(odds.shape)
    after = np.ones(len(_SETS))  # the odds of the later cards, once a set is taken
    for index in reversed(range(len(odds))):
        later, after = after, after * _NO_GIANT
        for giant in np.flatnonzero(odds[index]):
            onward = odds[index, giant] * later[_WITHOUT[giant] | 1 << giant]
            chances[index, giant] = before[index][_WITHOUT[giant]] @ onward
            after[_WITHOUT[giant]] += onward
    return np.asarray(chances / before[-1].sum())
