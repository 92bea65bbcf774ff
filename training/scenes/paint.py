"""Paints cards onto the photo, with their shadows, edges, gloss and sleeves."""

import cv2
import numpy as np

from training.scenes.chance import Rng, near_color, pick
from training.scenes.faces import reprinted
from training.scenes.finish import Finish
from training.scenes.pictures import FACE_WH
from vision.arrays import Floats, Pixels, area, homography_between, rectangle

#: Cards narrower than this in the photo, in pixels, are painted from a face of half the size.
_HALF_SIZE_BELOW = 175


class Painter:
    """Paints the cards of one scene. An outline is that of the print: the cut and the sleeve vary round it."""

    def __init__(self, finish: Finish, card_width: float) -> None:
        self._finish = finish
        shrink = 2 if card_width < _HALF_SIZE_BELOW else 1
        self._width, self._height = FACE_WH[0] // shrink, FACE_WH[1] // shrink
        self._pad = round((max(finish.rim, 0) + 0.04) * self._width)
        x, y = (np.arange(side + 2 * self._pad, dtype=np.float32) for side in (self._width, self._height))
        self._x, self._y = np.meshgrid(x, y)
        self._card = self._shape(finish.extra_border, finish.radius)
        self._cut_edge = self._card - self._shape(finish.extra_border - 0.007, finish.radius)
        if sleeve := finish.sleeve:
            self._sleeve = self._shape(finish.rim, sleeve.radius)
            seam = self._sleeve - self._shape(finish.rim - 0.009, sleeve.radius)
            self._sleeve_alpha = np.maximum(self._sleeve * np.float32(sleeve.opacity), seam * np.float32(sleeve.seam))

    def _shape(self, margin: float, radius: float) -> Floats:
        """How much of each pixel a rounded rectangle covers."""
        rows, columns = self._x.shape
        x = np.abs(self._x[:1] - (columns - 1) / 2) - self._width * float(0.5 + margin - radius)
        y = np.abs(self._y[:, :1] - (rows - 1) / 2) - self._height / 2 - self._width * float(margin - radius)
        outside = np.sqrt(np.maximum(x, 0) ** 2 + np.maximum(y, 0) ** 2) + np.minimum(np.maximum(x, y), 0)
        return np.asarray(np.clip(0.5 + self._width * radius - outside, 0, 1), np.float32)

    def _sprite(self, rng: Rng, face: Pixels, facedown: bool) -> Pixels:
        """The padded RGBA card."""
        finish, sleeve = self._finish, self._finish.sleeve
        face = reprinted(face, finish.zoom, finish.dullness)
        face = cv2.resize(face, (self._width, self._height), interpolation=cv2.INTER_AREA)
        face = cv2.copyMakeBorder(face, self._pad, self._pad, self._pad, self._pad, cv2.BORDER_REPLICATE)
        cut_xy = rng.uniform(-1, 1, 2) * finish.off_center * self._width
        alpha = card = _shifted(self._card, cut_xy)
        if finish.unevenness and not sleeve:
            corners_xy = rectangle(*card.shape[::-1]) + np.divide(card.shape[::-1], 2)
            moved_xy = corners_xy + rng.normal(0, finish.unevenness * self._width, (4, 2))
            alpha = cv2.warpPerspective(card, homography_between(corners_xy, moved_xy), card.shape[::-1])
        if finish.edge:
            face = _darkened(face, _shifted(self._cut_edge, cut_xy), finish.edge)
        if sleeve:
            slip_xy = cut_xy + rng.normal(0, finish.slack, 2).clip(-0.85, 0.85) * min(sleeve.rim, 0.05) * self._width
            if facedown and sleeve.back:
                alpha, face = _shifted(self._sleeve, slip_xy), _filled(face, sleeve.back)
            else:
                alpha = np.maximum(card, _shifted(self._sleeve_alpha, slip_xy))
                face = cv2.blendLinear(face, _filled(face, sleeve.color), card, 1 - card)
        tone = finish.paper * (1 + finish.tone_spread * (rng.normal() + rng.normal(0, 0.3, 3)))
        face = cv2.transform(face, np.diag(tone))
        if finish.gloss and rng.random() < 0.6:
            haze = (np.clip(rng.random((3, 2)) ** 3 * finish.gloss * rng.uniform(0.2, 1.6), 0, 1) * 255).astype(
                np.uint8
            )
            face = ~_darkened(cv2.bitwise_not(face), cv2.resize(haze, face.shape[1::-1]), 1 / 255)
        sprite = cv2.merge([face, cv2.convertScaleAbs(alpha, alpha=255)])
        if finish.bend:
            rows, columns = alpha.shape
            bow_x, bow_y = rng.normal(0, finish.bend * self._width, 2).tolist()
            x = self._x + (np.sin(self._y[:, :1] * (np.pi / rows)) - 0.5) * bow_x
            y = self._y + (np.sin(self._x[:1] * (np.pi / columns)) - 0.5) * bow_y
            sprite = cv2.remap(sprite, x, y, cv2.INTER_LINEAR)
        return sprite

    def paint(self, rng: Rng, image: Pixels, face: Pixels, corners_xy: Floats, facedown: bool) -> None:
        finish, width = self._finish, np.sqrt(area(corners_xy) * FACE_WH[0] / FACE_WH[1])
        margin = (0.08 + 1.5 * max(finish.rim, 0)) * width
        low = np.maximum(corners_xy.min(0) - margin, 0).astype(int)
        high = np.minimum(corners_xy.max(0) + margin, image.shape[1::-1]).astype(int)
        if (high - low < 2).any():
            return
        sprite, size_wh = self._sprite(rng, face, facedown), (high - low).tolist()
        source = rectangle(self._width, self._height, ((sprite.shape[1] - 1) / 2, (sprite.shape[0] - 1) / 2))
        warped = cv2.warpPerspective(sprite, homography_between(source, corners_xy - low), size_wh)
        alpha = cv2.extractChannel(warped, 3)
        box = (2 * round(1.2 * finish.shadow_blur * width) + 1,) * 2
        shadow = cv2.blur(cv2.blur(_shifted(alpha, finish.shadow_xy * width), box), box)
        shadow = cv2.convertScaleAbs(shadow, alpha=finish.shadow * rng.uniform(0.7, 1.2))
        if finish.hairline:
            lifted = finish.hairline_xy * rng.uniform(0.3, 1.4, (4, 1)) + rng.normal(0, finish.curl, (4, 2))
            to_shadow = homography_between(source, corners_xy - low + lifted * width)
            hairline = cv2.warpPerspective(cv2.extractChannel(sprite, 3), to_shadow, size_wh)
            # Without the card's own share, or its soft edge would draw a line on every side.
            shadow = cv2.max(shadow, cv2.convertScaleAbs(_beyond(hairline, alpha), alpha=finish.hairline))
        region = image[low[1] : high[1], low[0] : high[0]]
        weight = alpha * np.float32(1 / 255)
        card = cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB)
        region[:] = cv2.blendLinear(card, _darkened(region, shadow, 1 / 255), weight, 1 - weight)


