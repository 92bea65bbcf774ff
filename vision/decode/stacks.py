"""Which faceup cards are validated. All ways to validate them are weighed together, under each habit of stacking."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from scoring.board import Board
from scoring.checks import MIN_CARDS, facedown_needs_validated
from vision.arrays import Floats, sigmoid
from vision.decode.scene import Scene
from vision.decode.weights import Weights
from vision.evidence import Beneath
from vision.rectify import CARD_HEIGHT

#: Two lower cards cannot lie nearer to each other than this, in card widths, and both be seen.
_SAME_PLACE, _SAME_PLACE_BLUR = 0.38, 0.02
#: Beyond these logits, the lowest cards say no more about what a single card looks like.
_FLOOR_RANGE = (-8, 2)
#: A stack is put on the board if the picture gives it these odds at least, or else if it is this likely.
_FAINTEST_SIGN, _KNOWN = 1.5, 0.9
#: So is every stack of a way to validate the cards that has this chance.
_LIKELY_WHOLE = 0.5
#: From about this logit on, a fanned card is in sight, whoever it belongs to.
PLAINLY_FANNED = 3
_RIM_BLUR = 3
#: The weaker of two claims to one place loses its odds, and more: the surer both are, the less room for a second card.
_TWICE_SEEN = 1.5
#: For a card that a player named and the photo does not show.
_NOT_SEEN = Beneath(0, 0, 0, (0, 0))


@cache
def _ways(count: int) -> Floats:
    return np.array(list(product((0.0, 1.0), repeat=count))).reshape(2**count, count)


@dataclass(frozen=True)
class Claims:
    """What shows beneath one board's faceup cards. `apart` is how far each two put their lower cards."""

    board: Board
    spaces: tuple[str, ...]
    logits: Floats
    fanned: Floats
    wide_logits: Floats
    floor: float
    rim: float
    apart: Floats

    def contested(self, among: Floats) -> Floats:
        """Which of these cards claim the very lower card that another of them claims."""
        claiming = (self.logits > 0) & among
        pairs = (self.apart < _SAME_PLACE) & claiming & claiming[:, None]
        return np.asarray(pairs.any(0) | pairs.any(1))

    @classmethod
    def of(cls, scene: Scene, board: Board, cards: Mapping[str, int]) -> "Claims":
        """`cards` says which of the scene's lies on each space."""
        spaces = tuple(board.faceup)
        seen = [(scene.table.cards[cards[space]].beneath if space in cards else None) or _NOT_SEEN for space in spaces]
        rows = [cards.get(space, 0) for space in spaces]
        headings = scene.headings[rows]
        lower = scene.centers[rows] + np.array([complex(*beneath.offset_xy) for beneath in seen]) * headings
        between = (lower - lower[:, None]) * headings.conj()
        apart = np.triu(np.hypot(between.real, between.imag / CARD_HEIGHT), 1)
        shows = np.array([beneath is not _NOT_SEEN for beneath in seen], bool)
        apart[~np.triu(shows & shows[:, None], 1)] = np.inf
        logits, fanned, wide_logits = np.array([(b.logit, b.fanned, b.wide_logit) for b in seen]).reshape(-1, 3).T
        floor = float(np.sort(logits)[:2].clip(*_FLOOR_RANGE).sum() / 2)
        return cls(board, spaces, logits, fanned, wide_logits, floor, max((b.rim for b in seen), default=0), apart)


@dataclass(frozen=True)
class Stacks:
    """`ways` lists each way to validate the faceup cards, with its chance under each habit in `chances`.

    The last habit is to square every stack up. `unseen` is each card's chance of hiding its lower card, if it has one.
    """

    ways: Floats
    chances: Floats
    unseen: Floats
    #: Whether each card's own picture speaks for a stack at all.
    shows: Floats

    @property
    def validated(self) -> Floats:
        return np.asarray(self.chances.sum(1) @ self.ways)

    def any_hidden(self, among: Floats) -> float:
        """The chance that one of these cards at least lies on a card that cannot be seen."""
        return float(1 - (self.chances * np.exp(self.ways @ np.log(1 + 1e-12 - self.unseen * among).T)).sum())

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
    # The shipped stack finder never learnt coloured sleeves, so with those the lens speaks for it.
    sleeved = sigmoid((claims.rim - weights.sleeve_rim) / _RIM_BLUR)
    wide = (1 - sleeved) * claims.wide_logits + sleeved * weights.sleeved_trust * claims.logits
    fanned = weights.fanned_trust * claims.logits + weights.fanned_wide_trust * wide
    dropped = weights.dropped_trust * claims.logits + weights.dropped_wide_trust * wide
    fanned = np.exp(fanned + weights.fanned_floor_trust * claims.floor + weights.fanned_shows) * sigmoid(claims.fanned)
    fanned += np.exp(weights.sliver_may_be_mine) * sigmoid(claims.fanned - PLAINLY_FANNED)
    dropped = np.exp(dropped + weights.dropped_floor_trust * claims.floor + weights.dropped_shows) * sigmoid(
        -claims.fanned
    )
    habits /= habits.sum(1, keepdims=True)
    odds = habits @ np.array([fanned, dropped, np.ones_like(fanned)])

    ways = _ways(len(claims.spaces))
    for index, space in enumerate(claims.spaces):
        if space in answers:
            ways = ways[ways[:, index] == answers[space]]
    scores = ways @ np.log(odds).T + habit_odds + _legal_play(claims.board, ways, weights)[:, None]
    scores[:, :-1] += _contention(claims, np.log(odds[2]), ways, weights)[:, None]
    if leaning is not None:
        scores += np.log(leaning)[ways.sum(1).astype(int), None]
    chances = np.exp(scores - scores.max())
    return Stacks(ways, chances / chances.sum(), habits[:, 2:] / odds, odds[:2].max(0) > _FAINTEST_SIGN)


def _contention(claims: Claims, log_odds: Floats, ways: Floats, weights: Weights) -> Floats:
    """A lower card lies under one card only, so what two cards see of it counts once."""
    weaker = np.maximum(np.minimum(log_odds, log_odds[:, None]), 0)
    same = sigmoid((_SAME_PLACE - claims.apart) / _SAME_PLACE_BLUR)
    facing = np.exp(-np.square(claims.apart / weights.facing_reach))
    both = same * (weights.same_place - _TWICE_SEEN * weaker)
    both += (1 - same) * facing * (weights.facing_both + weights.facing_both_trust * weaker)
    both_see = np.maximum(np.minimum(claims.fanned, claims.fanned[:, None]), 0)
    neither = facing * (weights.facing_neither + weights.unowned_trust * both_see)
    return np.asarray((ways @ both * ways).sum(1) + ((1 - ways) @ neither * (1 - ways)).sum(1))


def _legal_play(board: Board, ways: Floats, weights: Weights) -> Floats:
    counts = ways.sum(1)
    forbidden = (len(board.contents) + counts < MIN_CARDS) | ((counts == 0) & facedown_needs_validated(board))
    return np.asarray(
        counts * (weights.each_stack + weights.each_stack_by_facedown * len(board.facedown))
        + weights.stacks_squared * np.square(counts - ways.shape[1] / 2)
        + weights.no_stack * (counts == 0)
        + weights.against_the_rules * forbidden
    )
