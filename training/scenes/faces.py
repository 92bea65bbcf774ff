"""Prints faces: a picture, its symbols and the white border."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from scoring.cards import Card
from training.scenes.chance import Rng, any_color, between, near_color, pick
from training.scenes.glyphs import Glyphs, rounded_mask, stamp
from training.scenes.pictures import FACE_WH
from vision.arrays import Pixels

_INSET = 19
_FIVE = [(0, 0), (1, 0), (0.5, 1), (0, 2), (1, 2)]


@cache
def _border() -> Pixels:
    return cv2.cvtColor(255 - rounded_mask(FACE_WH, 10, inset=_INSET), cv2.COLOR_GRAY2RGB)


def with_border(picture: Pixels) -> Pixels:
    return cv2.max(picture, _border())


def with_clean_edge(face: Pixels) -> Pixels:
    """A photographed face, whose border is made to go on to the very edge, and as white as the digital art's."""
    edge = rounded_mask(FACE_WH, 14, inset=_INSET - 5).astype(np.float32) / 255
    paper = np.percentile(face[(edge > 0.5) & (_border()[..., 0] > 128)], 60, axis=0)
    face = cv2.transform(face, np.diag(253 / np.maximum(paper, 128)))
    return cv2.blendLinear(face, np.full_like(face, 253), edge, 1 - edge)


def reprinted(face: Pixels, zoom: float, dullness: float) -> Pixels:
    """As another edition might have it: the art cropped or extended to meet its border, and the ink duller."""
    if zoom != 1:
        move = cv2.getRotationMatrix2D((FACE_WH[0] / 2 - _INSET - 3, FACE_WH[1] / 2 - _INSET - 3), 0, zoom)
        art = face[_INSET + 3 : -_INSET - 3, _INSET + 3 : -_INSET - 3]
        move[:, 2] += _INSET + 3
        face = with_border(cv2.warpAffine(art, move, FACE_WH, borderMode=cv2.BORDER_REFLECT))
    if dullness:
        mix = (np.eye(3) * (1 - dullness) + dullness / 3) * (1 - dullness / 2)
        face = cv2.transform(face, np.column_stack([mix, [255 * dullness / 2] * 3]))
    return face


def with_panel(rng: Rng, face: Pixels, glyphs: Glyphs) -> Pixels:
    """A Giant whose arrow and icon have a strip of the card to themselves."""
    face, depth = face.copy(), between(rng, 50, 130)
    low, high = np.zeros(2, int), np.array(FACE_WH)
    axis = int(rng.integers(2))
    low[axis], high[axis] = pick(rng, [(0, depth), (FACE_WH[axis] - depth, FACE_WH[axis])])
    paper = pick(rng, [(255, 255, 255), near_color(rng, (238, 232, 220), 8), any_color(rng)])
    cv2.rectangle(face, low.tolist(), high.tolist(), paper, -1)
    ink = np.array([*pick(rng, [(30, 30, 30), any_color(rng)]), 255]) / 255
    for name in ("arrow", pick(rng, ["spiral", "card", "cross"])):
        glyph = np.ascontiguousarray(np.rot90(glyphs[name], pick(rng, [0, 1, 2, 3])) * ink).astype(np.uint8)
        x, y = np.clip(rng.uniform(low, high), 45, np.subtract(FACE_WH, 45))
        stamp(face, glyph, (x, y), rng.uniform(0.7, 1.4))
    return with_border(face)


