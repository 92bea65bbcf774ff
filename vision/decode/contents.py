"""Weighs what lies on each space. A card lies on one space at most, and each Giant exists once."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scoring.cards import CARDS, DECK
from scoring.spaces import EMPTY, LEFT_SPACES, SPACES, TOP_SPACES
from vision.arrays import Floats
from vision.decode.faces import ALLOWED, CONTENTS, Faces
from vision.decode.geometry import Geometry
from vision.decode.lattice import Lattice, place_odds
from vision.decode.weights import Weights
from vision.decoded import Answers

#: A card whose middle is this near to a space's, in card widths, lies in it.
IN_THE_SPACE = 0.4
_MATCHING_ROUNDS = 4
_SHOWN_ELSEWHERE = 0.5
#: Where no card shows, none is put on the board while the space has this chance of being empty.
_NOT_GUESSED = 0.02
_EMPTY = CONTENTS.index(EMPTY)
#: The odds of each content on each space, for a card of which nothing shows. One in six in the grid is facedown.
_UNSEEN = ALLOWED / ALLOWED[:, : len(DECK)].sum(1, keepdims=True)
_UNSEEN[:, len(DECK) :] = (0.2, 1)
_SIDES = [np.flatnonzero(np.isin(SPACES, side)) for side in (TOP_SPACES, LEFT_SPACES)]
#: These tables say whether no Giant shows twice among a side's three spaces. Each holds one of 7, or nothing.
_DIFFER = 1 - np.diag([1] * 7 + [0])
_DISTINCT = _DIFFER[:, :, None] * _DIFFER[:, None] * _DIFFER


@dataclass(frozen=True)
class Contents:
    """`chances` is spaces × `CONTENTS`, and `lies_on` is cards × spaces.

    `wanted` is this tableau's odds on each card.
    """

    chances: Floats
    lies_on: Floats
    wanted: Floats


def weigh_contents(
    geometry: Geometry,
    faces: Faces,
    lattices: Sequence[Lattice],
    weights: Weights,
    answers: Sequence[Answers],
    unclaimed: Floats | float = 1,
    leaning: Floats | float = 1,
    undetected: Floats | None = None,
) -> list[Contents]:
    """Weighs all the tableaux of a photo together, since they may lie close enough to contend for a card.

    Other tableaux can also act through factors: `unclaimed` by card, and `leaning` by space and content. `undetected`
    is each space's log-odds of a card that has no outline.
    """
    allowed = np.vstack([_allowed(said) * leaning for said in answers])
    unseen = allowed * np.tile(_UNSEEN, (len(lattices), 1))
    unseen[:, :_EMPTY] *= np.exp(weights.undetected if undetected is None else undetected[:, None])
    poses = np.hstack([place_odds(geometry, lattice, weights) for lattice in lattices]) * np.reshape(unclaimed, (-1, 1))
    # A card right in a space that a player calls empty is a stray, unless they name it elsewhere.
    cleared = np.concatenate([lattice.places for lattice in lattices])[allowed[:, :_EMPTY].sum(1) == 0]
    strays = (np.abs(geometry.centers[:, None] - cleared) < IN_THE_SPACE).any(1)
    poses[strays] *= allowed[:, _EMPTY] == 0
    # If a player has named a space's card, the card that lies there is that one, however it was read.
    named = np.exp(weights.misread) * faces.is_card[:, None] * (allowed[:, _EMPTY] == 0)
    odds = poses * (faces.contents @ allowed.T + named) / unseen.sum(1)
    free = np.ones_like(odds)
    for _ in range(_MATCHING_ROUNDS):  # belief propagation: how free each card is for each space
        wanted = odds / (1 + _others(odds * free, 0))
        free = 1 / (1 + _others(wanted, 1))
    chances = (poses * free).T @ faces.contents * allowed + unseen
    chances /= chances.sum(1, keepdims=True)
    belongs = np.where(allowed[:, _EMPTY] > 0, np.concatenate([lattice.belongs for lattice in lattices]), 1)
    chances *= belongs[:, None]
    chances[:, _EMPTY] += 1 - belongs
    lies_on = odds * free / (1 + (odds * free).sum(0))
    return [
        Contents(_each_giant_once(chances[spaces]), lies_on[:, spaces], wanted[:, spaces].sum(1))
        for spaces in np.split(np.arange(len(chances)), len(lattices))
    ]


def _others(values: Floats, axis: int) -> Floats:
    return np.asarray(np.maximum(values.sum(axis, keepdims=True) - values, 0))


def _allowed(answers: Answers) -> Floats:
    allowed = ALLOWED.copy()
    for space, validated in answers.validated.items():
        allowed[SPACES.index(space), len(CARDS) :] *= not validated
    for content in DECK.keys() & answers.contents.values():
        allowed[:, CONTENTS.index(content)] = 0
    for space, content in answers.contents.items():
        allowed[SPACES.index(space)] = np.equal(CONTENTS, content)
    return allowed


def _each_giant_once(chances: Floats) -> Floats:
    for side in _SIDES:
        cells = np.ix_(side, np.flatnonzero(ALLOWED[side[0]]))
        first, second, third = chances[cells]
        joint = first[:, None, None] * second[:, None] * third * _DISTINCT
        chances[cells] = np.array([joint.sum((1, 2)), joint.sum((0, 2)), joint.sum((0, 1))]) / joint.sum()
    return chances


def likeliest(
    chances: Mapping[str, Mapping[str, float]], outlined: Collection[str], elsewhere: Collection[str]
) -> dict[str, str]:
    """Picks the likeliest board with no card twice. The surest space picks first.

    The `outlined` spaces show a card. A card that also shows `elsewhere` gives way to one that is nearly as likely.
    """
    chosen: dict[str, str] = {}
    # The chances are rounded, or their last digits would decide which twin gets which name.
    for space in sorted(SPACES, key=lambda space: -round(max(chances[space].values()), 1)):
        free = {
            content: chance * (_SHOWN_ELSEWHERE if content in DECK and content in elsewhere else 1)
            for content, chance in chances[space].items()
            if content != EMPTY and (content not in DECK or content not in chosen.values())
        }
        # Whether a card lies there comes first, as its chance may be spread over many ids.
        is_empty = chances[space][EMPTY] > (0.5 if space in outlined else _NOT_GUESSED)
        chosen[space] = EMPTY if is_empty else max(free, key=lambda content: np.float32(free[content]))
    return chosen
