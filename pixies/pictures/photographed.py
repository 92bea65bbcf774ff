"""What is kept of a photo once it has been read: each tableau's evidence and picture, and the table's outline."""

import secrets
from dataclasses import dataclass

import cv2
import numpy as np

from pixies.pictures.picture import Picture, extent_of, for_a_screen
from vision.decode.seats import clockwise, is_a_whole_table
from vision.decode.sighting import Sighting
from vision.decode.tableaux import decode
from vision.decoded import Tableau
from vision.pipeline import Shot


@dataclass(frozen=True)
class Photographed:
    """One tableau. `outline` is in shares of the photo's width and height."""

    id: str
    sighting: Sighting
    tableau: Tableau
    picture: Picture
    outline: list[list[float]]

    @classmethod
    def of(cls, shot: Shot, sighting: Sighting) -> "Photographed":
        (tableau,) = decode([sighting])
        hull_xy = cv2.convexHull(extent_of(sighting, tableau).astype(np.float32))[:, 0] / shot.photo.size_wh
        picture = Picture.cut(shot.photo, sighting, tableau)
        return cls(secrets.token_hex(6), sighting, tableau, picture, hull_xy.round(4).tolist())


@dataclass(frozen=True)
class PhotographedTable:
    """The tableaux go clockwise. `left_over` counts the numbered cards that belong to none."""

    id: str
    jpeg: bytes
    size_wh: tuple[int, int]
    tableaux: list[Photographed]
    left_over: int

    @classmethod
    def of(cls, shot: Shot, central: Photographed) -> "PhotographedTable":
        tableaux = [
            central if sighting is central.sighting else Photographed.of(shot, sighting)
            for sighting in clockwise(shot.sightings)
        ]
        overview = for_a_screen(shot.photo.pixels, central.sighting.evidence.white_level)
        return cls(secrets.token_hex(6), overview, shot.photo.size_wh, tableaux, shot.left_over)

    @property
    def is_whole(self) -> bool:
        return is_a_whole_table(seen.tableau.board for seen in self.tableaux)
