"""Paints cards onto the photo, with their shadows, edges, gloss and sleeves."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from training.scenes.chance import Rng, between, near_color, pick
from training.scenes.glyphs import rounded_mask
from training.scenes.pictures import FACE_WH
from vision.arrays import Floats, Pixels, area, homography_between, rectangle

_PAD = 14


@dataclass(frozen=True)
class Finish:
    """What all the cards of one scene share. Lengths are in card widths."""

    paper: float
    shadow: float
    shadow_blur: float
    shadow_xy: Floats
    edge: float
    sleeve: int
    bend: float

    @classmethod
    def draw(cls, rng: Rng) -> "Finish":
        return cls(
            paper=rng.uniform(0.88, 1),
            shadow=rng.uniform(0.1, 0.6),
            shadow_blur=rng.uniform(0.005, 0.022),
            shadow_xy=rng.normal(0, 0.009, 2),
            edge=pick(rng, [0, rng.uniform(0, 0.35)]),
            sleeve=between(rng, 25, 80) if rng.random() < 0.2 else 0,
            bend=pick(rng, [0, 0, 1.0, 2.5]),
        )


@cache
def _masks() -> tuple[Pixels, Pixels, Pixels]:
    """On the padded face: the card, its rim, and a sleeve."""
    size_wh = (FACE_WH[0] + 2 * _PAD, FACE_WH[1] + 2 * _PAD)
    card = rounded_mask(size_wh, 17, _PAD)
    return card, 255 - rounded_mask(size_wh, 16, _PAD + 2), rounded_mask(size_wh, 1, 5)


def _finished(rng: Rng, face: Pixels, finish: Finish) -> Pixels:
    """The padded RGBA card."""
    alpha, rim, sleeve = _masks()
    haze = rng.uniform(0, 0.2 if finish.sleeve else 0.05)
    tone = np.diag(finish.paper * (1 - haze) * (rng.normal(1, 0.015) + rng.normal(0, 0.005, 3)))
    padded = cv2.copyMakeBorder(face, _PAD, _PAD, _PAD, _PAD, cv2.BORDER_REPLICATE)
    padded = cv2.transform(padded, np.column_stack([tone, [255 * haze * finish.paper] * 3]))
    if finish.edge:
        padded = cv2.addWeighted(padded, 1, cv2.cvtColor(rim, cv2.COLOR_GRAY2RGB), -finish.edge, 0)
    if finish.sleeve:
        alpha = cv2.max(alpha, cv2.convertScaleAbs(sleeve, alpha=finish.sleeve / 255))
    card = cv2.merge([padded, alpha])
    if finish.bend:
        height, width = alpha.shape
        x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
        x += np.sin(y[:, :1] * np.pi / height) * rng.normal(0, finish.bend)
        y += np.sin(x[:1] * np.pi / width) * rng.normal(0, finish.bend)
        card = cv2.remap(card, x, y, cv2.INTER_LINEAR)
    return card


def paint_card(rng: Rng, image: Pixels, face: Pixels, corners_xy: Floats, finish: Finish) -> None:
    width = np.sqrt(area(corners_xy) * FACE_WH[0] / FACE_WH[1])
    low = np.maximum(corners_xy.min(0) - 0.12 * width, 0).astype(int)
    high = np.minimum(corners_xy.max(0) + 0.12 * width, image.shape[1::-1]).astype(int)
    if (high - low < 2).any():
        return
    card = _finished(rng, face, finish)
    if width < 190:
        card = cv2.resize(card, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    scale = card.shape[1] / (FACE_WH[0] + 2 * _PAD)
    source = rectangle(FACE_WH[0] * scale, FACE_WH[1] * scale, ((card.shape[1] - 1) / 2, (card.shape[0] - 1) / 2))
    size_wh = (high - low).tolist()
    warped = cv2.warpPerspective(card, homography_between(source, corners_xy - low), size_wh)
    alpha = cv2.extractChannel(warped, 3)
    shift = np.column_stack([np.eye(2), finish.shadow_xy * width])
    shadow = cv2.GaussianBlur(cv2.warpAffine(alpha, shift, size_wh), (0, 0), finish.shadow_blur * width)
    shade = 255 - cv2.convertScaleAbs(shadow, alpha=finish.shadow * rng.uniform(0.7, 1.2))
    region = image[low[1] : high[1], low[0] : high[0]]
    shaded = cv2.multiply(region, cv2.cvtColor(shade, cv2.COLOR_GRAY2RGB), scale=1 / 255)
    weight = alpha * np.float32(1 / 255)
    region[:] = cv2.blendLinear(cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), shaded, weight, 1 - weight)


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
