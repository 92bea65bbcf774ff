"""One labelled scene from one seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from scoring.board import Board
from scoring.board_file import board_to_dict
from training.scenes.camera import aim, develop, light
from training.scenes.chance import Rng, between, pick
from training.scenes.deal import deal_board
from training.scenes.decks import ArtDeck, StandInDeck
from training.scenes.faces import foreign_face
from training.scenes.layout import FOREIGN, lay_out, lay_out_other_game
from training.scenes.paint import Finish, paint_card, paint_finger
from training.scenes.tables import SIDE, Tables, add_clutter
from vision.arrays import Pixels, area, homography_between, project, rectangle, rotation, share_in_frame
from vision.load import encode_jpeg
from vision.rectify import CARD_HEIGHT


@dataclass(frozen=True)
class Scene:
    """`label` is a board file, plus "cards": every card in view with its corners, bottom up."""

    jpeg: bytes
    label: dict[str, Any]


@dataclass(frozen=True)
class Studio:
    """`for_training` mixes in stand-ins, remixed faces and other games. `crowded` lays out the hardest stacks."""

    deck: StandInDeck
    tables: Tables
    long_side: int = 1600
    for_training: bool = False
    crowded: bool = False

    def scene(self, seed: int | Sequence[int], board: Board | None = None) -> Scene:
        rng = np.random.default_rng(seed)
        if self.for_training and not self.crowded and rng.random() < 0.04:
            board, cards = Board(), lay_out_other_game(rng)
        else:
            board = board or deal_board(rng)
            cards = lay_out(rng, board, self.crowded)
        short_side = round(self.long_side * pick(rng, [0.75] * 5 + [0.5625]))
        size_wh = (short_side, self.long_side) if rng.random() < 0.65 else (self.long_side, short_side)
        framed = [card for card in cards if card.space and not card.lower] or cards
        view = aim(rng, np.array([card.corners_xy for card in framed]), size_wh)
        card_width = float(np.sqrt(np.median([area(project(view, c.corners_xy)) for c in framed]) / CARD_HEIGHT))

        image = self._table(rng, view, size_wh)
        add_clutter(rng, image, card_width)
        deck = StandInDeck() if self.for_training and rng.random() < 0.13 else self.deck
        finish, labels = Finish.draw(rng), []
        for card in cards:
            corners_xy = project(view, card.corners_xy + rng.normal(0, 0.003, (4, 2)))
            in_front = (card.corners_xy @ view[2, :2] + view[2, 2]).min() > 0.3
            if in_front and share_in_frame(corners_xy, size_wh) > 0:
                paint_card(rng, image, self._face(rng, deck, card.content), corners_xy, finish)
                corners = corners_xy.round(1).tolist()
                labels.append({"content": card.content, "space": card.space, "lower": card.lower, "corners": corners})
        if rng.random() < 0.08:
            paint_finger(rng, image, card_width)
        image = develop(rng, light(rng, image), card_width)
        return Scene(encode_jpeg(image, between(rng, 55, 92)), {**board_to_dict(board), "cards": labels})

    def _table(self, rng: Rng, view: Pixels, size_wh: tuple[int, int]) -> Pixels:
        side = rng.uniform(6, 16)
        angle = pick(rng, [rng.uniform(0, 2 * np.pi), np.pi / 2 * rng.integers(4) + rng.normal(0, 0.04)])
        on_table = rectangle(side, side) @ rotation(angle) + rng.uniform(-1, 3, 2)
        placement = homography_between(rectangle(SIDE, SIDE, (SIDE / 2, SIDE / 2)), on_table)
        return cv2.warpPerspective(self.tables.surface(rng), view @ placement, size_wh, borderMode=cv2.BORDER_REFLECT)

    def _face(self, rng: Rng, deck: StandInDeck, content: str) -> Pixels:
        if content == FOREIGN:
            return foreign_face(rng, self.tables.surface(rng))
        if self.for_training and isinstance(deck, ArtDeck) and rng.random() < 0.25:
            return deck.remixed_face(rng, content)
        return deck.face(rng, content)
