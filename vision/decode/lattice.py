"""Where one tableau's 15 spaces lie on the table. Positions are complex numbers, in card widths."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from scoring.spaces import GRID_SPACES, POSITION, SPACES
from vision.arrays import Floats
from vision.decode.geometry import Geometry
from vision.decode.weights import Weights

#: The column and the row of each space. A Giant's side is -1.
STEPS = np.array([POSITION[space][::-1] for space in SPACES], np.float64)
IS_FOR_A_GIANT = ~np.isin(SPACES, GRID_SPACES)
#: The distance from column to column, and from row to row, on real tables.
USUAL_PITCH = np.array([1.2, 1.58])


@dataclass(frozen=True, eq=False)
class Lattice:
    """The middle of each space, and the way that the rows run.

    `belongs` is the chance that a card found at such a middle is that space's. It is nought in a row or column that was
    closed up, and between nought and 1 where the middle was moved to a card that lies astray.
    """

    places: Floats
    heading: complex
    belongs: tuple[float, ...] = (1,) * len(SPACES)

    @classmethod
    def around_one_card(cls, space: int, center: complex, heading: complex) -> "Lattice":
        places = STEPS @ (USUAL_PITCH * (1, 1j) * heading)
        return cls(places - places[space] + center, heading)

    @property
    def astray(self) -> list[str]:
        return [space for space, chance in zip(SPACES, self.belongs, strict=True) if 0 < chance < 1]

    @property
    def evenly_spaced(self) -> Floats:
        """The 15 middles of a regular grid that covers the same cards, with no line closed up and no card astray."""
        belongs = np.array(self.belongs)
        closed = [{line for line in range(3) if not belongs[along == line].any()} for along in STEPS.T]
        design, is_regular = (
            np.column_stack([closed_up(*closed), np.ones(len(SPACES))]),
            (belongs == 1) & ~IS_FOR_A_GIANT,
        )
        fitted = np.linalg.lstsq(design[is_regular], self.places[is_regular])[0]
        return np.asarray(STEPS @ fitted[:2] + fitted[2])


def closed_up(columns: Collection[int], rows: Collection[int]) -> Floats:
    """Gives `STEPS` for a grid that left no room for these lines.

    Such a line lies in the gap between its neighbours.
    """
    steps = STEPS.copy()
    for axis, lines in enumerate((columns, rows)):
        for line in lines:
            steps[:, axis] -= (np.sign(STEPS[:, axis] - line) + 1) / 2
    return steps


def place_odds(geometry: Geometry, lattice: Lattice, weights: Weights) -> Floats:
    """Gives how much likelier each card's pose is on each space than as a stray, as cards × spaces."""
    scatter = np.where(IS_FOR_A_GIANT, weights.giant_scatter, weights.scatter)
    squared = np.abs((geometry.centers[:, None] - lattice.places) / scatter) ** 2
    turned = (geometry.headings * np.conj(lattice.heading)).imag[:, None] ** 2
    far = (weights.scatter_tail / 2 + 1) * np.log1p(squared / weights.scatter_tail)
    return np.asarray(np.exp(weights.in_place + weights.sideways * turned - far) * np.sign(lattice.belongs))
