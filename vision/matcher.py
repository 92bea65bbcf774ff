"""Recognises a card by the pictures that the players have given of their own. Like a network, it gives evidence."""

import hashlib
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import cv2
import numpy as np

from scoring.cards import DECK, GIANTS, twin_of
from vision.arrays import Pixels
from vision.evidence import DIGITS, Likeness
from vision.likeness import View, aligned, correlation, hue_correlation, log_odds, placings
from vision.load import load_photo

#: From these log-odds on, a picture is not that card's.
RULED_OUT = -6
#: A picture must correlate this well to be aligned, and then this well to count as alike.
_WORTH_ALIGNING, _ALIKE = 0.45, 0.6
#: While Giants are missing, a fair likeness may be one of those. So picture and hues must correlate this well.
_ALIKE_IF_SOME_MISSING, _SAME_HUES = 0.68, 0.85
#: A picture whose correlation is so near to the best one's may be the same picture.
_RIVAL, _MOST_RIVALS = 0.22, 4
#: At least this share of a card must show.
_LEAST_SEEN = 0.35
#: Against a card of another colour, each such step in hue counts 1 in log-odds, up to the limit.
_HUE_STEP, _MOST_FOR_HUE = 0.005, 6
#: When one of a card's pictures is chosen, its clarity counts this much beside its correlation.
_FOR_CLARITY = 0.3
#: The log-odds of a twin that has no picture, and may share the one that fits. They raise a question.
_TWIN_NOT_SEEN = -1.5
#: The mask of a picture's hidden parts has this many cells across and down.
_MASK_WH = (20, 28)


@dataclass(frozen=True)
class CardPicture:
    """`name` is its card's id, or its own while it has none. `hidden` is from `hidden_cells`.

    It `is_confirmed` once players have given that name to two pictures that are alike.
    """

    id: str
    name: str
    jpeg: bytes = field(repr=False)
    hidden: bytes = b""
    clarity: float = 1
    is_confirmed: bool = False


@dataclass(frozen=True)
class Matcher:
    pictures: tuple[CardPicture, ...] = ()

    def of(self, names: Iterable[str]) -> list[CardPicture]:
        return [picture for name in names for picture in self.pictures if picture.name == name]

    def without(self, ids: Container[str]) -> "Matcher":
        return Matcher(tuple(picture for picture in self.pictures if picture.id not in ids))

    @cached_property
    def stamp(self) -> str:
        """A digest that changes whenever a Giant might be matched differently."""
        named = [picture.id + picture.name for picture in self.of(GIANTS)]
        return hashlib.sha256("".join(named).encode()).hexdigest()[:16] if named else ""

    @cached_property
    def twins_may_share(self) -> bool:
        """Whether twins may share a picture. That is assumed until most of the known pairs have shown otherwise."""
        pairs = [(self.of([giant]), self.of([twin])) for giant in GIANTS if giant < (twin := twin_of(giant) or giant)]
        shared = [_share_a_picture(first[0], second[0]) for first, second in pairs if first and second]
        return 2 * sum(shared) >= len(shared)

    def giants_like(self, view: View) -> tuple[Likeness, ...]:
        odds = self._among_giants(view)
        found = [Likeness(p.name, p.id, round(odds[p], DIGITS), p.is_confirmed) for p in odds]
        twins = [twin for picture in odds if (twin := twin_of(picture.name)) and not self.of([twin])]
        return (*found, *(Likeness(twin, "", _TWIN_NOT_SEEN) for twin in twins if self.twins_may_share))

    def pictures_like(self, view: View) -> tuple[list[str], bool]:
        """Gives the pictures of Giants, named or not, that may be of this card, and whether they all surely are."""
        odds = self._among_giants(view, [picture for picture in self.pictures if picture.name == picture.id])
        names = {picture.name for picture in odds}
        open_twins = [twin for name in names if (twin := twin_of(name)) in names or (twin and not self.of([twin]))]
        return [picture.id for picture in odds], names <= GIANTS.keys() and not (open_twins and self.twins_may_share)

    def shows(self, picture: CardPicture, giant: str | None) -> bool:
        """Says whether the other pictures say that this one is of that Giant."""
        return [like.giant for like in self.without([picture.id]).giants_like(_view(picture))] == [giant]

    def _among_giants(self, view: View, unnamed: Sequence[CardPicture] = ()) -> dict[CardPicture, float]:
        pictures = [*self.of(GIANTS), *unnamed]
        odds = compare(view, pictures, some_missing=len({picture.name for picture in pictures}) < len(GIANTS))
        return {picture: odds[picture] for picture in odds if odds[picture] > RULED_OUT}


