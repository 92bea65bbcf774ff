"""Fits a grid to the cards round one numbered card. Lengths are in card widths.

Every way to lay a grid out is tried at once: each way up, each spacing, and with an empty line closed up or not.
Each takes the card that it explains best, learns from it where its other spaces lie, and goes on until no card fits.
The way that explains the cards best wins. So the numbers decide, and how a card is turned is only a hint.
"""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from vision.arrays import Floats
from vision.decode.lattice import STEPS, USUAL_PITCH, Lattice, closed_up
from vision.decode.weights import Weights


class _Spacing(NamedTuple):
    pitch: Floats
    spread: float
    log_odds: float


_SPACINGS = (
    _Spacing(USUAL_PITCH, 0.13, 0),
    _Spacing(np.array([1.02, 1.15]), 0.12, -2),
    _Spacing(np.array([1.75, 2.15]), 0.3, -2),
)
#: The lines of one direction that may be closed up, with their log-odds. A last line leaves no gap to close.
_CLOSED = {(): 0, (0,): -2.5, (1,): -2.5}
#: Standard deviations: of a card from its place, of a whole line, of the grid's slant, and of a Giant's distance.
_CARD, _LINE, _SLANT, _GIANT = 0.14, 0.05, 0.09, 0.2
#: The degrees of freedom of a card's distance from its place. They are few, as now and then a card lies far off.
_TAIL = 5
#: A card with no number is not tried on a place that is more than so many standard deviations away.
_FURTHEST = 4
#: A card that ends further than this from its place is not on it.
_ON_ITS_PLACE = 0.7
#: The log-odds of a numbered card that lies upside down.
_UPSIDE_DOWN = -1
#: A way that has fallen this far behind the best, in log-odds, is given up.
_HOPELESS = 14
#: A card that suits a space less than this is not tried there.
_UNSUITED = 0.02
#: Cards within about this distance show how the rows run.
_NEARBY = 2.5


class _Way(NamedTuple):
    """One way to lay a grid out. For each axis, it has where each space is expected, and the covariances of that."""

    expected: Floats
    covariances: Floats
    has_room: Floats
    log_odds: float


def _way(spacing: _Spacing, columns: tuple[int, ...], rows: tuple[int, ...]) -> _Way:
    steps = closed_up(columns, rows).T
    covariances = [
        spacing.spread**2 * np.outer(along, along)
        + _SLANT**2 * np.outer(across, across)
        + _LINE**2 * np.equal.outer(along, along)
        + _GIANT**2 * np.diag(along == -1)
        + 100  # the grid may lie anywhere
        for along, across in (steps, steps[::-1])
    ]
    has_room = ~np.isin(STEPS[:, 0], columns) & ~np.isin(STEPS[:, 1], rows)
    log_odds = spacing.log_odds + _CLOSED[columns] + _CLOSED[rows]
    return _Way(steps * spacing.pitch[:, None], np.array(covariances), has_room, log_odds)


_WAYS = [_way(*choice) for choice in product(_SPACINGS, _CLOSED, _CLOSED)]
_QUARTER_TURNS = np.repeat([1, 1j, -1, -1j], len(_WAYS))
_EXPECTED, _COVARIANCES, _HAS_ROOM, _LOG_ODDS = (np.array(part * 4) for part in zip(*_WAYS, strict=True))


@dataclass(frozen=True)
class Cards:
    """A row for each card on the table. `suits` is how well it would pass for the card on each space."""

    centers: Floats
    headings: Floats
    suits: Floats
    numbered: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    """`gains` has, for each card that the grid takes, the log-odds of that against its being a stray."""

    lattice: Lattice
    gains: dict[int, float]
    #: Whether each space has room, and took no card.
    is_free: Floats


