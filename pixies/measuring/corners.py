"""Where the cards of a labelled photo lie: as its label says, or else as recognition finds them."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from pixies.measuring.evaluation import pair_up
from pixies.measuring.labels import Label
from vision.arrays import Floats, area
from vision.decode.seats import find_sightings
from vision.decode.tableaux import decode
from vision.errors import NoTableauError
from vision.evidence import Evidence, SeenCard
from vision.load import photo_size
from vision.networks import Networks
from vision.perceive.cards import perceive
from vision.perceive.detect import Outline
from vision.perceive.refine import refine_outlines
from vision.photo_files import photo_bytes
from vision.rectify import Photo

#: The index of a label's tableau, and a space.
Place = tuple[int, str]
#: Corners that a person marked give way to the aligner's if those lie so near, in card sides.
_AS_MARKED = 0.12
_LEAST_AREA = 200
_SURELY_READ = 0.9


@dataclass(frozen=True)
class Located:
    """The `corners` are in the `photo`, which may be reduced or flipped. The `missing` cards have none."""

    photo: Photo
    evidence: Evidence
    corners: dict[Place, Floats]
    missing: list[Place]
    #: The file's long side, in the pixels of the `photo`.
    scale: float

    def in_the_file(self, points_xy: Floats) -> Floats:
        """Turns points of the `photo` into the file's pixels."""
        return np.asarray(_flipped(self.photo, points_xy) / self.scale)


def located(path: Path, label: Label, networks: Networks) -> Located:
    """Raises `PhotoError`."""
    data = photo_bytes(path)
    evidence, photo = perceive(data, networks)
    scale, corners = max(photo.size_wh) / max(photo_size(data)), _found(evidence, label, networks)
    for place, marked_xy in marked_corners(label).items():
        marked_xy = _flipped(photo, marked_xy * scale)
        corners[place] = _refined(photo, marked_xy[[1, 0, 3, 2]] if photo.is_flipped else marked_xy, networks)
    places = [(player, space) for player, board in enumerate(label.boards) for space in board.contents]
    missing = [place for place in places if place not in corners]
    return Located(photo, evidence, {place: corners[place] for place in places if place in corners}, missing, scale)


def _flipped(photo: Photo, points_xy: Floats) -> Floats:
    return points_xy * (-1, 1) + (photo.size_wh[0] - 1, 0) if photo.is_flipped else points_xy


def _found(evidence: Evidence, label: Label, networks: Networks) -> dict[Place, Floats]:
    """A numbered card is known by its face even where no grid is found."""
    read = {card.read_as: card.corners_xy for card in evidence.cards[::-1] if card.read_chance > _SURELY_READ}
    corners = {
        (player, space): read[content]
        for player, board in enumerate(label.boards)
        for space, content in board.contents.items()
        if content in read
    }
    with suppress(NoTableauError):
        sightings = find_sightings(evidence, networks.weights)[0]
        tableaux = [decode([sighting])[0] for sighting in sightings]
        for player, found in pair_up(label.boards, [tableau.board for tableau in tableaux]):
            if player is not None and found is not None:
                cards, board = sightings[found].evidence.cards, tableaux[found].board
                if any(label.boards[player][space] == board[space] for space in board.faceup):
                    seen = {space: cards[index] for space, index in tableaux[found].cards.items()}
                    corners |= {
                        (player, space): seen_xy.corners_xy for space, seen_xy in seen.items() if _is_sure(seen_xy)
                    }
    return corners


def _is_sure(card: SeenCard) -> bool:
    """A faint outline is a guess, and must not become a label."""
    return card.detected > 0 and card.chance_of("other") < 0.9


def _refined(photo: Photo, marked_xy: Floats, networks: Networks) -> Floats:
    for outline in refine_outlines(photo, [Outline(marked_xy, 0.9)], networks.aligner):
        ways = [np.roll(outline.corners_xy, turn, 0) for turn in range(4)]
        errors = [np.linalg.norm(way - marked_xy, axis=1).max() for way in ways]
        if min(errors) < _AS_MARKED * np.sqrt(area(marked_xy)):
            return ways[int(np.argmin(errors))]
    return marked_xy


def marked_corners(label: Label) -> dict[Place, Floats]:
    """Gives the corners in the file's pixels. An entry of `cards` that is no top card's outline is passed over."""
    corners, cards = {}, label.value.get("cards")
    for card in cards if isinstance(cards, list) else ():
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            corners_xy = np.array(card["corners"], float).reshape(4, 2)
            if not card.get("lower") and is_outline(corners_xy):
                corners[_place_of(card, label)] = corners_xy
    return corners


def is_outline(corners_xy: Floats) -> bool:
    is_finite = bool((np.abs(corners_xy) < 10**6).all())
    return is_finite and cv2.isContourConvex(corners_xy.astype(np.float32)) and area(corners_xy) > _LEAST_AREA


def clockwise(corners_xy: Floats) -> Floats:
    """Sorts four points clockwise. The first stays first."""
    angles = np.angle((corners_xy - corners_xy.mean(0)) @ (1, 1j))
    return corners_xy[np.argsort((angles - angles[0]) % (2 * np.pi))]


def with_corners(label: Label, place: Place, corners_xy: Floats | None) -> bytes:
    """Gives the label's file, with these corners for one card, or with none."""
    (player, space), cards = place, label.value.get("cards")
    cards = [
        card
        for card in (cards if isinstance(cards, list) else [])
        if not isinstance(card, dict) or card.get("lower") or _place_of(card, label) != place
    ]
    if corners_xy is not None:
        card = {"content": label.boards[player][space], "space": space, "lower": False}
        cards.append({**card, "player": player, "corners": corners_xy.round(1).tolist()})
    return json.dumps({**label.value, "cards": cards}).encode() + b"\n"


def _place_of(card: dict[str, Any], label: Label) -> Place:
    """In a generated scene of one tableau, a neighbour's cards have no space."""
    return card.get("player", 0) if label.is_table else 0, card.get("space", "")
