"""A photo with its label, as training reads it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from scoring.board_file import board_from_dict
from training.scenes.chance import Rng
from vision.arrays import Floats, Pixels, homography_between, project, rotation, share_in_frame
from vision.load import load_photo
from vision.perceive.light import white_gains
from vision.rectify import CARD_XY, Photo

#: Names one card of one scene.
CardKey = str


class Example(NamedTuple):
    """An example that names its `card` has a say in how often that card is shown again."""

    crop: Pixels
    target: Floats
    card: CardKey | None = None


@dataclass(frozen=True, eq=False)
class LabelledCard:
    key: CardKey
    content: str
    player: int
    space: str | None
    lower: bool
    validated: bool
    corners_xy: Floats


class LabelledScene:
    """Reads its files when they are first needed. Crops that are slow to make may be kept in `cache`."""

    def __init__(
        self, path: Path, is_due: Callable[[CardKey], bool] = lambda _card: True, cache: Path | None = None
    ) -> None:
        self.path, self.is_due, self.cache = path, is_due, cache
        self.label = json.loads(path.read_bytes())

    def key(self, index: int) -> CardKey:
        return f"{self.path.stem}/{index}"

    @cached_property
    def cards(self) -> list[LabelledCard]:
        boards = [board_from_dict(board) for board in self.label.get("tableaux", [self.label])]
        cards = []
        for index, card in enumerate(self.label["cards"]):
            player, space, corners_xy = card.get("player", 0), card["space"], np.array(card["corners"])
            validated = space in boards[player].validated
            cards.append(
                LabelledCard(self.key(index), card["content"], player, space, card["lower"], validated, corners_xy)
            )
        return cards

    @cached_property
    def as_taken(self) -> Photo:
        return Photo(load_photo(self.path.with_suffix(".jpg"), need_color=False))

    @cached_property
    def photo(self) -> Photo:
        """With the light's colour taken out, as every network but the detector sees it."""
        photo = Photo(self.as_taken.pixels)
        photo.gains = white_gains(photo, [card.corners_xy for card in self.top_cards(0.5)[::-1][:8]])
        return photo

    def top_cards(self, min_share: float) -> list[LabelledCard]:
        size_wh = self.as_taken.size_wh
        return [c for c in self.cards if not c.lower and share_in_frame(c.corners_xy, size_wh) > min_share]

    def card_beneath(self, top: LabelledCard) -> LabelledCard | None:
        return next((c for c in self.cards if c.lower and (c.player, c.space) == (top.player, top.space)), None)

    def offset_beneath(self, top: LabelledCard) -> Floats:
        """In card widths. Nought where the label places no lower card."""
        lower, to_card = self.card_beneath(top), homography_between(top.corners_xy, CARD_XY)
        return np.asarray(project(to_card, lower.corners_xy).mean(0)) if lower else np.zeros(2)


def jittered(rng: Rng, corners_xy: Floats, spread: float) -> Floats:
    """Corners as an earlier stage might give them; `spread` is in card widths."""
    moved = CARD_XY @ rotation(rng.normal(0, spread * 0.7)) * rng.normal(1, spread * 0.7)
    moved += rng.normal(0, spread * 0.6, 2) + rng.normal(0, spread * 0.6, (4, 2))
    return project(homography_between(CARD_XY, corners_xy), moved)


def color_mix(rng: Rng) -> Floats:
    """A 3×3 matrix that gives other light for each showing of a scene."""
    return np.asarray(np.eye(3) * rng.uniform(0.8, 1.15) + rng.normal(0, 0.03, (3, 3)))


def tinted(rng: Rng, crop: Pixels) -> Pixels:
    mix = np.eye(crop.shape[2])
    mix[:3, :3] = color_mix(rng)
    return cv2.transform(crop, mix)
