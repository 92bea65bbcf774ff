"""Takes one photo through each stage of finding and reading its cards."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from vision.arrays import overlaps, sigmoid
from vision.cores import each, meanwhile
from vision.evidence import Evidence, SeenCard
from vision.load import Held, PhotoSource, held, load_photo, photo_size
from vision.matcher import Matcher
from vision.networks import Network, Networks
from vision.perceive.blanks import blanks_in
from vision.perceive.detect import Outline, card_side, detect_cards, first_pass, with_close_ups
from vision.perceive.known import recognised
from vision.perceive.light import white_gains
from vision.perceive.printed_places import doubted_if_bare
from vision.perceive.read import is_mirrored, read_faces, seen_cards, white_and_sharpness
from vision.perceive.refine import refine_outlines
from vision.plane import fit_plane
from vision.rectify import FACE_WINDOW, Photo

#: Cards with a smaller side than this, in pixels, are worth decoding the file again for.
_SIDE_FOR_STACKS = 150
#: The second decoding keeps from one to four times as many pixels as this, if the file has them.
_CLOSER_PIXELS = 4.5e6
#: A lower card is sometimes detected too, with this much of it under a numbered card.
_COVERED = 0.45
#: An outline below this logit, with no print that the reader knows, is often half of a lower card.
_SURELY_DETECTED = 1


def perceive(
    source: PhotoSource,
    networks: Networks,
    matcher: Matcher = Matcher(),
    stage_done: Callable[[str], None] = lambda _stage: None,
    may_be_close: bool = False,
) -> tuple[Evidence, Photo]:
    """Gives the evidence, and the photo that its corners refer to: upright, reduced, and not mirrored."""
    data = held(source)
    photo = Photo(load_photo(data))
    stage_done("load")
    photo, outlines = _detected(data, photo, networks.detector)
    outlines = with_close_ups(photo, outlines, networks.detector) if may_be_close else outlines
    photo.gains = white_gains(photo, [o.corners_xy for o in outlines if o.confidence > outlines[0].confidence / 2])
    stage_done("detect")
    outlines = refine_outlines(photo, outlines, networks.aligner)
    stage_done("refine")
    faces = [photo.crop(outline.corners_xy, FACE_WINDOW) for outline in outlines]
    logits = read_faces(faces, networks.reader)
    if is_mirrored(logits):
        photo, outlines = _unmirrored(photo, outlines)
        logits = read_faces([cv2.flip(face, 1) for face in faces], networks.reader)
    cards = [doubted_if_bare(photo, card) for card in seen_cards(outlines, logits)]
    tops = seeming_tops(cards)
    printed = [index for index, card in enumerate(cards) if card in tops and card.chance_of("plain", "other") < 0.5]
    printed_xy = [cards[index].corners_xy for index in printed]
    plane = fit_plane(np.array(printed_xy)) if printed else np.eye(3)
    white_level, sharpness = np.median([white_and_sharpness(faces[index]) for index in printed] or [(0, 0)], axis=0)
    if matcher.pictures:
        cards = each(lambda card: recognised(photo, card, tops, matcher), cards)
    stage_done("read")
    light, blanks = (float(white_level), float(sharpness)), blanks_in(photo.pixels)
    return Evidence(photo.size_wh, plane, tuple(cards), *light, blanks, matcher.stamp), photo


def _detected(data: Held, photo: Photo, detector: Network) -> tuple[Photo, list[Outline]]:
    """Detects the cards, and decodes the file again at a larger size if they are small."""
    first = first_pass(photo, detector)
    side, (short, long) = card_side(first), sorted(photo.size_wh)
    wanted = min(long * _SIDE_FOR_STACKS / (side or np.inf), np.sqrt(_CLOSER_PIXELS * long / short))
    if wanted <= long or max(photo_size(data)) <= long:
        return photo, detect_cards(photo, detector, first)
    with meanwhile(lambda: load_photo(data, int(wanted))) as loaded:
        outlines, closer = detect_cards(photo, detector, first), Photo(loaded())
    scale = np.divide(closer.size_wh, photo.size_wh)
    return closer, [Outline((outline.corners_xy + 0.5) * scale - 0.5, outline.confidence) for outline in outlines]


def _unmirrored(photo: Photo, outlines: list[Outline]) -> tuple[Photo, list[Outline]]:
    flipped = Photo(cv2.flip(photo.pixels, 1))
    flipped.gains, flipped.is_flipped, right_edge = photo.gains, True, (photo.size_wh[0] - 1, 0)
    return flipped, [Outline(o.corners_xy[[1, 0, 3, 2]] * (-1, 1) + right_edge, o.confidence) for o in outlines]


def seeming_tops(cards: Sequence[SeenCard]) -> list[SeenCard]:
    """Gives the cards that seem to lie uncovered. `cards` come surest first, and all stay in the evidence."""
    shares = overlaps(np.array([card.corners_xy for card in cards]))
    numbered = np.array([card.chance_of("numbered") > 0.5 for card in cards])
    return [
        card
        for index, card in enumerate(cards)
        if _is_a_whole_card(card)
        and not ((shares[index] > _COVERED) & numbered)[: index if numbered[index] else None].any()
    ]


def _is_a_whole_card(card: SeenCard) -> bool:
    """The fainter its outline, the surer the reader must be of its print."""
    unprinted = card.chance_of("other", "plain")
    return card.detected > _SURELY_DETECTED or unprinted < min(0.5, float(sigmoid(card.detected)))
