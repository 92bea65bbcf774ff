"""One photo through each stage, once."""

from collections.abc import Callable, Mapping

from vision.arrays import Pixels
from vision.detect import detect_cards
from vision.grid import fit_grid
from vision.lessons import giant_faces, match_lessons
from vision.load import PhotoSource, load_photo
from vision.networks import Networks
from vision.quality import photo_notices
from vision.read import read_cards
from vision.reading import Reading, SpaceReading
from vision.rectify import TILE_WINDOW, Photo
from vision.refine import refine_outlines
from vision.settle import settle
from vision.stacks import find_stacks


def read_photo(
    source: PhotoSource,
    networks: Networks,
    lessons: Mapping[str, Pixels],
    stage_done: Callable[[str], None] = lambda _stage: None,
) -> Reading:
    """`lessons` holds the face of each taught Giant, by card id. `stage_done` lets a benchmark keep time."""
    photo = Photo(load_photo(source))
    stage_done("load")
    outlines = detect_cards(photo, networks.detector)
    stage_done("detect")
    outlines = refine_outlines(photo, outlines, networks.aligner)
    stage_done("refine")
    seen = read_cards(photo, outlines, networks.reader)
    stage_done("read")
    grid = fit_grid(seen, photo.size_wh)
    stage_done("grid")
    stack_log_odds = find_stacks(photo, grid, networks.stack)
    stage_done("stacks")
    crops = {space: photo.crop(card.corners_xy, TILE_WINDOW) for space, card in grid.cards.items()}
    corners = {space: card.corners_xy for space, card in grid.cards.items()}
    taught = match_lessons(giant_faces(photo, corners), lessons) if lessons else {}
    settled = settle(grid, stack_log_odds, taught)
    spaces = {
        space: SpaceReading(chances, settled.validated.get(space, 0), corners.get(space), crops.get(space))
        for space, chances in settled.contents.items()
    }
    warnings = photo_notices(grid, [TILE_WINDOW.card_in(crop) for crop in crops.values()], photo.size_wh)
    stage_done("settle")
    return Reading(settled.board, settled.questions, tuple(warnings), spaces, photo.pixels)
