"""A photo with its label, as training reads it."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from scoring.board_file import board_from_dict
from training.scenes.chance import Rng
from vision.arrays import Floats, Pixels, homography_between, project, rotation
from vision.load import load_photo
from vision.perceive.light import white_gains
from vision.rectify import CARD_XY, Photo, Window, outline_mask

#: The content of a card that lies in a photo, and of which its label says nothing.
UNLABELLED = "unlabelled"
#: Points spread over a card, for measuring how much of it shows.
_ON_A_CARD = (np.indices((8, 8)).reshape(2, -1).T - 3.5) / 4 * CARD_XY[2]
_WHOLE_CARD = Window((250, 350), (250, 350))


class Example(NamedTuple):
    crop: Pixels
    target: Floats


@dataclass(frozen=True, eq=False)
class LabelledCard:
    """`seen` is the share of it that is in the frame and under no thing."""

    content: str
    player: int
    space: str | None
    lower: bool
    validated: bool
    corners_xy: Floats
    seen: float


class LabelledScene:
    def __init__(self, label: dict[str, Any], jpeg: bytes) -> None:
        self.label = label
        self.boards = [board_from_dict(board) for board in label.get("tableaux", [label])]
        self.as_taken = Photo(load_photo(jpeg, 10**6, min_side=1))

    @classmethod
    def load(cls, label: Path) -> "LabelledScene":
        return cls(json.loads(label.read_bytes()), label.with_suffix(".jpg").read_bytes())

    @cached_property
    def _in_sight(self) -> Pixels:
        in_sight = np.ones(self.as_taken.size_wh[::-1], np.uint8)
        for outline in self.label.get("things", ()):
            cv2.fillPoly(in_sight, [np.array(outline, np.int32)], (0,))
        return in_sight

    @cached_property
    def cards(self) -> list[LabelledCard]:
        in_sight, cards = np.pad(self._in_sight, 1), []
        for card in self.label["cards"]:
            player, space, corners_xy = card.get("player", 0), card["space"], np.array(card["corners"])
            points_xy = project(homography_between(CARD_XY, corners_xy), _ON_A_CARD) + 1
            x, y = points_xy.clip(0, np.add(self.as_taken.size_wh, 1)).astype(int).T
            validated, seen = space in self.boards[player].validated, float(in_sight[y, x].mean())
            cards.append(LabelledCard(card["content"], player, space, card["lower"], validated, corners_xy, seen))
        return cards

    @cached_property
    def photo(self) -> Photo:
        """With the light's colour taken out, as every network but the detector sees it."""
        photo = Photo(self.as_taken.pixels)
        photo.gains = white_gains(photo, [card.corners_xy for card in self.top_cards(0.5)[::-1][:8]])
        return photo

    def top_cards(self, least_seen: float) -> list[LabelledCard]:
        return [card for card in self.cards if not card.lower and card.seen > least_seen]

    def card_beneath(self, top: LabelledCard) -> LabelledCard | None:
        return next((c for c in self.cards if c.lower and (c.player, c.space) == (top.player, top.space)), None)

    def share_showing_beneath(self, top: LabelledCard) -> float | None:
        """Of its lower card, what is in the frame and under no card or thing. None if the label places none."""
        if (lower := self.card_beneath(top)) is None:
            return None
        to_view, size_wh = _WHOLE_CARD.from_photo(lower.corners_xy), _WHOLE_CARD.size_wh
        showing = cv2.warpPerspective(self._in_sight, to_view, size_wh, flags=cv2.INTER_NEAREST)
        above_xy = [card.corners_xy for card in self.cards[self.cards.index(lower) + 1 :]]
        return float(np.mean(showing & (outline_mask(_WHOLE_CARD, lower.corners_xy, above_xy) == 0)))

    def offset_beneath(self, top: LabelledCard) -> Floats:
        """In card widths. Nought where the label places no lower card."""
        lower, to_card = self.card_beneath(top), homography_between(top.corners_xy, CARD_XY)
        return np.asarray(project(to_card, lower.corners_xy).mean(0)) if lower else np.zeros(2)


def jittered(rng: Rng, corners_xy: Floats, spread: float) -> Floats:
    """Corners as an earlier stage might give them; `spread` is in card widths."""
    moved = CARD_XY @ rotation(rng.normal(0, spread * 0.7)) * rng.normal(1, spread * 0.7)
    moved += rng.normal(0, spread * 0.6, 2) + rng.normal(0, spread * 0.6, (4, 2))
    return project(homography_between(CARD_XY, corners_xy), moved)
