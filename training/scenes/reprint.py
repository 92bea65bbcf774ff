"""Scenes whose table, light, card edges and shadows are a real photo's. Only the faces are printed in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from scoring.board import Board
from scoring.board_file import board_to_dict
from scoring.cards import GIANTS
from scoring.spaces import FACEDOWN, GRID_SPACES, cards_for
from training.scenes import phone
from training.scenes.camera import develop
from training.scenes.chance import Rng, between, pick
from training.scenes.decks import StandInDeck
from training.scenes.finish import Finish
from training.scenes.layout import DROPPED_REACH, FOREIGN, THINNEST_SLIVER
from training.scenes.real_cards import RealCards
from training.scenes.render import Scene
from vision.arrays import Floats, Pixels, area, homography_between, overlap, project, rectangle, rotation
from vision.load import encode_jpeg
from vision.rectify import CARD_HEIGHT, CARD_XY, Photo, Window

#: The level of the digital art's border.
_PAPER = 253
_CARD_WIDTH, _MARGIN = 200, 12
_WINDOW = Window((224, 304), (_CARD_WIDTH, 280))
#: In the window's pixels: how far in from its edge a playing card is bare, and the radius of its corners.
_BARE, _RADIUS = 5, 11
#: The shares of the cards that keep their own face, and that become a back or a Giant.
_KEPT, _BACKS, _GIANTS = 0.06, 0.08, 0.12


def _depths() -> Floats:
    """H×W: how far each of the window's pixels lies within the card."""
    x, y = (
        np.abs(np.arange(side) - (side - 1) / 2) - card / 2 + _RADIUS
        for side, card in zip(_WINDOW.size_wh, _WINDOW.card_wh, strict=True)
    )
    outside = np.hypot(x.clip(0), y.clip(0)[:, None]) + np.minimum(np.maximum(x, y[:, None]), 0)
    return np.asarray(_RADIUS - outside, np.float32)


_DEPTHS = _depths()


@dataclass(frozen=True)
class Reprinter:
    deck: StandInDeck
    real: RealCards

    def scene(self, seed: Sequence[int]) -> Scene:
        rng = np.random.default_rng(seed)
        photo = self.real.photos[rng.choice(len(self.real.photos), p=self._shares)]
        finish, image = Finish.draw(rng, "none", 0).of_any_print(rng), photo.pixels.copy()
        labels = [_label(FOREIGN, None, corners_xy) for corners_xy in photo.rough]
        contents, validated = dict[str, str](), list[str]()
        for corners_xy, space in zip(photo.exact, rng.permutation(GRID_SPACES).tolist(), strict=False):
            corners_xy, kind = np.roll(corners_xy, 2 * int(rng.random() < 0.5), 0), rng.random()
            if kind < _KEPT:
                labels.append(_label(FOREIGN, None, corners_xy))
                continue
            others = [xy for xy in (*photo.exact, *photo.rough) if overlap(xy, corners_xy) < 0.5]
            blank, content = _blank(Photo(photo.pixels).crop(corners_xy, _WINDOW)), pick(rng, cards_for(space)).id
            if kind < _KEPT + _BACKS + _GIANTS:
                content = FACEDOWN if kind < _KEPT + _BACKS else pick(rng, list(GIANTS))
            elif rng.random() < 0.5:
                self._print(rng, image, blank, FACEDOWN, corners_xy, finish, is_copy=False)
                labels.append(_label(FACEDOWN, space, corners_xy, lower=True))
                corners_xy = _aside(rng, corners_xy, others)
                validated.append(space)
            # Single cards are copied too, or the seam of a copy would give a stack away.
            is_copy = space in validated or rng.random() < 0.4
            labels.append(_label(content, space, self._print(rng, image, blank, content, corners_xy, finish, is_copy)))
            contents[space] = FACEDOWN if content in GIANTS else content
        card_width = float(np.sqrt(area(photo.exact[0]) / CARD_HEIGHT))
        image = phone.cast_shadows(rng, image, card_width) if rng.random() < 0.2 else image
        image = phone.processed(rng, develop(rng, image, card_width * 0.45), card_width)
        label = {**board_to_dict(Board(contents, validated)), "cards": labels, "all_placed": False}
        return Scene(encode_jpeg(image, between(rng, 60, 95)), label | {"plain_backs": False})

    @property
    def _shares(self) -> Floats:
        """A card is judged beside the others of its photo, so photos with several count for more."""
        counts = np.array([len(photo.exact) for photo in self.real.photos]) ** 1.5
        return np.asarray(counts / counts.sum())

    def _print(
        self, rng: Rng, image: Pixels, blank: Floats, content: str, corners_xy: Floats, finish: Finish, is_copy: bool
    ) -> Floats:
        """Returns the outline of the print, which is cut a little off centre."""
        print_xy = CARD_XY * finish.print_scale + rng.uniform(-1, 1, 2) * finish.off_center
        face = cv2.resize(self.deck.face(rng, content), _WINDOW.card_wh, interpolation=cv2.INTER_AREA)
        to_window = homography_between(
            rectangle(*_WINDOW.card_wh) + np.subtract(_WINDOW.card_wh, 1) / 2,
            project(homography_between(CARD_XY, _WINDOW.corners_xy), print_xy),
        )
        ink = cv2.warpPerspective(face, to_window, _WINDOW.size_wh, borderMode=cv2.BORDER_REPLICATE)
        ink = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.5, 1.1)) * np.float32((1 - finish.dullness / 2) / _PAPER)
        printed = blank * np.minimum(ink + np.float32(finish.dullness / 2), 1)
        alpha = np.clip((_DEPTHS + rng.uniform(-0.6, 1) if is_copy else _DEPTHS - 1.5) * 0.8 + 0.5, 0, 1)
        shade = _own_shadow(blank) if is_copy else np.ones_like(alpha)
        layers = np.dstack([printed * alpha[..., None], 1 - (1 - alpha) * shade]).astype(np.float32)
        reach_xy = project(_WINDOW.to_photo(corners_xy), rectangle(*_WINDOW.size_wh) + np.divide(_WINDOW.size_wh, 2))
        low, high = (
            corner_xy.clip(0, image.shape[1::-1]).astype(int) for corner_xy in (reach_xy.min(0), reach_xy.max(0))
        )
        warped = cv2.warpPerspective(layers, _WINDOW.to_photo(corners_xy - low), (high - low).tolist())
        region = image[low[1] : high[1], low[0] : high[0]]
        region[:] = (region * (1 - warped[..., 3:]) + warped[..., :3] + 0.5).clip(0, 255)
        return project(homography_between(CARD_XY, corners_xy), print_xy)


