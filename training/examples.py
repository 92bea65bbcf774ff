"""Turns labelled scenes into the examples of the detector, aligner and reader, with recognition's crops."""

from collections.abc import Iterator

import cv2
import numpy as np

from scoring.cards import CARDS, GIANTS
from scoring.spaces import EMPTY, FACEDOWN
from training.labelled import UNLABELLED, Example, LabelledCard, LabelledScene, jittered
from training.scenes.chance import Rng, pick
from training.scenes.layout import FOREIGN
from vision.arrays import Floats, homography_between, overlap, project, rectangle, rotation, share_in_frame
from vision.attributes import GIANT_COLORS, KINDS, attributes_of
from vision.perceive.detect import INPUT_WH, detector_input
from vision.rectify import ALIGN_WINDOW, CARD_HEIGHT, CARD_XY, FACE_WINDOW, OUT_OF_FRAME, Photo

#: The columns of the reader's target; -1 stands for "does not apply".
READER_TARGETS = ("kind", "giant_colors", "card", "number", "colors", "spirals", "crosses", "back", "hand")
_CARD_INDEX = {card_id: index for index, card_id in enumerate(CARDS)}
_MIRRORED_SHARE = 0.06
_MOST_CARDS = 100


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


def _uncovered_part(scene: LabelledScene, card: LabelledCard) -> Floats:
    """The corners of what the rows above and below leave of a card, which the detector may take for all of it."""
    above = [other.corners_xy.astype(np.float32) for other in scene.cards[scene.cards.index(card) + 1 :]]
    to_photo, heights = homography_between(CARD_XY, card.corners_xy), np.linspace(-0.5, 0.5, 29) * CARD_HEIGHT
    middle_xy = project(to_photo, np.outer(heights, (0, 1))).tolist()
    bare = heights[[all(cv2.pointPolygonTest(other, xy, False) < 0 for other in above) for xy in middle_xy]]
    if len(bare) < len(heights) / 2:
        return card.corners_xy
    return project(to_photo, CARD_XY.clip((-1, bare.min()), (1, bare.max())))


def _framed(rng: Rng, scene: LabelledScene) -> tuple[Photo, Floats]:
    """The photo and its N×4×2 outlines; of a whole table, mostly a slice, as the detector is given one."""
    photo, outlines = scene.as_taken, np.array([card.corners_xy for card in scene.top_cards(0.25)]).reshape(-1, 4, 2)
    if "tableaux" in scene.label and rng.random() < 0.75:
        size_wh = (np.array(photo.size_wh) * rng.uniform(0.4, 0.7)).astype(int)
        left, top = np.clip(pick(rng, list(outlines)).mean(0) - size_wh / 2, 0, photo.size_wh - size_wh).astype(int)
        photo, outlines = Photo(photo.pixels[top : top + size_wh[1], left : left + size_wh[0]]), outlines - (left, top)
    return photo, outlines[[share_in_frame(corners_xy, photo.size_wh) > 0.25 for corners_xy in outlines]]


def detector_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    """Each row of the target is a box clipped to the frame and corners from the top left of the image, or nought."""
    if not scene.label.get("all_placed", True):  # it would learn to miss the others
        return
    photo, outlines = _framed(rng, scene)
    canvas, homography = detector_input(photo)
    clipped = project(homography, np.clip(outlines, 0, photo.size_wh)) / INPUT_WH
    outlines = project(homography, outlines) / INPUT_WH
    rows = []
    for corners, box in zip(outlines, clipped, strict=True):
        # The art's own order would be a guess on a Giant; the aligner finds the top afterwards.
        orders = [np.roll(corners, -turn, 0) for turn in range(4)]
        across = np.array([(order[1] + order[2] - order[0] - order[3]) * INPUT_WH for order in orders])
        across /= np.linalg.norm(across, axis=1, keepdims=True)
        ordered = orders[int(np.argmax(across[:, 0] + np.roll(across, -1, 0)[:, 1]))]
        rows.append([*(box.min(0) + box.max(0)) / 2, *np.ptp(box, axis=0), *ordered.ravel()])
    yield Example(canvas, np.pad(np.array(rows).reshape(-1, 12), ((0, _MOST_CARDS - len(rows)), (0, 0))))


