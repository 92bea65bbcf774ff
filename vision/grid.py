"""Gives each card its space. A faceup card's number is its space, so numbers anchor the grid."""

from dataclasses import dataclass

import numpy as np

from scoring.spaces import GRID_SPACES, POSITION, SPACES
from vision.arrays import Floats, area, project, rotation
from vision.errors import NoTableauError
from vision.occlusion import hidden_symbols, is_covered
from vision.plane import fit_plane, headings
from vision.read import SeenCard
from vision.rectify import CARD_HEIGHT, CARD_XY

#: Column and row steps, in card widths, and how far cards usually lie from their place.
_PITCH = np.array([1.2, 1.58])
_SCATTER = np.array([0.2, 0.24])
#: A card this many scatters from a place gains nothing by taking it.
_REACH = 3.6
#: A second place at most this many scatters further off is in question too.
_TOSS_UP = 2.2
_CELLS = np.array([POSITION[space][::-1] for space in SPACES], np.float64)
_DESIGN = np.column_stack([_CELLS, np.ones(len(SPACES))])
_MIN_ANCHORS, _MIN_CARDS = 2, 3
_MAX_UNKNOWN_FACES = 4
_NO_TABLEAU = "There is no Pixies tableau in this photo; take it from above, with all of one player's cards in view."


@dataclass(frozen=True)
class Grid:
    """`places_xy` outlines all 15 spaces in the photo. `offsets` are in scatters."""

    cards: dict[str, SeenCard]
    offsets: dict[str, float]
    places_xy: dict[str, Floats]
    #: Cards that lie on or near a space and did not get it, by that space: strays, or cards halfway between two.
    misfits: dict[str, SeenCard]
    strays: list[SeenCard]
    has_rival: bool
    hidden_symbols: dict[str, frozenset[str]]


@dataclass(frozen=True)
class _Fit:
    support: float
    taken: dict[int, int]  # space index to card index
    offsets: Floats  # cards × spaces
    places: Floats  # spaces × 4 × 2, on the table


def fit_grid(seen: list[SeenCard], size_wh: tuple[int, int]) -> Grid:
    anchors = [card for card in seen if _is_anchor(card)]
    if len(anchors) < _MIN_ANCHORS:
        raise NoTableauError(_NO_TABLEAU)
    # A patterned cloth yields many card-like shapes; on one, an unknown face means nothing.
    plain_table = sum(card.kind["other"] > 0.5 and card.confidence > 0.15 for card in seen) <= _MAX_UNKNOWN_FACES
    to_table = fit_plane(np.array([card.corners_xy for card in anchors]))
    seen = [card for card in seen if 0.5 < area(project(to_table, card.corners_xy)) / CARD_HEIGHT < 1.9]
    seen = [card for card in seen if not is_covered(card, anchors)]
    sure = [card for card in seen if card.kind["other"] < 0.5]
    if len(sure) < _MIN_CARDS:
        raise NoTableauError(_NO_TABLEAU)
    to_table = fit_plane(np.array([card.corners_xy for card in sure]))
    on_table = project(to_table, np.array([card.corners_xy for card in seen]))
    card_sized = [abs(area(outline) / CARD_HEIGHT - 1) < 0.12 for outline in on_table]
    suitability = np.array([_suitability(c, plain_table and sized) for c, sized in zip(seen, card_sized, strict=True)])
    # Of two tableaux in the frame, the photographer aimed at the more central one.
    off_center = np.linalg.norm([card.corners_xy.mean(0) / size_wh - 0.5 for card in seen], axis=1)
    worth = 1 - off_center
    fits: list[_Fit] = []
    for index, card in enumerate(seen):
        if _is_anchor(card) and not any(index in fit.taken.values() for fit in fits):
            fits.append(_grow(on_table, suitability, worth, index))
    best = max(fits, key=lambda fit: fit.support, default=None)
    if (
        best is None
        or len(best.taken) < _MIN_CARDS
        or sum(_is_anchor(seen[i]) for i in best.taken.values()) < _MIN_ANCHORS
    ):
        raise NoTableauError(_NO_TABLEAU)
    used = set(best.taken.values())
    left_over = [
        index for index, card in enumerate(seen) if index not in used and (card in sure or card.confidence > 0.85)
    ]
    misfits = {SPACES[best.offsets[i].argmin()]: seen[i] for i in left_over if best.offsets[i].min() < _REACH + 1}
    for space, index in best.taken.items():
        as_near = (best.offsets[index] < best.offsets[index, space] + _TOSS_UP) & (suitability[index] > 0.5)
        misfits.update({SPACES[other]: seen[index] for other in np.flatnonzero(as_near) if other not in best.taken})
    return Grid(
        cards={SPACES[space]: seen[index] for space, index in sorted(best.taken.items())},
        offsets={SPACES[space]: float(best.offsets[index, space]) for space, index in best.taken.items()},
        places_xy=dict(zip(SPACES, project(np.linalg.inv(to_table), best.places), strict=True)),
        misfits=misfits,
        hidden_symbols={SPACES[space]: hidden_symbols(seen[i], sure, size_wh) for space, i in best.taken.items()},
        strays=[seen[index] for index in left_over],
        has_rival=any(fit.support > 0.75 * best.support and len(used & set(fit.taken.values())) < 2 for fit in fits),
    )


