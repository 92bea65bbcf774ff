"""One labelled scene from one seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import cv2
import numpy as np

from scoring.board import Board
from scoring.board_file import board_to_dict
from scoring.spaces import FACEDOWN
from training.scenes.camera import aim, develop, light
from training.scenes.chance import Rng, between, pick
from training.scenes.deal import deal_board, deal_stacks, deal_table
from training.scenes.decks import ArtDeck, StandInDeck
from training.scenes.faces import foreign_face
from training.scenes.finish import SLEEVE_KINDS, Finish, SleeveKind
from training.scenes.layout import (
    FOREIGN,
    VISIBLE_HABITS,
    Habit,
    Placed,
    lay_out,
    lay_out_giants,
    lay_out_other_game,
    lay_out_table,
)
from training.scenes.paint import Painter, paint_finger
from training.scenes.tables import SIDE, Tables, add_clutter
from vision.arrays import Pixels, area, homography_between, project, rectangle, rotation, share_in_frame
from vision.load import encode_jpeg
from vision.rectify import CARD_HEIGHT

Subject = Literal["tableau", "stacks", "giants", "table"]
#: How little of the frame the cards may span.
_LEAST_FILL = {"tableau": 0.6, "stacks": 0.85, "giants": 0.85, "table": 0.75}


@dataclass(frozen=True)
class Scene:
    """`label` is a board file, or has one for each player in "tableaux". "cards" lists all in view, bottom up."""

    jpeg: bytes
    label: dict[str, Any]


@dataclass(frozen=True)
class Studio:
    """`for_training` mixes in stand-ins, remixed faces, other games and smaller photos.

    The `subject` "stacks" is a crowded close-up, "giants" a small one of nine Giants, and "table" shows every player.
    """

    deck: StandInDeck
    tables: Tables
    long_side: int = 1600
    for_training: bool = False
    subject: Subject = "tableau"
    habits: tuple[Habit, ...] = VISIBLE_HABITS
    sleeves: tuple[SleeveKind, ...] = SLEEVE_KINDS
    sleeve_slack: float = 0.38
    #: Less blur, and always the full size, as from a good phone held still.
    sharp: bool = False

    def scene(self, seed: int | Sequence[int], board: Board | None = None) -> Scene:
        rng = np.random.default_rng(seed)
        sleeves = pick(rng, self.sleeves)
        finish = Finish.draw(rng, sleeves, self.sleeve_slack)
        label, cards = self._lay_out(rng, board, max(finish.rim, 0))
        long_side = round(self.long_side * (rng.uniform(0.55, 1) if self.for_training and not self.sharp else 1))
        long_side = round(long_side * 0.65) if self.subject == "giants" else long_side
        short_side = round(long_side * pick(rng, [0.75] * 5 + [0.5625] * (self.subject == "tableau")))
        size_wh = (short_side, long_side) if rng.random() < 0.65 else (long_side, short_side)
        framed = [card for card in cards if card.space and not card.lower] or cards
        view = aim(rng, np.array([card.corners_xy for card in framed]), size_wh, _LEAST_FILL[self.subject])
        card_width = float(np.sqrt(np.median([area(project(view, c.corners_xy)) for c in framed]) / CARD_HEIGHT))

        image = self._table(rng, view, size_wh)
        add_clutter(rng, image, card_width)
        deck = StandInDeck() if self.for_training and rng.random() < 0.13 else self.deck
        painter, labels = Painter(finish, card_width), []
        for card in cards:
            corners_xy = project(view, card.corners_xy + rng.normal(0, 0.0015, (4, 2)))
            in_front = (card.corners_xy @ view[2, :2] + view[2, 2]).min() > 0.3
            if in_front and share_in_frame(corners_xy, size_wh) > 0:
                painter.paint(rng, image, self._face(rng, deck, card.content), corners_xy, card.content == FACEDOWN)
                where = {"space": card.space, "player": card.player, "corners": corners_xy.round(1).tolist()}
                labels.append({"content": card.content, "lower": card.lower, **where})
        if rng.random() < 0.08:
            paint_finger(rng, image, card_width)
        image = develop(rng, light(rng, image), card_width * (0.45 if self.sharp else 1))
        label.update(cards=labels, sleeves=sleeves, plain_backs=bool(finish.sleeve and finish.sleeve.back))
        return Scene(encode_jpeg(image, between(rng, 55, 92)), label)

    def _lay_out(self, rng: Rng, board: Board | None, rim: float) -> tuple[dict[str, Any], list[Placed]]:
        if self.subject == "table":
            boards = deal_table(rng, int(rng.integers(2, 7)))
            cards = lay_out_table(rng, boards, [pick(rng, self.habits) for _ in boards], rim)
            return {"format": 1, "tableaux": [board_to_dict(board) for board in boards]}, cards
        if self.subject == "giants":
            return board_to_dict(Board()), lay_out_giants(rng)
        crowded, habit = self.subject == "stacks", pick(rng, self.habits)
        if self.for_training and not crowded and rng.random() < 0.04:
            return board_to_dict(Board()), lay_out_other_game(rng)
        board = board or (deal_stacks if crowded else deal_board)(rng)
        return {**board_to_dict(board), "habit": habit}, lay_out(rng, board, habit, crowded, rim)

    def _table(self, rng: Rng, view: Pixels, size_wh: tuple[int, int]) -> Pixels:
        side = rng.uniform(6, 16)
        angle = pick(rng, [rng.uniform(0, 2 * np.pi), np.pi / 2 * rng.integers(4) + rng.normal(0, 0.04)])
        on_table = rectangle(side, side) @ rotation(angle) + rng.uniform(-1, 3, 2)
        placement = homography_between(rectangle(SIDE, SIDE, (SIDE / 2, SIDE / 2)), on_table)
        return cv2.warpPerspective(self.tables.surface(rng), view @ placement, size_wh, borderMode=cv2.BORDER_REFLECT)

    def _face(self, rng: Rng, deck: StandInDeck, content: str) -> Pixels:
        if content == FOREIGN:
            return foreign_face(rng, self.tables.surface(rng))
        if self.for_training and self.subject == "tableau" and isinstance(deck, ArtDeck) and rng.random() < 0.25:
            return deck.remixed_face(rng, content)
        return deck.face(rng, content)
