"""Weighs which faceup cards are validated.

All ways to validate them are weighed together, under each habit of stacking.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from scoring.board import Board
from scoring.checks import facedown_needs_validated
from vision.arrays import Floats, sigmoid
from vision.decode.sighting import Sighting
from vision.decode.weights import Weights
from vision.evidence import Beneath
from vision.rectify import CARD_HEIGHT

#: Two lower cards cannot lie nearer to each other than this, in card widths, and both be seen.
_SAME_PLACE, _SAME_PLACE_BLUR = 0.38, 0.02
#: A stack is put on the board if the picture gives it these odds at least, or else if it is this likely.
_FAINTEST_SIGN, _KNOWN = 1.5, 0.9
#: If one way to validate the cards has this chance, all its stacks are put on the board.
_LIKELY_WHOLE = 0.5
#: From about this logit on, a fanned card is in sight, whoever it belongs to.
_FANNED_IN_SIGHT = 2
#: When two cards claim one lower card, the weaker claim loses its log-odds this many times over.
_TWICE_SEEN = 1.5
#: This stands in for a card that a player named and the photo does not show.
_NOT_SEEN = Beneath(0, 0, (0, 0))


@cache
def _ways(count: int) -> Floats:
    return np.array(list(product((0.0, 1.0), repeat=count))).reshape(2**count, count)


@dataclass(frozen=True)
class Claims:
    """What shows beneath one board's faceup cards. `apart` is the distance between each two of their lower cards."""

    board: Board
    spaces: tuple[str, ...]
    logits: Floats
    fanned: Floats
    apart: Floats

    @classmethod
    def of(cls, sighting: Sighting, board: Board, cards: Mapping[str, int], beneath: Mapping[str, Beneath]) -> "Claims":
        """For each space, `cards` says which card of the sighting lies there, and `beneath` what was seen under it."""
        spaces, geometry = tuple(board.faceup), sighting.geometry
        seen, rows = [beneath.get(space, _NOT_SEEN) for space in spaces], [cards.get(space, 0) for space in spaces]
        headings = geometry.headings[rows]
        lower = geometry.centers[rows] + np.array([complex(*lower_card.offset_xy) for lower_card in seen]) * headings
        between = (lower - lower[:, None]) * headings.conj()
        apart = np.hypot(between.real, between.imag / CARD_HEIGHT)
        placed = np.array([space in cards and space in beneath for space in spaces], bool)
        apart[~np.triu(placed & placed[:, None], 1)] = np.inf
        logits, fanned = np.array([(lower_card.logit, lower_card.fanned) for lower_card in seen]).reshape(-1, 2).T
        return cls(board, spaces, logits, fanned, apart)


@dataclass(frozen=True)
class Stacks:
    """`ways` lists each way to validate the faceup cards, with its chance under each habit in `chances`.

    The last habit is to square every stack up.
    """

    ways: Floats
    chances: Floats
    #: Whether each card's own picture speaks for a stack at all.
    shows: Floats

    @property
    def validated(self) -> Floats:
        return np.asarray(self.chances.sum(1) @ self.ways)

    def likeliest(self) -> Floats:
        """Leaves out the stacks that only the rules suggest: a guess would mostly have to be taken back."""
        if (chances := self.chances.sum(1)).max() > _LIKELY_WHOLE and self.ways[chances.argmax()].any():
            return np.asarray(self.ways[chances.argmax()] > 0)
        if self.chances[:, -1].sum() > 0.5:
            return np.asarray(self.validated > _KNOWN)
        return np.asarray(
            (self.ways[self.chances[:, :-1].sum(1).argmax()] > 0) & (self.shows | (self.validated > _KNOWN))
        )


def weigh_stacks(
    claims: Claims, weights: Weights, answers: Mapping[str, bool], leaning: Floats | None = None
) -> Stacks:
    """`leaning` is how much likelier the other players' cards make each number of stacks."""
    off, hidden = np.exp([weights.out_of_habit, weights.hidden_by_chance])
    # Each habit's shares of lower cards that are fanned out, dropped on, and hidden.
    habits = np.array([(1, off, hidden), (off, 1, hidden), (0.5, 0.5, hidden), (0.1, 0.5, 0.4), (0, 0, 1)])
    habit_odds = np.array([0, weights.drops, weights.mixes, weights.squares_some, weights.squares_all])
    seen = np.exp(-np.logaddexp(-weights.stack_trust * claims.logits, weights.false_stack))
    fanned = seen * sigmoid(claims.fanned) * np.exp(weights.fanned_shows)
    fanned += np.exp(weights.sliver_may_be_mine) * sigmoid(claims.fanned - _FANNED_IN_SIGHT)
    dropped = seen * sigmoid(-claims.fanned) * np.exp(weights.dropped_shows)
    habits /= habits.sum(1, keepdims=True)
    odds = habits @ np.array([fanned, dropped, np.ones_like(fanned)])

    ways = _ways(len(claims.spaces))
    for index, space in enumerate(claims.spaces):
        if space in answers:
            ways = ways[ways[:, index] == answers[space]]
    scores = ways @ np.log(odds).T + habit_odds
    scores[:, :-1] += _contention(claims, np.log(odds[2]), ways, weights)[:, None]
    # An odd border or sleeve makes every card seem stacked, so the photo then says as little as of squared stacks.
    odd_rim = weights.odd_rim + np.logaddexp.reduce(habit_odds)  # whatever the habit
    scores[:, -1] = np.logaddexp(scores[:, -1], odd_rim + np.log(dropped).sum())
    scores += _legal_play(claims.board, ways, weights)[:, None]
    if leaning is not None:
        scores += np.log(leaning)[ways.sum(1).astype(int), None]
    chances = np.exp(scores - scores.max())
    return Stacks(ways, chances / chances.sum(), odds[:2].max(0) > _FAINTEST_SIGN)


def _contention(claims: Claims, log_odds: Floats, ways: Floats, weights: Weights) -> Floats:
    """A lower card lies under just one card, so it counts once even if two cards see it."""
    weaker = np.maximum(np.minimum(log_odds, log_odds[:, None]), 0)
    same = sigmoid((_SAME_PLACE - claims.apart) / _SAME_PLACE_BLUR)
    facing = np.exp(-np.square(claims.apart / weights.facing_reach))
    both = same * (weights.same_place - _TWICE_SEEN * weaker) + (1 - same) * facing * weights.facing_both
    return np.asarray((ways @ both * ways).sum(1))


def _legal_play(board: Board, ways: Floats, weights: Weights) -> Floats:
    counts = ways.sum(1)
    none = weights.no_stack + weights.against_the_rules * facedown_needs_validated(board)
    each = weights.each_stack + weights.each_stack_by_facedown * len(board.facedown)
    return np.asarray(counts * each + (counts == 0) * none)