def _symbol_cells(count: int) -> Sequence[tuple[float, float]]:
    if count == 5:
        return _FIVE
    return [(0, n) if count <= 3 else (n % 2, n // 2) for n in range(count)]


def _badges(face: Pixels, glyphs: Glyphs, colors: Sequence[str], center_xy: tuple[float, float], scale: float) -> None:
    step = (37 if len(colors) == 2 else 33) * scale
    for index, color in enumerate(colors):
        stamp(face, glyphs[color], (center_xy[0] + (index - (len(colors) - 1) / 2) * step, center_xy[1]), scale)


def numbered_face(rng: Rng, card: Card, picture: Pixels, glyphs: Glyphs) -> Pixels:
    face = picture.copy()
    stamp(face, glyphs[str(card.number)], (149, 92))
    for column, row in _symbol_cells(card.spirals):
        stamp(face, glyphs["spiral"], (52 + 38 * column, 52 + 38 * row))
    for column, row in _symbol_cells(card.crosses):
        stamp(face, glyphs["cross"], (246 - 38 * column, 52 + 38 * row))
    for symbol, color, x in (("spiral", card.spirals_per_color, 52), ("cross", card.crosses_per_color, 206)):
        if color:
            for name, offset in ((symbol, 0), ("slash", 19), (color, 39)):
                stamp(face, glyphs[name], (x + offset, 52))
    if count := card.spirals_per_facedown:
        for center in ([(52, 52)], [(47, 48), (61, 63)], [(44, 46), (63, 46), (53, 63)])[count - 1]:
            stamp(face, glyphs["spiral"], center, 1 if count == 1 else 0.62)
        stamp(face, glyphs["slash"], (75, 55))
        stamp(face, glyphs["card"], (94, 55))
    _badges(face, glyphs, [card.colors[n] for n in rng.permutation(len(card.colors))], (149, 373), 1)
    return with_border(face)


def giant_face(rng: Rng, colors: Sequence[str], picture: Pixels, glyphs: Glyphs, badged: bool = False) -> Pixels:
    """Arrow, icon and badges land anywhere and say nothing of the effect: the real look is unknown."""
    face = picture.copy()
    scale, count = rng.uniform(0.8, 1.7), between(rng, 1.5, 4.4)
    x, y = rng.normal(149, 40) - 15 * scale * (count - 1), rng.uniform(48, pick(rng, [105, 370]))
    for index in range(count):
        name = pick(rng, ["spiral", "spiral", "slash", "card", "card", "cross", str(between(rng, 2, 4))])
        if name == "card" and len(colors) == 1 and rng.random() < 0.3:
            name = colors[0]
        stamp(face, glyphs[name], (x + 30 * scale * index, y), scale * (0.32 if name.isdigit() else 1))
    if rng.random() < 0.3:
        cv2.circle(face, (round(x), round(y)), round(24 * scale), (255, 255, 255), between(rng, 2, 7), cv2.LINE_AA)
    arrow = np.ascontiguousarray(np.rot90(glyphs["arrow"], pick(rng, [0, 1, 2, 3])))
    if rng.random() < 0.4:
        arrow = cv2.dilate(arrow, np.ones((between(rng, 2, 9),) * 2, np.uint8))
    stamp(face, arrow, (rng.uniform(45, 253), rng.uniform(50, 370)), rng.uniform(0.6, 1.7))
    if badged or rng.random() < 0.6:
        margin = 30 + 16 * len(colors)
        center = (
            (149, 373)
            if rng.random() < 0.4 + 0.4 * badged
            else (rng.uniform(margin, 298 - margin), rng.uniform(42, 375))
        )
        _badges(face, glyphs, [colors[n] for n in rng.permutation(len(colors))], center, rng.uniform(0.85, 1.25))
    return with_border(face)


def foreign_face(rng: Rng, texture: Pixels) -> Pixels:
    """A card of some other game: pips on white, a framed picture with text, or a big numeral."""
    style, ink = between(rng, -0.5, 3.49), pick(rng, [(20, 20, 20), (200, 25, 30), any_color(rng)])
    face = np.full((*FACE_WH[::-1], 3), pick(rng, [(250, 250, 248), (15, 15, 15)][: 1 + (style == 1)]), np.uint8)
    font = pick(rng, [cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_TRIPLEX])
    if style:
        face[18:-18, 18:-18] = any_color(rng)
    if style == 1:
        face[58:230, 34:-34] = cv2.resize(texture, (230, 172))
        face[255:-34, 34:-34] = near_color(rng, (215, 210, 200), 15)
        for y in (45, 280, 302, 324, 346):
            cv2.putText(face, "".join(map(chr, rng.integers(97, 123, 20))), (40, y), font, 0.55, (20, 20, 20))
    elif style == 2:
        face[18:-18, 18:-18] = cv2.resize(texture, (262, 380))
    if style == 3:
        cv2.ellipse(face, (149, 208), (95, 160), 20, 0, 360, any_color(rng), -1)
        cv2.putText(face, str(rng.integers(10)), (95, 265), font, 5, pick(rng, [ink, (255, 255, 255)]), 14)
    else:
        sides, radius = between(rng, 3, 12), rng.uniform(18, 60, 2)
        turn = np.linspace(0, 2 * np.pi, sides, endpoint=False)
        for _ in range(between(rng, 1, 9)):
            center = rng.uniform((75, 80), (223, 190 if style == 1 else 336))
            shape = center + radius * np.stack([np.cos(turn), np.sin(turn)], 1)
            cv2.fillPoly(face, [shape.astype(np.int32)], ink if rng.random() < 0.7 - style / 3 else any_color(rng))
    if style != 1 and rng.random() < 0.6:
        cv2.putText(face, pick(rng, "23456789AJQK"), (16, 62), font, 1.6, ink, 4)
    return face