def _beyond(shadow: Pixels, alpha: Pixels) -> Pixels:
    """The share of what the card leaves uncovered that the shadow covers."""
    return cv2.divide(cv2.subtract(shadow, alpha), ~alpha, scale=255)


def _shifted(image: Pixels, shift_xy: Floats) -> Pixels:
    return cv2.warpAffine(image, np.column_stack([np.eye(2), shift_xy]), image.shape[1::-1])


def _filled(like: Pixels, color: tuple[int, int, int]) -> Pixels:
    return cv2.rectangle(np.empty_like(like), (0, 0), like.shape[1::-1], color, -1)


def _darkened(image: Pixels, mask: Pixels, amount: float) -> Pixels:
    kept = cv2.bitwise_not(cv2.convertScaleAbs(mask, alpha=255 * amount))
    return cv2.multiply(image, cv2.cvtColor(kept, cv2.COLOR_GRAY2RGB), scale=1 / 255)


def paint_finger(rng: Rng, image: Pixels, card_width: float) -> None:
    """A fingertip that reaches in from the frame's edge."""
    size_wh = np.array(image.shape[1::-1])
    root = rng.uniform(0, size_wh)
    axis = int(rng.integers(2))
    root[axis] = pick(rng, [0, size_wh[axis]])
    inward = size_wh / 2 - root
    tip = root + inward / np.linalg.norm(inward) * card_width * rng.uniform(0.2, 0.8)
    skin = near_color(rng, np.multiply((225, 172, 145), rng.uniform(0.4, 1.05)).tolist(), 5)
    cv2.line(image, root.astype(int).tolist(), tip.astype(int).tolist(), skin, round(card_width * 0.27), cv2.LINE_AA)
