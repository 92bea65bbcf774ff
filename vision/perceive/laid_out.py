"""Cuts out cards that lie side by side, with no grid, as a deck is learnt from them."""

from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from scoring.text import Text
from vision.arrays import Floats, Pixels, homography_between, overlaps, project
from vision.cores import each
from vision.decoded import Flaw
from vision.errors import PhotoError
from vision.evidence import Evidence, SeenCard
from vision.networks import Networks
from vision.perceive.cards import seeming_tops
from vision.perceive.rims import on_their_rims, rim_of
from vision.perceive.spaces import SpacesView
from vision.plane import fit_plane, headings, shape_errors
from vision.rectify import CARD_HEIGHT, CARD_XY, DECK_WINDOW, Photo, card_width

NO_CARDS = Text("There is no Pixies card in this photo; lay them out side by side, faceup, and take it from above.")
#: The detector's logit, and how far the corners may lie from a card's, in card widths.
_WELL_DETECTED, _CARD_SHAPED = 0, 0.08
#: A patch of a bold cloth is detected at least this much more faintly than the cards are.
_FAINTER = 0.8
#: This share of the printed picture must be in the frame. The others may be under a card, a thing and glare.
_IN_FRAME, _UNDER_A_CARD, _UNDER_A_THING, _UNDER_GLARE = 0.995, 0.03, 0.25, 0.01
#: The spaces finder gives a little glare to many a card.
_SEEMS_GLARE = 0.04
#: A card that is narrower than this, in pixels, does not show the icon in which twins differ.
_LEAST_WIDTH = 110
#: Nothing printed is so much brighter than the border.
_GLARING = 1.07
#: The level that the border is brought to.
WHITE = 238
#: Points of a card at which its border shows, however narrow that is: just outside the picture.
_ON_THE_BORDER = np.array([0.449, 0.647])
#: People mostly lay cards out upright. It takes this share of the cards, net, to say that they are upside down.
_UPSIDE_DOWN = 0.6
#: The middles of a grid round a card on space 5.
_SPACES_XY = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]) * (1.25, 1.6)


@dataclass(frozen=True, eq=False)
class LaidCard:
    """`face` is upright and evenly lit. `place` is its middle on the table, where the cards' tops point up."""

    seen: SeenCard
    face: Pixels
    place: complex
    flaw: Flaw | None


@dataclass(frozen=True, eq=False)
class LaidOut:
    """`rim` is how far their border and sleeves reach beyond the digital art's, in card widths."""

    cards: tuple[LaidCard, ...]
    rim: float | None

    @property
    def rows(self) -> list[list[LaidCard]]:
        """The cards in rows, from the top left."""
        rows: list[list[LaidCard]] = []
        for card in sorted(self.cards, key=lambda card: card.place.real):
            level = [row for row in rows if abs(row[-1].place.imag - card.place.imag) < CARD_HEIGHT / 2]
            if level:
                min(level, key=lambda row: abs(row[-1].place.imag - card.place.imag)).append(card)
            else:
                rows.append([card])
        return sorted(rows, key=lambda row: float(np.mean([card.place.imag for card in row])))

    def upside_down(self) -> "LaidOut":
        """Turns the whole layout round. A numbered card keeps its face, as its number shows which way is up."""
        turned = [
            replace(card, place=-card.place, face=card.face if is_read(card.seen) else cv2.flip(card.face, -1))
            for card in self.cards
        ]
        return replace(self, cards=tuple(turned))


