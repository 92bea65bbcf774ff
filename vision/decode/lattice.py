"""Groups cards into tableaux. A faceup card's number is its space, so numbers anchor each grid."""

from dataclasses import dataclass

import numpy as np

from scoring.spaces import GRID_SPACES, POSITION, SPACES
from vision.arrays import Floats
from vision.decode.faces import ALLOWED, Faces
from vision.decode.geometry import Geometry
from vision.decode.weights import Weights

#: The usual column and row steps of real tables, in card widths, and how firmly a grid keeps to them.
_PITCH, _STIFFNESS = np.array([1.2, 1.58]), np.diag([1.5, 1.5, 1e-6])
#: The steps of the tightest and the widest tables, and how far a card may lie off its row or column, in card widths.
_PITCHES, _IN_LINE = (0.75, 2.9), 0.5
#: A new grid may be far off, so its first rounds of fitting allow for so many times the usual scatter.
_SLACKS = (2.2, 1.5, 1.2)
#: An anchor's number is this sure. A tableau has so many of them, and so many cards.
_ANCHOR, _MIN_ANCHORS, _MIN_CARDS = 0.8, 2, 3
#: A finished tableau shows about this many cards at least.
WHOLE = 6
#: Cards within this many widths of an anchor, and turned less than this cosine, show how its rows run.
_NEARBY, _PARALLEL = 3.5, 0.8
#: A card with no number could have taken the wrong place, so it pulls the grid less.
_UNNUMBERED_PULL = 0.5
#: Nor should one card that lies this far off, in card widths, bend the grid towards itself.
_ASTRAY = 0.35
_DESIGN = np.array([(*POSITION[space][::-1], 1) for space in SPACES], np.float64)
_IS_GIANTS = np.array([space not in GRID_SPACES for space in SPACES])


@dataclass(frozen=True, eq=False)
class Lattice:
    """The middles of one tableau's 15 spaces, and its heading, as complex numbers on the table."""

    places: Floats
    heading: complex


def regular_lattice(space: int, center: complex, heading: complex, pitch: Floats = _PITCH) -> Lattice:
    """A grid with one of its spaces at `center`."""
    places = _DESIGN[:, :2] @ (pitch * (1, 1j) * heading)
    return Lattice(places - places[space] + center, heading)


def fitted_lattice(usual: Lattice, spaces: list[int], centers: Floats, pull: Floats) -> Lattice:
    """The grid nearest to some cards on their spaces, and to the `usual` one where they say too little."""
    design, (first, second, _, fourth) = _DESIGN[spaces] * pull[:, None], usual.places[:4]
    leaning = _STIFFNESS @ np.array([second - first, fourth - first, first])
    fitted = np.linalg.solve(design.T @ design + _STIFFNESS, design.T @ (centers * pull) + leaning)
    return Lattice(_DESIGN @ fitted, usual.heading)


def place_odds(geometry: Geometry, lattice: Lattice, weights: Weights, slack: float = 1) -> Floats:
    """Cards × spaces: how much likelier each card's pose is on that space than as a stray."""
    scatter = slack * np.where(_IS_GIANTS, weights.giant_scatter, weights.scatter)
    squared = np.abs((geometry.centers[:, None] - lattice.places) / scatter) ** 2
    turned = (geometry.headings * np.conj(lattice.heading)).imag[:, None] ** 2
    far = (weights.scatter_tail / 2 + 1) * np.log1p(squared / weights.scatter_tail)
    return np.asarray(np.exp(weights.in_place + weights.sideways * turned - far))