def _is_anchor(card: SeenCard) -> bool:
    return bool(card.numbers.max() * card.kind["numbered"] > 0.8 and card.confidence > 0.2)


def _suitability(card: SeenCard, trust_shape: bool) -> Floats:
    """How well the card's face suits each space, from 0 to 1."""
    # Nobody has seen a real Giant here, so in a Giant's place an unknown face counts for something too.
    giant = card.kind["giant"] + 0.3 * card.kind["other"] * (card.confidence > (0.6 if trust_shape else 0.9))
    # No Giant lies in the grid: one that seems to is a card whose number is hard to see.
    grid = card.numbers * (card.kind["numbered"] + 0.15 * card.kind["giant"]) + card.kind["facedown"]
    return np.concatenate([grid, np.full(len(SPACES) - len(GRID_SPACES), giant)])


def _grow(on_table: Floats, suitability: Floats, worth: Floats, anchor: int) -> _Fit:
    """Starts a grid on one numbered card, then assigns cards and refits in turn."""
    turns = headings(on_table)
    near = np.linalg.norm((on_table - on_table[anchor]).mean(1), axis=1) < 3.5
    # Upside-down cards still show which way the rows run, and the majority shows which way is up.
    along = (turns * turns[anchor].conj()).real
    heading = (turns * np.sign(along))[near & (np.abs(along) > 0.8)].sum()
    has_number = np.ptp(suitability[:, :9], axis=1) > 0.5
    angle = float(np.angle(heading if along[near & has_number].sum() > -0.5 else -heading))
    centers = on_table.mean(1) @ rotation(-angle)
    home = int(suitability[anchor, :9].argmax())
    usual = np.vstack([np.diag(_PITCH), centers[anchor] - _CELLS[home] * _PITCH])
    lattice, stiffness = usual, np.diag([1.5, 1.5, 1e-6])
    for slack in (1.8, 1.3, 1):
        offsets = np.linalg.norm((centers[:, None] - _DESIGN @ lattice) / _SCATTER, axis=2)
        gains = _REACH**2 / 2 - (offsets / slack) ** 2 / 2 + 1.5 * np.log(suitability + 1e-9)
        taken = _assign(gains)
        # A card with no number could have taken the wrong place, so it pulls the lattice less.
        pull = np.where(has_number[list(taken.values())], 1, 0.5)[:, None]
        design, targets = _DESIGN[list(taken)] * pull, centers[list(taken.values())] * pull
        lattice = np.linalg.solve(design.T @ design + stiffness, design.T @ targets + stiffness @ usual)
    support = sum(gains[index, space] * worth[index] for space, index in taken.items())
    places = ((_DESIGN @ lattice)[:, None] + CARD_XY) @ rotation(angle)
    return _Fit(float(support), taken, offsets, places)


def _assign(gains: Floats) -> dict[int, int]:
    """Best pairs first. Places lie far enough apart that nothing cleverer is needed."""
    taken: dict[int, int] = {}
    for flat in np.argsort(-gains, axis=None)[: np.count_nonzero(gains > 0)]:
        index, space = divmod(int(flat), len(SPACES))
        if space not in taken and index not in taken.values():
            taken[space] = index
    return taken
