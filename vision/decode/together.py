"""Weighs a round's tableaux together: each card exists once, and all players hold equally many, 9 or more.

People misplay, so neither fact is certain, and a reading that is sure enough stands against both.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from scoring.board import Board
from scoring.cards import DECK
from scoring.checks import MIN_CARDS
from scoring.spaces import GRID_SPACES, SPACES
from vision.arrays import Floats
from vision.decode.faces import CONTENTS
from vision.decode.weights import Weights

STACK_COUNTS = len(GRID_SPACES) + 1
_CARD_COUNTS = np.arange(len(SPACES) + len(GRID_SPACES) + STACK_COUNTS)
_PRINTED = slice(len(DECK))
_PASSES = 4
_NEGLIGIBLE = 1e-3
#: Two tableaux that surely share this many cards are one tableau, or not of one round.
_UNRELATED, _SURE = 2, 0.9


@dataclass(frozen=True)
class Holding:
    """What one tableau's own photo says: its `contents`, which spaces are `occupied`, and its number of `stacks`.

    After the spaces, `occupied` lists the chances of a lower card on spaces that are not read as faceup.
    """

    contents: Floats
    occupied: Floats
    stacks: Floats

    @cached_property
    def counts(self) -> Floats:
        """The chance of each number of cards in all."""
        return np.asarray(np.convolve(_sum_of(self.occupied), self.stacks))

    @property
    def may_be_too_few(self) -> bool:
        return bool(self.counts[:MIN_CARDS].sum() > _NEGLIGIBLE)

    @classmethod
    def of(cls, board: Board) -> "Holding":
        contents = np.array([np.equal(CONTENTS, board[space]) for space in SPACES], np.float64)
        # A board that is still being entered says nothing of the count.
        stacks = np.eye(STACK_COUNTS)[len(board.validated)] * (board.card_count >= MIN_CARDS)
        return cls(contents, 1 - contents[:, -1], stacks)


@dataclass(frozen=True)
class Leaning:
    """How much likelier the others make each content of each space, and each number of stacks."""

    contents: Floats = field(default_factory=lambda: np.ones((len(SPACES), len(CONTENTS))))
    stacks: Floats = field(default_factory=lambda: np.ones(STACK_COUNTS))


def leanings(holdings: Sequence[Holding], weights: Weights, equal_counts: bool) -> list[Leaning]:
    found = [Leaning() for _ in holdings]
    for leaning, free in zip(found, _free_cards(holdings, weights), strict=True):
        leaning.contents[:, _PRINTED] = free
    apart = np.abs(_CARD_COUNTS[:, None] - _CARD_COUNTS)
    misplays = np.exp(np.select([apart == 0, apart == 1], [0, weights.card_more_or_less], weights.cards_more_or_less))
    said = [misplays[:, : len(holding.counts)] @ holding.counts + 1e-30 for holding in holdings]
    legal = np.exp(weights.against_the_rules * (_CARD_COUNTS < MIN_CARDS))
    for index, (holding, leaning) in enumerate(zip(holdings, found, strict=True)):
        others = [odds / odds.max() for odds in said[:index] + said[index + 1 :]]
        counts = (legal * (misplays @ np.prod(others, 0)) if others and equal_counts else legal)[: len(holding.counts)]
        leaning.stacks[:] = np.correlate(counts, _sum_of(holding.occupied))
        # Row n is as if nothing were known of space n.
        rest = _sum_of(np.where(np.eye(len(SPACES), len(holding.occupied)), 0, holding.occupied))[:, :-1]
        given_the_rest = np.correlate(counts, holding.stacks + 1e-30)
        leaning.contents[:, -1] = rest @ given_the_rest[:-1] / (rest @ given_the_rest[1:])
    return found


def _sum_of(chances: Floats) -> Floats:
    """Gives the chances that none, one, two and so on of some independent events happen, along the last axis."""
    sums = np.zeros((*chances.shape[:-1], chances.shape[-1] + 1))
    sums[..., 0] = 1
    for chance in np.moveaxis(chances, -1, 0)[..., None]:
        sums[..., 1:], sums[..., :1] = (
            sums[..., 1:] * (1 - chance) + sums[..., :-1] * chance,
            sums[..., :1] * (1 - chance),
        )
    return sums


def _free_cards(holdings: Sequence[Holding], weights: Weights) -> Floats:
    """Gives how free the others leave each card for each tableau, by belief propagation."""
    contents = np.array([holding.contents for holding in holdings])
    sure = (contents[:, :, _PRINTED].sum(1) > _SURE).astype(int)
    related = (sure @ sure.T < _UNRELATED) & ~np.eye(len(holdings), dtype=bool)
    # The axes are the tableau told, the one that tells, and the content.
    told = np.ones((len(holdings), len(holdings), len(CONTENTS)))
    for _ in range(_PASSES):
        chances = contents[:, None] * (told.prod(1, keepdims=True) / told)[:, :, None]
        held = (chances / chances.sum(3, keepdims=True)).sum(2).swapaxes(0, 1)[..., _PRINTED].clip(0, 1)
        told[..., _PRINTED] = 1 - (1 - np.exp(weights.card_twice)) * held * related[..., None]
    return np.asarray(told.prod(1)[:, _PRINTED])