def _label(content: str, space: str | None, corners_xy: Floats, lower: bool = False) -> dict[str, Any]:
    return {"content": content, "space": space, "lower": lower, "corners": corners_xy.round(1).tolist()}


def _blank(view: Pixels) -> Floats:
    """The card with its pips wiped off. Its edge stays, and so does the light that falls on it."""
    inner = np.s_[_MARGIN + 3 : -_MARGIN - 3, _MARGIN + 3 : -_MARGIN - 3]
    small = cv2.resize(view[inner], (24, 34), interpolation=cv2.INTER_AREA)
    margins = np.concatenate([view[inner][[1, -2], 12:-12].reshape(-1, 3), view[inner][12:-12, [1, -2]].reshape(-1, 3)])
    is_inked = (small < 0.88 * np.percentile(margins, 30, axis=0)).any(2).astype(np.uint8)
    is_inked[2:-2, 2:-2] = 1
    paper = cv2.blur(cv2.inpaint(small, is_inked, 4, cv2.INPAINT_NS), (3, 3))
    paper = cv2.resize(np.maximum(paper, np.percentile(margins, 10, axis=0).astype(np.uint8)), _WINDOW.size_wh)
    wiped = np.clip((_DEPTHS - _BARE) / 2 + 1, 0, 1)[..., None]
    return np.asarray(view * (1 - wiped) + paper * wiped, np.float32)


def _own_shadow(view: Floats) -> Floats:
    """H×W: how much light the card leaves to the table beside it, by side and distance."""
    grey, shade = view.mean(2), np.ones(view.shape[:2], np.float32)
    for turns in range(4):
        profile = np.median(np.rot90(grey, turns)[: _MARGIN + 2, 2 * _MARGIN : -2 * _MARGIN], axis=1) + 4
        kept = np.minimum.accumulate(np.minimum(profile / profile[:4].mean(), 1))
        kept[:4] = 1
        band = np.rot90(shade, turns)[: _MARGIN + 2, _MARGIN + 2 : -_MARGIN - 2]
        band *= kept[:, None]
    return shade


def _aside(rng: Rng, corners_xy: Floats, others_xy: list[Floats]) -> Floats:
    """Where a card lands that is dropped on this one, or that fans it out."""
    reach = rng.uniform(*DROPPED_REACH) if rng.random() < 0.75 else rng.uniform(THINNEST_SLIVER, 0.3)

    def landed() -> Floats:
        moved_xy = CARD_XY @ rotation(np.radians(rng.normal(0, 1.1))) + reach * rotation(rng.uniform(0, 2 * np.pi))[0]
        return project(homography_between(CARD_XY, corners_xy), moved_xy)

    return min((landed() for _ in range(3)), key=lambda xy: sum(overlap(xy, other) for other in others_xy))
