"""Giants of a design that no training image uses, for measuring what teaching achieves."""

from functools import cache

import cv2
import numpy as np

from scoring.cards import GIANTS
from training.scenes.chance import Rng, near_color, pick
from training.scenes.decks import StandInDeck, rng_for
from training.scenes.faces import with_border
from training.scenes.glyphs import BADGE_COLORS, stamp, white
from training.scenes.pictures import FACE_WH, SEASONS
from vision.arrays import Pixels

_ICONS = {
    "validated": cv2.MARKER_SQUARE,
    "no_spirals": cv2.MARKER_TRIANGLE_UP,
    "not_validated": cv2.MARKER_CROSS,
    "color": cv2.MARKER_DIAMOND,
    "cancel_crosses": cv2.MARKER_TILTED_CROSS,
}


@cache
def _printed(giant_id: str) -> Pixels:
    """A stone golem on a mosaic. Twins share all of it but one icon, which is the hard case."""
    giant = GIANTS[giant_id]
    rng = rng_for(f"{giant.direction}{giant.colors}")
    face = np.full((*FACE_WH[::-1], 3), SEASONS[giant.colors[0]][0], np.uint8)
    for _ in range(220):
        center = rng.uniform(0, FACE_WH)
        season = SEASONS[giant.colors[int(center.sum() * len(giant.colors) / sum(FACE_WH))]]
        shard = center + rng.normal(0, 26, (3, 2))
        cv2.fillConvexPoly(face, shard.astype(np.int32), near_color(rng, pick(rng, season), 6), cv2.LINE_AA)
    for y in (320, 265, 210, 160):
        stone = cv2.boxPoints(((rng.normal(149, 12), y), (rng.uniform(70, 130), 58), rng.normal(0, 9)))
        cv2.fillConvexPoly(face, stone.astype(np.int32), near_color(rng, [rng.uniform(70, 130)] * 3, 5), cv2.LINE_AA)
    for x in (132, 166):
        cv2.circle(face, (x, 158), 7, (15, 15, 15), -1, cv2.LINE_AA)
    for index, color in enumerate(giant.colors):
        cv2.circle(face, (48, 366 - 34 * index), 15, BADGE_COLORS[color], -1, cv2.LINE_AA)
    icon = np.zeros((64, 64), np.uint8)
    cv2.drawMarker(icon, (32, 32), (255,), _ICONS[giant.effect], 42, 7, cv2.LINE_AA)
    stamp(face, white(icon), (149, 66))
    tip = (250, 380) if giant.direction == "column" else (268, 355)
    cv2.arrowedLine(
        face, (250, 330) if giant.direction == "column" else (218, 355), tip, (255, 255, 255), 6, tipLength=0.4
    )
    return with_border(face)


class UnseenGiantsDeck(StandInDeck):
    """The stand-in deck, with each Giant printed the same way every time."""

    def face(self, rng: Rng, content: str) -> Pixels:
        return _printed(content) if content in GIANTS else super().face(rng, content)
