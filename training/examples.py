"""Turns labelled scenes into each network's examples, with the crop code that recognition uses."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, groupby
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from scoring.board_file import board_from_dict
from scoring.cards import CARDS, GIANTS
from scoring.spaces import FACEDOWN
from training.scenes.chance import Rng, pick
from training.scenes.layout import FOREIGN
from vision.arrays import Floats, Pixels, homography_between, overlap, project, rectangle, rotation, share_in_frame
from vision.attributes import GIANT_COLORS, KINDS, attributes_of
from vision.detect import INPUT_WH, detector_input
from vision.load import load_photo
from vision.rectify import (
    ALIGN_WINDOW,
    CARD_XY,
    FACE_WINDOW,
    OUT_OF_FRAME,
    STACK_WINDOW,
    Photo,
    outline_mask,
    stack_crop,
)

#: Names one card of one scene.
CardKey = str
#: The columns of the reader's target; -1 stands for "does not apply".
READER_TARGETS = ("kind", "giant_colors", "card", "number", "colors", "spirals", "crosses")
_CARD_INDEX = {card_id: index for index, card_id in enumerate(CARDS)}


class Example(NamedTuple):
    """An example that names its `card` has a say in how often that card is shown again."""

    crop: Pixels
    target: Floats
    card: CardKey | None = None


@dataclass(frozen=True, eq=False)
class LabelledCard:
    key: CardKey
    content: str
    space: str | None
    lower: bool
    corners_xy: Floats


class LabelledScene:
    def __init__(self, label_path: Path, is_due: Callable[[CardKey], bool] = lambda _card: True) -> None:
        label = json.loads(label_path.read_bytes())
        self.photo = Photo(load_photo(label_path.with_suffix(".jpg"), need_color=False))
        self.validated = board_from_dict(label).validated
        self.cards = [
            LabelledCard(
                f"{label_path.stem}/{n}", card["content"], card["space"], card["lower"], np.array(card["corners"])
            )
            for n, card in enumerate(label["cards"])
        ]
        self._is_due = is_due

    def top_cards(self, min_share: float) -> list[LabelledCard]:
        size_wh = self.photo.size_wh
        return [c for c in self.cards if not c.lower and share_in_frame(c.corners_xy, size_wh) > min_share]

    def due_cards(self, min_share: float) -> list[LabelledCard]:
        """The top cards to make examples of this time."""
        return [card for card in self.top_cards(min_share) if self._is_due(card.key)]


def _jittered(rng: Rng, corners_xy: Floats, spread: float) -> Floats:
    """Corners as an earlier stage might give them; `spread` is in card widths."""
    moved = CARD_XY @ rotation(rng.normal(0, spread * 0.7)) * rng.normal(1, spread * 0.7)
    moved += rng.normal(0, spread * 0.6, 2) + rng.normal(0, spread * 0.6, (4, 2))
    return project(homography_between(CARD_XY, corners_xy), moved)


def _misled(rng: Rng, corners_xy: Floats) -> Floats:
    """Corners of which one, or one side, has followed a neighbour's edge, a lower card or the frame."""
    moved, first = CARD_XY.copy(), int(rng.integers(4))
    if rng.random() < 0.5:
        moved[first] += rng.normal(0, 0.07, 2)
    else:
        side = [first - 1, first]
        outward = moved[side].sum(0) / np.linalg.norm(moved[side].sum(0))
        moved[side] += outward * rng.normal(rng.normal(0, 0.1), 0.03, (2, 1))
    return project(homography_between(CARD_XY, corners_xy), moved)


def _tinted(rng: Rng, crop: Pixels) -> Pixels:
    """Other light for each showing of a scene."""
    mix = np.eye(crop.shape[2])
    mix[:3, :3] = np.eye(3) * rng.uniform(0.8, 1.15) + rng.normal(0, 0.03, (3, 3))
    return cv2.transform(crop, mix)


def detector_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    """The target is N×12: a box clipped to the frame, and corners from the top left of the image."""
    canvas, homography = detector_input(scene.photo)
    outlines = np.array([card.corners_xy for card in scene.top_cards(0.25)]).reshape(-1, 4, 2)
    clipped = project(homography, np.clip(outlines, 0, scene.photo.size_wh)) / INPUT_WH
    outlines = project(homography, outlines) / INPUT_WH
    for axis in (0, 1):
        if rng.random() < 0.5:
            canvas, outlines = cv2.flip(canvas, 1 - axis), outlines[:, ::-1]
            for points in (outlines, clipped):
                points[..., axis] = 1 - points[..., axis]
    rows = []
    for corners, box in zip(outlines, clipped, strict=True):
        # The art's own order would be a guess on a Giant; the aligner finds the top afterwards.
        orders = [np.roll(corners, -turn, 0) for turn in range(4)]
        across = np.array([(order[1] + order[2] - order[0] - order[3]) * INPUT_WH for order in orders])
        across /= np.linalg.norm(across, axis=1, keepdims=True)
        ordered = orders[int(np.argmax(across[:, 0] + np.roll(across, -1, 0)[:, 1]))]
        rows.append([*(box.min(0) + box.max(0)) / 2, *np.ptp(box, axis=0), *ordered.ravel()])
    yield Example(_tinted(rng, canvas), np.array(rows).reshape(-1, 12))