def compare(view: View, pictures: Sequence[CardPicture], some_missing: bool = False) -> dict[CardPicture, float]:
    """Gives one picture of each card that the view may show, with its log-odds against the likeliest."""
    placed = dict(zip(pictures, placings(view, [*map(_view, pictures)]), strict=True)) if pictures else {}
    by_trust = sorted(placed, key=lambda picture: placed[picture].correlation + _FOR_CLARITY * picture.clarity)
    ranked = sorted({picture.name: picture for picture in by_trust}.values(), key=lambda p: -placed[p].correlation)
    floor = max(_WORTH_ALIGNING, placed[ranked[0]].correlation - _RIVAL) if ranked else 0
    likeliest = [picture for picture in ranked[:_MOST_RIVALS] if placed[picture].correlation > floor]
    compared = [p for p in _with_twins(likeliest, ranked) if placed[p].correlation > _WORTH_ALIGNING]
    seen = {picture: aligned(view, _view(picture), placed[picture]) for picture in compared}
    alike = {p: correlation(seen[p], _view(p)) for p in seen if seen[p].seen.mean() > _LEAST_SEEN}
    if some_missing:
        of_its_hues = [picture for picture in alike if hue_correlation(seen[picture], _view(picture)) > _SAME_HUES]
        alike = {picture: alike[picture] for picture in _with_twins(of_its_hues, [*alike])}
    best = max(alike, key=alike.__getitem__, default=None)
    if best is None or alike[best] < (_ALIKE_IF_SOME_MISSING if some_missing else _ALIKE):
        return {}
    odds = {best: 0.0}
    for rival in (picture for picture in alike if picture != best and alike[picture] > alike[best] - _RIVAL):
        odds[rival] = -log_odds(seen[best], _view(best), _view(rival), min(best.clarity, rival.clarity))
        if not {best.name, rival.name} <= DECK.keys() or DECK[rival.name].colors != DECK[best.name].colors:
            to_best, to_rival = (np.abs(seen[p].hues - _view(p).inside.hues).mean() for p in (best, rival))
            odds[rival] += float(np.clip((to_best - to_rival) / _HUE_STEP, -_MOST_FOR_HUE, _MOST_FOR_HUE))
    too_hidden = [picture for picture in _with_twins([best], compared) if seen[picture].seen.mean() <= _LEAST_SEEN]
    odds |= dict.fromkeys(too_hidden, _TWIN_NOT_SEEN)
    return {picture: odds[picture] - max(odds.values()) for picture in odds}


def _with_twins(chosen: Sequence[CardPicture], among: Sequence[CardPicture]) -> list[CardPicture]:
    """Only the place where twins differ may tell them apart. If a rough test dropped one, the other would win."""
    names = {name for picture in chosen for name in (picture.name, twin_of(picture.name))}
    return [picture for picture in among if picture.name in names]


def hidden_cells(face: Pixels) -> bytes:
    """Packs the mask of a card whose fourth channel is nought where it may be hidden."""
    is_hidden = cv2.resize(face[..., 3], _MASK_WH, interpolation=cv2.INTER_AREA) < 255
    return np.packbits(is_hidden).tobytes() if is_hidden.any() else b""


@lru_cache(maxsize=5 * len(GIANTS))
def view_of(jpeg: bytes, hidden: bytes = b"") -> View:
    pixels = load_photo(jpeg, min_side=1)
    cells = np.unpackbits(np.frombuffer(hidden or bytes(1), np.uint8), count=_MASK_WH[0] * _MASK_WH[1])
    shown = cv2.resize(255 - 255 * cells.reshape(_MASK_WH[::-1]), pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    return View.of_picture(np.dstack([pixels, shown]))


def _view(picture: CardPicture) -> View:
    return view_of(picture.jpeg, picture.hidden)


@lru_cache(maxsize=len(GIANTS))
def _share_a_picture(first: CardPicture, second: CardPicture) -> bool:
    return bool(compare(_view(first), [second]))
