"""The examples of the network that looks at a tableau's spaces."""

from collections.abc import Iterator

import cv2
import numpy as np

from scoring.cards import CARDS
from scoring.checks import MIN_CARDS
from scoring.spaces import EMPTY, SPACES
from training.labelled import Example, LabelledCard, LabelledScene
from training.scenes.careless import OFF_THE_GRID
from training.scenes.chance import Rng
from vision.arrays import Floats, project
from vision.decode.grid_fit import Cards, fit_grid
from vision.decode.weights import Weights
from vision.perceive.spaces import CELLS, CELLS_OF_SPACES, MAP_SIDE, SPACES_WINDOW, region_of, spaces_view
from vision.plane import fit_plane, headings

#: The share of cards that the grid is fitted without, as if the detector had missed them.
_MISSED = 0.1


def spaces_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    """The target says for each cell whether a card lies there, or -1 where it is no space. Then come the maps."""
    if scene.label.get("careless") in OFF_THE_GRID:
        return
    for player, board in enumerate(scene.boards):
        found = [card for card in scene.top_cards(0.5) if card.player == player and card.space]
        found = [card for card in found if rng.random() > _MISSED]
        if board.card_count < MIN_CARDS or sum(card.content in CARDS for card in found) < 2:
            continue
        region_xy = region_of(_middles(found))
        occupied = np.full((CELLS, CELLS), -1.0)
        occupied[CELLS_OF_SPACES] = [board[space] != EMPTY for space in SPACES]
        yield Example(spaces_view(scene.photo, region_xy), np.append(occupied, _maps(scene, region_xy)))


def _middles(cards: list[LabelledCard]) -> Floats:
    """15×2 in the photo, as decoding would place the spaces."""
    outlines_xy = np.array([card.corners_xy for card in cards])
    plane = fit_plane(outlines_xy)
    on_table, numbered = project(plane, outlines_xy), np.array([card.content in CARDS for card in cards])
    suits = np.array([np.equal(SPACES, str(card.space)) for card in cards], np.float64)
    seen = Cards(on_table.mean(1) @ (1, 1j), headings(on_table), suits, numbered)
    places = fit_grid(seen, int(numbered.argmax()), Weights()).lattice.evenly_spaced
    return project(np.linalg.inv(plane), np.column_stack([places.real, places.imag]))


def _maps(scene: LabelledScene, region_xy: Floats) -> Floats:
    """Follows `vision.perceive.spaces.MAPS`."""
    maps = np.zeros((*scene.photo.size_wh[::-1], 3), np.uint8)
    for outlines, color in (
        (scene.label.get("clutter", ()), (255, 0, 0)),
        ([card.corners_xy for card in scene.cards], (0, 0, 255)),
        (scene.label.get("things", ()), (255, 0, 0)),
        (scene.label.get("glare", ()), (0, 255, 0)),
    ):
        for outline in outlines:
            cv2.fillPoly(maps, [np.array(outline, np.int32)], color)
    seen = cv2.warpPerspective(maps, SPACES_WINDOW.from_photo(region_xy), SPACES_WINDOW.size_wh)
    return cv2.resize(seen, (MAP_SIDE,) * 2, interpolation=cv2.INTER_AREA).transpose(2, 0, 1) / 255