def cut_out(photo: Photo, evidence: Evidence, networks: Networks) -> LaidOut:
    """Raises `PhotoError` if there is no card."""
    found = [card for card in seeming_tops(evidence.cards) if card.detected > _WELL_DETECTED]
    if found:  # fit the plane again, now with the cards of an unknown design too
        evidence = replace(evidence, plane=fit_plane(np.array([card.corners_xy for card in found])))
    found = [card for card in found if _is_card(card, evidence)]
    if not found:
        raise PhotoError(NO_CARDS)
    faint = np.median([card.detected for card in found]) - _FAINTER
    found = [card for card in found if card.detected > faint or card.chance_of("giant") > 0.9 or is_read(card)]
    heading = _heading(found, evidence)
    outlines = [_upright(card, evidence.plane, heading) for card in found]
    rim = rim_of(photo, outlines)
    outlines = on_their_rims(photo, outlines, evidence.plane, rim or 0)
    pictures_xy = np.array([project(homography_between(CARD_XY, xy), CARD_XY * (0.87, 0.91)) for xy in outlines])
    covered = overlaps(pictures_xy).max(1)

    def laid(index: int) -> LaidCard:
        corners_xy = outlines[index]
        face, glaring = _evenly_lit(photo.crop(corners_xy, DECK_WINDOW))
        thing, glare = _hidden(photo, corners_xy, networks)
        flaws: dict[Flaw, bool] = {
            "cut": evidence.share_in_frame(pictures_xy[index]) < _IN_FRAME,
            "too_small": card_width(corners_xy) < _LEAST_WIDTH,
            "glare": glaring > _UNDER_GLARE or glare > _SEEMS_GLARE,
            "covered": covered[index] > _UNDER_A_CARD or thing > _UNDER_A_THING,
        }
        place = complex(*project(evidence.plane, corners_xy).mean(0)) / heading
        flaw = next((flaw for flaw, has_it in flaws.items() if has_it), None)
        return LaidCard(replace(found[index], corners_xy=corners_xy), face, place, flaw)

    return LaidOut(tuple(each(laid, range(len(found)))), rim)


def _is_card(card: SeenCard, evidence: Evidence) -> bool:
    is_cut = evidence.share_in_frame(card.corners_xy) < _IN_FRAME
    is_shaped = is_cut or shape_errors(project(evidence.plane, card.corners_xy)[None])[0] < _CARD_SHAPED
    return bool(card.chance_of("plain") < 0.5 and is_shaped)


def is_read(card: SeenCard) -> bool:
    """Says whether it was surely read as a numbered card. Only such a card shows which way up it is."""
    return card.read_chance > 0.9


def _heading(cards: list[SeenCard], evidence: Evidence) -> complex:
    """The aligner can only guess at the top of a Giant that it has never seen."""
    of_each = headings(project(evidence.plane, np.array([card.corners_xy for card in cards])))
    axis = np.exp(0.5j * np.angle((of_each**2).sum()))
    left, right = project(evidence.plane, np.array([(0.4, 0.5), (0.6, 0.5)]) * evidence.size_wh) @ (1, 1j)
    as_held = np.cos(np.angle((right - left) / axis))
    return complex(axis if (of_each / axis).real.sum() / (len(of_each) + 1) + _UPSIDE_DOWN * as_held > 0 else -axis)


def _upright(card: SeenCard, plane: Floats, heading: complex) -> Floats:
    is_against = (headings(project(plane, card.corners_xy)) / heading).real < 0
    return np.roll(card.corners_xy, 2 * (is_against and not is_read(card)), 0)


def _evenly_lit(crop: Pixels) -> tuple[Pixels, float]:
    """Evens the light out by the white border. Also gives the share of the card that glares."""
    height, width = crop.shape[:2]
    small = cv2.resize(crop, (width // 2, height // 2), interpolation=cv2.INTER_AREA).astype(np.float32)
    half = _ON_THE_BORDER * small.shape[1]
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * half + np.divide(small.shape[1::-1], 2)
    ring_xy = np.concatenate([np.linspace(a, b, 8, endpoint=False) for a, b in pairwise(corners)])
    x, y = ring_xy.astype(int).T
    whites = cv2.dilate(cv2.blur(small, (2, 2)), np.ones((5, 5), np.uint8))[y, x]
    whites = np.median([np.roll(whites, step, 0) for step in (-1, 0, 1)], 0)
    grid_xy = (np.indices((12, 16)).T + 0.5) / (12, 16) * small.shape[1::-1]
    nearness = 1 / (np.linalg.norm(grid_xy[:, :, None] - ring_xy, axis=3) ** 3 + 1)
    light = cv2.resize((nearness @ whites / nearness.sum(2, keepdims=True)).astype(np.float32), (width, height))
    relative = crop / np.maximum(light, 20)
    is_glaring = cv2.blur(crop, (9, 9)).min(2) > _GLARING * np.percentile(whites.max(1), 85)
    return cv2.convertScaleAbs(relative, alpha=WHITE), float(is_glaring.mean())


def _hidden(photo: Photo, corners_xy: Floats, networks: Networks) -> tuple[float, float]:
    """Gives the shares under a thing and under glare, as if the card were the middle of a tableau."""
    middles_xy = project(homography_between(CARD_XY, corners_xy), _SPACES_XY)
    middle = SpacesView(photo, middles_xy, networks.spaces).spaces_at(middles_xy)[4]
    return middle.thing, middle.glare