def fit_grid(cards: Cards, anchor: int, weights: Weights) -> Fit:
    """The `anchor` is a numbered card."""
    headings = _row_direction(cards, anchor) * _QUARTER_TURNS
    card, space = np.nonzero(cards.suits > _UNSUITED)  # the pairs that are tried
    offsets = (cards.centers[card] - cards.centers[anchor]) / headings[:, None]
    seen = np.stack([offsets.real, offsets.imag], 1)
    turns = cards.headings[card] / headings[:, None]
    at_best = weights.in_place + np.log(cards.suits[card, space]) + weights.sideways * turns.imag**2
    at_best += _UPSIDE_DOWN * cards.numbered[card] * np.minimum(turns.real, 0) ** 2
    at_best[~_HAS_ROOM[:, space]] = -np.inf

    ways = np.flatnonzero(_HAS_ROOM[:, cards.suits[anchor].argmax()])
    expected, covariances, at_best = _EXPECTED[ways], _COVARIANCES[ways], at_best[ways]
    gains = np.where((card == anchor) & (space == cards.suits[anchor].argmax()), at_best, -np.inf)
    taken = np.zeros_like(gains)
    while (grows := np.flatnonzero(gains.max(1) > 0)).size:
        pair = gains[grows].argmax(1)
        taken[grows, pair] = gains[grows, pair]
        at_best[grows] -= np.where((card == card[pair, None]) | (space == space[pair, None]), np.inf, 0)
        expected[grows], covariances[grows] = _having_seen(
            expected[grows], covariances[grows], space[pair], seen[ways[grows], :, pair], cards.numbered[card[pair]]
        )
        scores = _LOG_ODDS[ways] + taken.sum(1)
        kept = scores > scores.max() - _HOPELESS
        ways, expected, covariances, at_best, taken = (a[kept] for a in (ways, expected, covariances, at_best, taken))
        variances = covariances[:, :, space, space] + _CARD**2
        squared = ((seen[ways] - expected[:, :, space]) ** 2 / variances).sum(1)
        gains = at_best - np.log(variances / _CARD**2).sum(1) / 2 - (_TAIL / 2 + 1) * np.log1p(squared / _TAIL)
        gains[(squared > _FURTHEST**2) & (cards.numbered[card] < 0.5)] = -np.inf

    best = int(np.argmax(_LOG_ODDS[ways] + taken.sum(1)))
    heading = complex(headings[ways[best]])
    places = cards.centers[anchor] + (1, 1j) @ expected[best] * heading
    has_room = _HAS_ROOM[ways[best]]
    pairs = np.flatnonzero((taken[best] > 0) & (np.abs(cards.centers[card] - places[space]) < _ON_ITS_PLACE))
    return Fit(
        Lattice(places, heading, tuple(has_room.astype(float).tolist())),
        dict(zip(card[pairs].tolist(), taken[best, pairs].tolist(), strict=True)),
        has_room & ~np.isin(range(len(STEPS)), space[pairs]),
    )


def _row_direction(cards: Cards, anchor: int) -> complex:
    """Gives the way that the rows run, up to a quarter turn. The fourth power of a heading drops such turns."""
    is_a_card = cards.suits.max(1).clip(0, 1)
    nearness = is_a_card * np.exp(-np.square(np.abs(cards.centers - cards.centers[anchor]) / _NEARBY))
    powers = cards.headings**4
    agreement = 1 + np.cos(np.angle(powers) - np.angle(nearness @ powers))
    return complex(np.exp(1j * np.angle((nearness * agreement) @ powers) / 4))


def _having_seen(
    expected: Floats, covariances: Floats, spaces: Floats, seen: Floats, numbered: Floats
) -> tuple[Floats, Floats]:
    """Updates each way once it has seen a card on one of its spaces. This is a step of a Kalman filter."""
    ways = np.arange(len(spaces))
    shared, miss = covariances[ways, :, spaces], seen - expected[ways, :, spaces]
    variance = shared[ways, :, spaces]
    # A card with no number may have taken the wrong place. So the further off it lies, the less it pulls the grid.
    doubt = np.maximum(1, (1 - numbered[:, None]) * miss**2 / (variance + _CARD**2))
    pull = shared / (variance + doubt * _CARD**2)[..., None]
    return expected + pull * miss[..., None], covariances - pull[..., None] * shared[:, :, None]
