"""Splits a photo's evidence by player, and puts the players in their order round the table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from scoring.board import Board
from scoring.spaces import SPACES
from scoring.text import Text
from vision.arrays import project
from vision.decode.contents import weigh_contents
from vision.decode.faces import ALLOWED, weigh_faces
from vision.decode.geometry import Geometry
from vision.decode.grids import WHOLE, find_lattices
from vision.decode.lattice import Lattice
from vision.decode.sighting import Sighting
from vision.decode.weights import Weights
from vision.decoded import Answers
from vision.errors import NoTableauError
from vision.evidence import Evidence, SeenSpace

#: In card widths, a card beyond the first from every space is ignored. A player sits the second below their grid.
_REACH, _TO_THE_PLAYER = 2.2, 3
#: Seats are counted from a little before the photographer's, so that one straight ahead always comes first.
_FIRST_SEAT = np.radians(70)
#: This is more Giants than a tableau can hold.
PLAINLY_THE_GIANTS = 10
_NO_TABLEAU = Text(
    "No Pixies cards in play were found; take the photo from above, with all of a player's cards in view."
)
_THE_GIANTS = Text("These are the Giants laid out, which have no score. Give this photo to My deck.")


def find_sightings(evidence: Evidence, weights: Weights) -> tuple[list[Sighting], int]:
    """Gives every tableau, the central one first, and how many numbered cards none of them took."""
    geometry = Geometry.of(evidence)
    faces = weigh_faces(geometry, weights)
    lattices = find_lattices(geometry, faces, weights)
    if not lattices:
        giants = sum(card.chance_of("giant") > 0.5 for card in evidence.cards)
        raise NoTableauError(_THE_GIANTS if giants >= PLAINLY_THE_GIANTS else _NO_TABLEAU)
    weighed = weigh_contents(geometry, faces, lattices, weights, [Answers()] * len(lattices))
    sightings = []
    for lattice, contents in zip(lattices, weighed, strict=True):
        near = np.flatnonzero((np.abs(geometry.centers[:, None] - lattice.places) < _REACH).any(1))
        rivals = sum((other.wanted for other in weighed if other is not contents), np.zeros(len(evidence.cards)))
        part = replace(evidence, cards=tuple(evidence.cards[index] for index in near))
        sightings.append(Sighting(part, weights, lattice, 1 / (1 + rivals[near])))
    taken = np.sum([contents.lies_on.sum(1) for contents in weighed], 0)
    return sightings, int(((faces.numbers.sum(1) > 0.5) & (taken < 0.5)).sum())


def sighting_of_one_card(evidence: Evidence, weights: Weights, space: str) -> Sighting:
    """Takes the most central card of a close-up for the one on that space. All other spaces count as hidden."""
    geometry, index = Geometry.of(evidence), SPACES.index(space)
    faces, middle_xy = weigh_faces(geometry, weights), np.divide(evidence.size_wh, 2)
    cards = np.flatnonzero(faces.is_card > 0.5).tolist()
    central = min(cards, key=lambda n: np.linalg.norm(evidence.cards[n].corners_xy.mean(0) - middle_xy), default=None)
    if central is None or faces.contents[central] @ ALLOWED[index] < 0.5:
        raise NoTableauError(Text("This photo shows no card that can lie there; take that card whole, from above."))
    lattice = Lattice.around_one_card(index, geometry.centers[central], geometry.headings[central])
    spaces = tuple(SeenSpace(0, thing=float(other != space)) for other in SPACES)
    return Sighting(replace(evidence, cards=(evidence.cards[central],)), weights, lattice, np.ones(1), spaces)


def clockwise(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Gives the tableaux of one photo as their players sit, beginning with the one nearest to the photographer."""
    seats = np.array([s.lattice.places[4] + 1j * _TO_THE_PLAYER * s.lattice.heading for s in sightings])
    evidence = sightings[0].evidence
    middle, below = project(evidence.plane, np.array([(0.5, 0.5), (0.5, 0.6)]) * evidence.size_wh) @ (1, 1j)
    bearings = np.angle((seats - seats.mean()) * 1j * np.conj(below - middle))
    return [sightings[index] for index in np.argsort((bearings - _FIRST_SEAT) % (2 * np.pi))]


def is_a_whole_table(boards: Iterable[Board]) -> bool:
    """Says whether a photo shows more than one tableau and the edge of its neighbour's."""
    return sum(len(board.contents) >= WHOLE for board in boards) > 1
