"""Photos to readings: perceiving, then decoding."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from vision.decode.notices import photo_notice
from vision.decode.sighting import Sighting, find_sightings
from vision.decode.tableaux import Tableau, decode
from vision.lessons import Lesson
from vision.load import PhotoSource
from vision.networks import Networks
from vision.perceive.table import perceive
from vision.reading import Reading, SpaceReading
from vision.rectify import TILE_WINDOW, Photo

#: Lets a benchmark keep time.
StageDone = Callable[[str], None]


@dataclass(frozen=True, eq=False)
class Shot:
    """One photo's tableaux, the central one first. `left_over` counts the numbered cards that belong to none."""

    photo: Photo
    sightings: list[Sighting]
    left_over: int

    def central(self) -> Tableau:
        (tableau,) = decode(self.sightings[:1])
        others = [photo_notice("several_tableaux")] * (len(self.sightings) > 1)
        return replace(tableau, warnings=(*tableau.warnings, *others))

    def reading(self, sighting: Sighting, tableau: Tableau) -> Reading:
        corners = {space: sighting.table.cards[index].corners_xy for space, index in tableau.cards.items()}
        crops = {space: self.photo.crop(corners_xy, TILE_WINDOW) for space, corners_xy in corners.items()}
        spaces = {
            space: SpaceReading(chances, tableau.validated.get(space, 0), corners.get(space), crops.get(space))
            for space, chances in tableau.contents.items()
        }
        return Reading(tableau.board, tableau.questions, tableau.warnings, spaces, self.photo.pixels)


def look(
    source: PhotoSource, networks: Networks, lessons: Sequence[Lesson], stage_done: StageDone = lambda _stage: None
) -> Shot:
    table, photo = perceive(source, networks, lessons, stage_done)
    return Shot(photo, *find_sightings(table, networks.weights))


def read_photo(
    source: PhotoSource, networks: Networks, lessons: Sequence[Lesson], stage_done: StageDone = lambda _stage: None
) -> Reading:
    """The central tableau."""
    shot = look(source, networks, lessons, stage_done)
    tableau = shot.central()
    stage_done("decode")
    reading = shot.reading(shot.sightings[0], tableau)
    stage_done("tiles")
    return reading
