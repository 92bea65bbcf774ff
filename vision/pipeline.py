"""One photo to one reading: perceiving, then decoding."""

from collections.abc import Callable, Mapping

from vision.arrays import Pixels
from vision.decode.tableaux import decode
from vision.load import PhotoSource
from vision.networks import Networks
from vision.perceive.table import perceive
from vision.reading import Reading, SpaceReading
from vision.rectify import TILE_WINDOW


def read_photo(
    source: PhotoSource,
    networks: Networks,
    lessons: Mapping[str, Pixels],
    stage_done: Callable[[str], None] = lambda _stage: None,
) -> Reading:
    """`lessons` holds the face of each taught Giant, by card id. `stage_done` lets a benchmark keep time."""
    table, photo = perceive(source, networks, lessons, stage_done)
    tableau = decode(table, networks.weights)[0]
    stage_done("decode")
    corners = {space: table.cards[index].corners_xy for space, index in tableau.cards.items()}
    crops = {space: photo.crop(corners_xy, TILE_WINDOW) for space, corners_xy in corners.items()}
    spaces = {
        space: SpaceReading(chances, tableau.validated.get(space, 0), corners.get(space), crops.get(space))
        for space, chances in tableau.contents.items()
    }
    stage_done("tiles")
    return Reading(tableau.board, tableau.questions, tableau.warnings, spaces, photo.pixels, (table, networks.weights))