def aligner_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    """The target is 8 corner offsets, and the index of the corner that is the card's top left."""
    for card in scene.due_cards(0.35) * 2:
        turn = int(rng.integers(4))
        true_xy = card.corners_xy
        rough_xy = _misled(rng, true_xy) if rng.random() < 0.5 else true_xy
        rough_xy = np.roll(_jittered(rng, rough_xy, pick(rng, [0.012, 0.025, 0.025, 0.05, 0.08])), turn, 0)
        seen = project(ALIGN_WINDOW.from_photo(rough_xy), np.roll(true_xy, turn, 0))
        offsets = (seen - ALIGN_WINDOW.corners_xy) / ALIGN_WINDOW.card_wh * 10
        target = np.array([*np.clip(offsets, -5, 5).ravel(), -1 if card.content == FOREIGN else turn])
        yield Example(_tinted(rng, scene.photo.crop(rough_xy, ALIGN_WINDOW)), target, card.key)


def _reader_target(content: str) -> Floats:
    target = {"kind": KINDS.index("facedown" if content == FACEDOWN else "other")}
    if content in GIANTS:
        target = {"kind": KINDS.index("giant"), "giant_colors": GIANT_COLORS.index(GIANTS[content].colors)}
    elif content in CARDS:
        target = {"kind": KINDS.index("numbered"), "card": _CARD_INDEX[content], **attributes_of(CARDS[content])}
    return np.array([target.get(name, -1) for name in READER_TARGETS])


def reader_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    tops = scene.top_cards(0.4)
    for card in tops:
        if card.content == FACEDOWN and rng.random() < 0.5:
            continue  # backs are many and easy
        corners_xy = _jittered(rng, card.corners_xy, pick(rng, [0.005, 0.005, 0.012, 0.03]))
        if card.content not in CARDS and rng.random() < (0.08 if card.content in GIANTS else 0.5):
            corners_xy = np.roll(corners_xy, pick(rng, [2, 2, 2, 1, 3]), 0)
        crop = scene.photo.crop(corners_xy, FACE_WINDOW)
        if rng.random() < 0.05:  # the frame cuts off a side
            beyond = rectangle(400, 400, (rng.uniform(215, 260), 0)) @ rotation(rng.uniform(0, 7)) + (48, 64)
            cv2.fillConvexPoly(crop, beyond.astype(np.int32), OUT_OF_FRAME)
        yield Example(_tinted(rng, crop), _reader_target(card.content))
    if tops:
        stray_xy = pick(rng, scene.cards).corners_xy
        stray_xy = stray_xy + rng.normal(0, pick(rng, [0.05, 1])) * (stray_xy[1] - stray_xy[pick(rng, [0, 2, 3])])
        if all(overlap(stray_xy, card.corners_xy) < 0.68 for card in scene.top_cards(0)):
            yield Example(_tinted(rng, scene.photo.crop(stray_xy, FACE_WINDOW)), _reader_target(FOREIGN))


def stack_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    """The target is validated, the lower card's offset, whether that is known, and its visible pixels."""
    tops = {card: _jittered(rng, card.corners_xy, 0.008) for card in scene.top_cards(0.25)}
    centers = np.array([card.corners_xy for card in scene.cards]).reshape(-1, 4, 2).mean(1)
    for card in scene.due_cards(0.25):
        if card.space is None or card.content not in CARDS:
            continue
        corners_xy = _jittered(rng, card.corners_xy, pick(rng, [0.003, 0.003, 0.006, 0.006, 0.006, 0.015, 0.015, 0.03]))
        reach = 1.6 * np.linalg.norm(corners_xy[0] - corners_xy[2])
        near = list(compress(scene.cards, np.linalg.norm(centers - corners_xy.mean(0), axis=1) < reach))
        neighbors = [tops[c] for c in near if c in tops and c is not card and rng.random() < 0.98]
        crop = _tinted(rng, stack_crop(scene.photo, corners_xy, neighbors))
        showing: Pixels = np.zeros(crop.shape[:2], np.uint8)
        offset_xy = np.zeros(2)
        for lower, layers in groupby(near, lambda layer: layer.lower):
            mask = outline_mask(STACK_WINDOW, corners_xy, [layer.corners_xy for layer in layers])
            showing = cv2.max(showing, mask) if lower else cv2.subtract(showing, mask)
        for layer in near:
            if layer.lower and layer.space == card.space:
                offset_xy = project(homography_between(corners_xy, CARD_XY), layer.corners_xy).mean(0)
        for axis in (0, 1):
            if rng.random() < 0.5:
                crop, showing = cv2.flip(crop, 1 - axis), cv2.flip(showing, 1 - axis)
                offset_xy[axis] *= -1
        validated = card.space in scene.validated
        known = not validated or offset_xy.any()  # labels of real photos do not place the lower card
        pixels = cv2.resize(showing, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA).ravel() / 255
        yield Example(crop, np.concatenate([[validated], offset_xy, [known], pixels]), card.key)


Maker = Callable[[Rng, LabelledScene], Iterator[Example]]


def batches(
    rng: Rng, labels: Sequence[Path], make: Maker, size: int, chances: Mapping[CardKey, float] | None = None
) -> Iterator[list[Example]]:
    """Endless shuffled batches. Each scene is decoded once for all its cards.

    A card in `chances`, which may change meanwhile, is shown only that often.
    """

    def is_due(card: CardKey) -> bool:
        return not chances or rng.random() < chances.get(card, 1)

    pool: list[Example] = []
    while True:
        for index in rng.permutation(len(labels)):
            pool.extend(make(rng, LabelledScene(labels[index], is_due)))
            while len(pool) >= 16 * size:
                yield [pool.pop(int(rng.integers(len(pool)))) for _ in range(size)]
