"""What real light, a real lens and a phone's software do to a picture, beyond what `camera` does."""

import cv2
import numpy as np

from training.scenes.chance import Rng, between, pick
from vision.arrays import Floats, Pixels, rectangle, rotation

#: 5.5 mm, in card widths.
_WORST_SHAKE = 0.087


def cast_shadows(rng: Rng, image: Pixels, card_width: float) -> Pixels:
    """Of a hand and a phone under small lamps. Their edges are sharp enough to pass for a card's."""
    size_wh = np.array(image.shape[1::-1]) // 2
    shade = np.zeros(size_wh[::-1], np.uint8)
    for _ in range(between(rng, 1, 4)):
        box = (rng.uniform(0, size_wh).tolist(), (rng.uniform(0.1, 2, 2) * card_width).tolist(), rng.uniform(0, 180))
        if rng.random() < 0.5:
            cv2.ellipse(shade, box, (255,), -1)
        else:
            cv2.fillConvexPoly(shade, cv2.boxPoints(box).astype(np.int32), (255,))
    shade = cv2.blur(shade, (1 + round(card_width * rng.uniform(0.01, 0.09)),) * 2)
    darkness = rng.uniform(0.2, 0.65) * (1 + np.array([-1, 0, 1]) * rng.normal(0.05, 0.12))
    gains = cv2.bitwise_not(cv2.transform(shade, darkness[:, None]))
    return cv2.multiply(image, cv2.resize(gains, image.shape[1::-1]), scale=1 / 255)


def window_reflection(rng: Rng, image: Pixels, at_xy: Floats, card_width: float) -> Pixels:
    """Bright panes, through which the cards still show."""
    panes, turn = np.zeros(image.shape[:2], np.uint8), rotation(rng.uniform(0, np.pi))
    pane_wh = rng.uniform(0.8, 2.2, 2) * card_width
    for middle_xy in rectangle(*pane_wh * 1.1)[: pick(rng, [1, 2, 4])]:
        corners_xy = (rectangle(*pane_wh) + middle_xy) @ turn + at_xy
        cv2.fillConvexPoly(panes, corners_xy.astype(np.int32), (between(rng, 50, 170),))
    veil = cv2.blur(panes, (1 + round(card_width * rng.uniform(0.01, 0.2)),) * 2)
    tinted = cv2.transform(veil, 1 + np.array([[-1], [0], [1]]) * rng.normal(0.03, 0.06))
    return cv2.add(image, cv2.multiply(cv2.bitwise_not(image), tinted, scale=1 / 255))


def shaken(rng: Rng, image: Pixels, card_width: float) -> Pixels:
    half_xy = rotation(rng.uniform(0, np.pi))[0] * card_width * rng.uniform(0.2, 1) * _WORST_SHAKE / 2
    middle = int(np.abs(half_xy).max()) + 1
    streak = np.zeros((2 * middle + 1,) * 2, np.float32)
    start, end = (np.round(middle + side * half_xy).astype(int).tolist() for side in (-1, 1))
    cv2.line(streak, start, end, (1,))
    return cv2.filter2D(image, -1, streak / streak.sum())


def processed(rng: Rng, image: Pixels, card_width: float) -> Pixels:
    """Each of these now and then: bloom, colour fringes, tone mapping, denoising, halos and a chat app."""
    size_wh = image.shape[1::-1]
    if rng.random() < 0.3:  # light blurs before it is clipped, so white spreads over a dark table
        spread, share = cv2.dilate(image, np.ones((3, 3), np.uint8)), min(1, card_width * rng.uniform(0.001, 0.005))
        image = cv2.addWeighted(image, 1 - share, spread, share, 0)
    if rng.random() < 0.2:
        red, green, blue = cv2.split(image)
        move = cv2.getRotationMatrix2D(rng.uniform(0, size_wh).tolist(), 0, 1 + rng.normal(0, 0.0012))
        red, blue = (cv2.warpAffine(channel, move, size_wh, borderMode=cv2.BORDER_REPLICATE) for channel in (red, blue))
        image = cv2.merge([red, green, blue])
    if rng.random() < 0.25:
        around = cv2.blur(cv2.resize(image, (48, 48)).max(2), (between(rng, 3, 9),) * 2) + 30.0
        gains = cv2.convertScaleAbs((around.mean() / around) ** rng.uniform(0.2, 0.6), alpha=128)
        image = cv2.multiply(image, cv2.resize(cv2.merge([gains] * 3), size_wh), scale=1 / 128)
    if rng.random() < 0.2:
        image = cv2.medianBlur(image, 3)
    if rng.random() < 0.3:
        amount, radius = rng.uniform(0.3, 1.3), max(0.8, card_width * rng.uniform(0.004, 0.014))
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), radius), -amount, 0)
    if rng.random() < 0.2:
        shrink = min(1, max(rng.uniform(0.5, 1), 95 / card_width))
        sent = cv2.resize(image[..., ::-1], None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        _, jpeg = cv2.imencode(".jpg", sent, (cv2.IMWRITE_JPEG_QUALITY, between(rng, 55, 85)))
        image = cv2.resize(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB)), size_wh, interpolation=cv2.INTER_CUBIC)
    return image