def aligner_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    """The target is 8 corner offsets, and the index of the corner that is the card's top left."""
    for card in scene.top_cards(0.35):
        turn = int(rng.integers(4))
        order = [1, 0, 3, 2] if rng.random() < _MIRRORED_SHARE else [0, 1, 2, 3]
        true_xy, short_xy = card.corners_xy[order], _uncovered_part(scene, card)[order]
        rough_xy = true_xy + (short_xy - true_xy) * pick(rng, [0, 1, rng.random()])
        rough_xy = _misled(rng, rough_xy) if rng.random() < 0.4 else rough_xy
        rough_xy = np.roll(jittered(rng, rough_xy, pick(rng, [0.012, 0.025, 0.025, 0.05, 0.08])), turn, 0)
        seen = project(ALIGN_WINDOW.from_photo(rough_xy), np.roll(true_xy, turn, 0))
        offsets = (seen - ALIGN_WINDOW.corners_xy) / ALIGN_WINDOW.card_wh * 10
        has_top = card.content != FOREIGN and not (card.content == FACEDOWN and scene.label.get("plain_backs"))
        # In a photo, the top of a card with no number is only the aligner's own guess.
        has_top &= card.content in CARDS or "sleeves" in scene.label
        target = np.array([*np.clip(offsets, -5, 5).ravel(), turn if has_top else -1])
        yield Example(scene.photo.crop(rough_xy, ALIGN_WINDOW), target)


def _reader_target(content: str, plain_backs: bool | None = None, mirrored: bool = False) -> Floats:
    """`plain_backs` is None where the label does not say."""
    target = {"kind": KINDS.index("other")}
    if content == FACEDOWN:
        target = {"kind": KINDS.index("facedown"), "back": -1 if plain_backs is None else int(plain_backs)}
    elif content in GIANTS:
        target = {"kind": KINDS.index("giant"), "giant_colors": GIANT_COLORS.index(GIANTS[content].colors)}
    elif content in CARDS:
        target = {"kind": KINDS.index("numbered"), "hand": int(mirrored)}
        if not mirrored:
            target.update(card=_CARD_INDEX[content], **attributes_of(CARDS[content]))
    return np.array([target.get(name, -1) for name in READER_TARGETS])


def reader_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    tops, plain_backs = scene.top_cards(0.3), scene.label.get("plain_backs")
    for card in tops:
        if card.content != UNLABELLED and (card.content != FACEDOWN or rng.random() < 0.6):  # backs are many and easy
            corners_xy = jittered(rng, card.corners_xy, pick(rng, [0.005, 0.005, 0.012, 0.03]))
            if card.content not in CARDS and rng.random() < (0.2 if card.content in GIANTS else 0.5):
                corners_xy = np.roll(corners_xy, pick(rng, [2, 2, 2, 1, 3]), 0)
            mirrored = rng.random() < (_MIRRORED_SHARE if card.content in CARDS else 0.3)
            crop = scene.photo.crop(corners_xy[[1, 0, 3, 2]] if mirrored else corners_xy, FACE_WINDOW)
            if rng.random() < 0.08:  # the frame cuts off a side
                beyond = rectangle(400, 400, (rng.uniform(205, 260), 0)) @ rotation(rng.uniform(0, 7)) + (48, 64)
                cv2.fillConvexPoly(crop, beyond.astype(np.int32), OUT_OF_FRAME)
            yield Example(crop, _reader_target(card.content, plain_backs, mirrored))
    if tops and scene.label.get("all_placed", True):
        stray_xy = pick(rng, scene.cards).corners_xy
        stray_xy = stray_xy + rng.normal(0, pick(rng, [0.05, 1])) * (stray_xy[1] - stray_xy[pick(rng, [0, 2, 3])])
        if all(overlap(stray_xy, card.corners_xy) < 0.68 for card in scene.top_cards(0)):
            yield Example(scene.photo.crop(stray_xy, FACE_WINDOW), _reader_target(FOREIGN))
    for space, corners in scene.label.get("printed_places", {}).items():
        if scene.boards[0][space] == EMPTY and share_in_frame(np.array(corners), scene.photo.size_wh) > 0.5:
            place_xy = np.roll(jittered(rng, np.array(corners), 0.02), pick(rng, [0, 0, 2, 1]), 0)
            yield Example(scene.photo.crop(place_xy, FACE_WINDOW), _reader_target(FOREIGN))
    for card in scene.top_cards(-1):
        if card.seen < 0.15 and share_in_frame(card.corners_xy, scene.photo.size_wh) > 0.5:  # a thing in its place
            yield Example(scene.photo.crop(card.corners_xy, FACE_WINDOW), _reader_target(FOREIGN))