def find_lattices(geometry: Geometry, faces: Faces, weights: Weights) -> list[Lattice]:
    """Every tableau, beginning with the one that the photographer aimed at: the most central that is about whole."""
    anchors = faces.numbers.max(1, initial=0) > _ANCHOR
    suits = np.minimum(faces.contents @ ALLOWED.T, len(GRID_SPACES))  # a picture says which Giant, not where
    middles = np.array([card.corners_xy.mean(0) for card in geometry.evidence.cards]).reshape(-1, 2)
    central = 1 - np.linalg.norm(middles / geometry.evidence.size_wh - 0.5, axis=1)
    grown: list[tuple[Lattice, dict[int, float]]] = []
    for anchor in np.flatnonzero(anchors).tolist():
        if not any(anchor in gains for _, gains in grown):
            grown.append(_grow(geometry, faces, suits, weights, anchor))
    grown.sort(key=lambda fit: -sum(gain * central[index] for index, gain in fit[1].items()))
    aimed_at: dict[Lattice, float] = {}
    used = set[int]()
    for lattice, gains in grown:
        own = list(gains.keys() - used)
        if len(own) >= _MIN_CARDS and anchors[own].sum() >= _MIN_ANCHORS:
            offset = np.linalg.norm(middles[own].mean(0) / geometry.evidence.size_wh - 0.5)
            aimed_at[lattice] = (1 - offset) * min(1, len(own) / WHOLE)
            used.update(own)
    return sorted(aimed_at, key=lambda lattice: -aimed_at[lattice])


def _grow(
    geometry: Geometry, faces: Faces, suits: Floats, weights: Weights, anchor: int
) -> tuple[Lattice, dict[int, float]]:
    """Starts a grid on one numbered card, then assigns cards and refits in turn. Also gives each card's gain."""
    has_number = faces.numbers.max(1) > 0.5
    near = (np.abs(geometry.centers - geometry.centers[anchor]) < _NEARBY) & (faces.is_card > 0.5)
    # Upside-down cards still show which way the rows run, and the majority shows which way is up.
    along = (geometry.headings * geometry.headings[anchor].conj()).real
    heading = (geometry.headings * np.sign(along))[near & (np.abs(along) > _PARALLEL)].sum()
    heading *= (1 if along[near & has_number].sum() > -0.5 else -1) / abs(heading)
    start = int(faces.numbers[anchor].argmax())
    beside = np.flatnonzero(has_number & (np.abs(along) > _PARALLEL))
    offsets = (geometry.centers[beside] - geometry.centers[anchor]) / heading
    pitch = _pitch(offsets, _DESIGN[faces.numbers[beside].argmax(1), :2] - _DESIGN[start, :2])
    lattice = usual = regular_lattice(start, geometry.centers[anchor], heading, pitch)
    for slack in _SLACKS:
        gains = np.log(place_odds(geometry, lattice, weights, slack) * suits + 1e-30)
        taken = _assign(gains)
        spaces, centers = list(taken), geometry.centers[list(taken.values())]
        pull = np.where(has_number[list(taken.values())], 1, _UNNUMBERED_PULL)
        lattice = fitted_lattice(
            usual, spaces, centers, pull / np.hypot(1, np.abs(centers - lattice.places[spaces]) / _ASTRAY)
        )
    return lattice, {index: float(gains[index, space]) for space, index in taken.items() if suits[index, space] > 0.1}


def _pitch(offsets: Floats, steps: Floats) -> Floats:
    """This player's column and row steps, from how far other numbered cards lie from one, and how many `steps` away.

    The usual steps get a vote too. Other players' cards seldom fit any grid with this one's.
    """
    offsets_xy = np.column_stack([offsets.real, offsets.imag])
    pitches = offsets_xy / np.where(steps, steps, np.nan)
    fits = np.where(steps, (pitches > _PITCHES[0]) & (pitches < _PITCHES[1]), np.abs(offsets_xy) < _IN_LINE).all(1)
    return np.asarray(np.nanmedian(np.vstack([pitches[fits], _PITCH]), 0))


def _assign(gains: Floats) -> dict[int, int]:
    """A card for each space, best pairs first. Places lie far enough apart that nothing cleverer is needed."""
    taken: dict[int, int] = {}
    for flat in np.argsort(-gains, axis=None)[: np.count_nonzero(gains > 0)]:
        index, space = divmod(int(flat), len(SPACES))
        if space not in taken and index not in taken.values():
            taken[space] = index
    return taken
