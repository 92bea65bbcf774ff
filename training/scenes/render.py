"""One labelled scene from one seed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import cv2
import numpy as np

from scoring.board import Board
from scoring.board_file import board_to_dict
from scoring.cards import CARDS, GIANTS
from scoring.spaces import FACEDOWN
from training.scenes import phone
from training.scenes.camera import aim, develop, light
from training.scenes.careless import PLAYMATS, Carelessness, deal_board_to_show, lay_out_carelessly
from training.scenes.chance import Rng, between, pick
from training.scenes.deal import deal_board, deal_stacks, deal_table
from training.scenes.decks import ArtDeck, StandInDeck
from training.scenes.faces import foreign_face, with_panel
from training.scenes.finish import SLEEVE_KINDS, Finish, SleeveKind
from training.scenes.glyphs import drawn_glyphs
from training.scenes.layout import (
    ANY_SPACING,
    FOREIGN,
    VISIBLE_HABITS,
    Habit,
    Placed,
    Spacing,
    lay_out,
    lay_out_nine_of,
    lay_out_other_game,
    lay_out_table,
)
from training.scenes.mishaps import cut_by_the_frame, dazzle, flicker, night_smear, portrait_blur
from training.scenes.paint import Painter, paint_finger
from training.scenes.playmats import paint_playmat
from training.scenes.tables import SIDE, Tables, add_clutter
from training.scenes.things import paint_thing
from vision.arrays import Floats, Pixels, area, homography_between, project, rectangle, rotation, share_in_frame
from vision.load import encode_jpeg
from vision.rectify import CARD_HEIGHT, CARD_XY

Subject = Literal["tableau", "stacks", "giants", "pale", "table"]
#: White symbols are faint on the pale blue cards, and are all that tells some of them apart.
_BLUE = [card for card in CARDS.values() if card.colors == ("blue",)]
_NINE_OF = {
    "giants": [*GIANTS],
    "pale": [card.id for card in _BLUE if sum(other.number == card.number for other in _BLUE) > 1],
}
#: How little of the frame the cards may span.
_LEAST_FILL = {"tableau": 0.6, "stacks": 0.85, "giants": 0.85, "pale": 0.85, "table": 0.75}
#: With a deck whose border is known, this share of training's scenes still has another.
_OTHER_PRINTS = 0.3
_DYED_GIANTS = 0.55
#: The share of scenes that has each.
_MISHAPS = {
    "thing": 0.2,
    "cut": 0.16,
    "table's edge": 0.12,
    "seated": 0.1,
    "glare": 0.06,
    "flicker": 0.08,
    "portrait": 0.05,
    "night": 0.05,
}
_LIFELIKE = {"dark table": 0.15, "shadows": 0.2, "window": 0.06, "shake": 0.07}


@dataclass(frozen=True)
class Scene:
    """`label` is a board file, or has one for each player in "tableaux". "cards" lists all in view, bottom up."""

    jpeg: bytes
    label: dict[str, Any]


@dataclass(frozen=True)
class Studio:
    """`for_training` mixes in stand-ins, remixed faces, other games and smaller photos.

    The `subject` "stacks" is a crowded close-up, and "table" shows every player.
    "giants" and "pale" are small ones of nine Giants, and of nine pale cards.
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
    #: Any border and ink, and now and then one of `_MISHAPS`.
    mishaps: bool = False
    #: Any of the `spacings`, uneven cards, a phone's processing, and now and then one of `_LIFELIKE`.
    lifelike: bool = False
    spacings: tuple[Spacing, ...] = ANY_SPACING
    #: Each tableau is laid out in one of these ways.
    careless: tuple[Carelessness, ...] = ()

    def scene(self, seed: int | Sequence[int], board: Board | None = None, placed: list[Placed] | None = None) -> Scene:
        """Of a new board, or of this one, or of cards that have been `placed`."""
        rng = np.random.default_rng(seed)
        mishaps = {name for name, share in _MISHAPS.items() if self.mishaps and rng.random() < share}
        mishaps |= {name for name, share in _LIFELIKE.items() if self.lifelike and rng.random() < share}
        sleeves = pick(rng, self.sleeves)
        finish = Finish.draw(rng, sleeves, self.sleeve_slack)
        finish = finish.of_any_print(rng) if self.mishaps else finish
        finish = finish.worn(rng) if self.lifelike else finish
        if self.deck.rim is not None and not (self.for_training and rng.random() < _OTHER_PRINTS):
            finish = finish.of_a_print(self.deck.rim)
        homes_xy: Mapping[str, Floats] = {}
        if placed:
            label, cards = board_to_dict(board or Board()), placed
        elif self.careless:
            way, habit = pick(rng, self.careless), pick(rng, self.habits)
            board = board or (deal_stacks(rng) if self.subject == "stacks" else deal_board_to_show(rng, way))
            cards, homes_xy = lay_out_carelessly(rng, board, habit, finish.reach, way)
            label = {**board_to_dict(board), "habit": habit, "careless": way}
        else:
            label, cards = self._lay_out(rng, board, finish.reach)
        size_wh = self._size(rng)
        framed = [card for card in cards if card.space and not card.lower] or cards
        outlines_xy = np.array([card.corners_xy for card in framed])
        view = aim(rng, outlines_xy, size_wh, _LEAST_FILL[self.subject], "seated" in mishaps)
        if "cut" in mishaps:
            view = cut_by_the_frame(rng, view, outlines_xy.mean(1), size_wh)
        card_width = float(np.sqrt(np.median([area(project(view, xy)) for xy in outlines_xy]) / CARD_HEIGHT))

        image = self._table(rng, view, size_wh)
        if "dark table" in mishaps:
            image = cv2.convertScaleAbs(image, alpha=rng.uniform(0.04, 0.4))
        if "table's edge" in mishaps:
            self._beyond_the_table(rng, image, view, outlines_xy)
        if label.get("careless") in PLAYMATS:
            cloth = None if label["careless"] == "plain-playmat" else self.tables.surface(rng)
            places_xy = paint_playmat(rng, image, view, homes_xy, cloth)
            label["printed_places"] = {space: place_xy.round(1).tolist() for space, place_xy in places_xy.items()}
        bare = image.copy()
        add_clutter(rng, image, card_width)
        clutter = cv2.cvtColor(cv2.absdiff(image, bare), cv2.COLOR_RGB2GRAY)
        labels = self._paint_cards(rng, image, cards, view, finish, card_width)
        if rng.random() < 0.08:
            paint_finger(rng, image, card_width)
        things, glare = np.zeros((2, *size_wh[::-1]), np.uint8)
        for _ in range(pick(rng, [1, 1, 1, 2, 3]) if "thing" in mishaps else 0):
            things |= paint_thing(rng, image, view, _near_a_space(rng, framed), self.tables.surface(rng))
        image = light(rng, image)
        if "glare" in mishaps:
            image, glare = dazzle(rng, image, project(view, _near_a_space(rng, framed)), card_width)
        image = phone.cast_shadows(rng, image, card_width) if "shadows" in mishaps else image
        if "window" in mishaps:
            image = phone.window_reflection(rng, image, project(view, _near_a_space(rng, framed)), card_width)
        image = phone.shaken(rng, image, card_width) if "shake" in mishaps else image
        image = flicker(rng, image) if "flicker" in mishaps else image
        image = portrait_blur(rng, image, card_width) if "portrait" in mishaps else image
        image = develop(rng, image, card_width * (0.45 if self.sharp else 1))
        image = night_smear(rng, image, card_width) if "night" in mishaps else image
        image = phone.processed(rng, image, card_width) if self.lifelike else image
        label.update(cards=labels, sleeves=sleeves, plain_backs=bool(finish.sleeve and finish.sleeve.back))
        if self.mishaps:
            masks = {"clutter": clutter, "things": things, "glare": glare}
            label.update({name: _contours(mask) for name, mask in masks.items()}, mishaps=sorted(mishaps))
        return Scene(encode_jpeg(image, between(rng, 55, 92)), label)

    def _size(self, rng: Rng) -> tuple[int, int]:
        long_side = round(self.long_side * (rng.uniform(0.55, 1) if self.for_training and not self.sharp else 1))
        long_side = round(long_side * 0.65) if self.subject in _NINE_OF else long_side
        short_side = round(long_side * pick(rng, [0.75] * 5 + [0.5625] * (self.subject == "tableau")))
        return (short_side, long_side) if rng.random() < 0.65 else (long_side, short_side)

    def _paint_cards(
        self, rng: Rng, image: Pixels, cards: list[Placed], view: Floats, finish: Finish, card_width: float
    ) -> list[dict[str, Any]]:
        """Returns the labels of those in view."""
        deck = StandInDeck() if self.for_training and rng.random() < 0.13 else self.deck
        panels = self.for_training and rng.random() < 0.12
        painter, labels = Painter(finish, card_width), []
        for card in cards:
            printed_xy = (CARD_XY * finish.print_scale) @ rotation(card.angle) + card.center_xy
            corners_xy = project(view, printed_xy + rng.normal(0, 0.0015, (4, 2)))
            in_front = (card.corners_xy @ view[2, :2] + view[2, 2]).min() > 0.3
            if in_front and share_in_frame(corners_xy, (image.shape[1], image.shape[0])) > 0:
                face = self._face(rng, deck, card.content)
                face = with_panel(rng, face, drawn_glyphs()) if panels and card.content in GIANTS else face
                painter.paint(rng, image, face, corners_xy, card.content == FACEDOWN)
                where = {"space": card.space, "player": card.player, "corners": corners_xy.round(1).tolist()}
                labels.append({"content": card.content, "lower": card.lower, **where})
        return labels

    def _beyond_the_table(self, rng: Rng, image: Pixels, view: Floats, outlines_xy: Floats) -> None:
        """The floor, or the table round a mat, begins near the cards."""
        turn = rotation(pick(rng, [0, np.pi / 2]) + rng.normal(0, 0.15))
        points = outlines_xy.reshape(-1, 2) @ turn.T
        low, high = points.min(0) - rng.uniform(-0.2, 3, 2), points.max(0) + rng.uniform(-0.2, 3, 2)
        mat = (rectangle(1, 1, (0.5, 0.5)) * (high - low) + low) @ turn
        if (mat @ view[2, :2] + view[2, 2]).min() > 0.2:
            beyond = np.ones(image.shape[:2], np.uint8)
            cv2.fillConvexPoly(beyond, project(view, mat).astype(np.int32), (0,))
            cv2.copyTo(self._table(rng, view, (image.shape[1], image.shape[0])), beyond, image)

    def _lay_out(self, rng: Rng, board: Board | None, rim: float) -> tuple[dict[str, Any], list[Placed]]:
        if self.subject == "table":
            boards = deal_table(rng, int(rng.integers(2, 7)))
            cards = lay_out_table(rng, boards, [pick(rng, self.habits) for _ in boards], rim)
            return {"format": 1, "tableaux": [board_to_dict(board) for board in boards]}, cards
        if self.subject in _NINE_OF:
            return board_to_dict(Board()), lay_out_nine_of(rng, _NINE_OF[self.subject])
        crowded, habit = self.subject == "stacks", pick(rng, self.habits)
        if self.for_training and not crowded and rng.random() < 0.04:
            return board_to_dict(Board()), lay_out_other_game(rng)
        board = board or (deal_stacks if crowded else deal_board)(rng)
        spacing = pick(rng, self.spacings) if self.lifelike else "usual"
        return {**board_to_dict(board), "habit": habit}, lay_out(rng, board, habit, crowded, rim, spacing)

    def _table(self, rng: Rng, view: Pixels, size_wh: tuple[int, int]) -> Pixels:
        side = rng.uniform(6, 16)
        angle = pick(rng, [rng.uniform(0, 2 * np.pi), np.pi / 2 * rng.integers(4) + rng.normal(0, 0.04)])
        on_table = rectangle(side, side) @ rotation(angle) + rng.uniform(-1, 3, 2)
        placement = homography_between(rectangle(SIDE, SIDE, (SIDE / 2, SIDE / 2)), on_table)
        return cv2.warpPerspective(self.tables.surface(rng), view @ placement, size_wh, borderMode=cv2.BORDER_REFLECT)

    def _face(self, rng: Rng, deck: StandInDeck, content: str) -> Pixels:
        if content == FOREIGN and self.tables.real and rng.random() < 0.4:
            return self.tables.real.face(rng)
        if content == FOREIGN:
            return foreign_face(rng, self.tables.surface(rng))
        if (
            self.for_training
            and isinstance(deck, ArtDeck)
            and deck.lacks_giant(content)
            and rng.random() < _DYED_GIANTS
        ):
            return deck.dyed_giant(rng, content, self.tables.surface(rng))
        if self.for_training and self.subject == "tableau" and isinstance(deck, ArtDeck) and rng.random() < 0.25:
            return deck.remixed_face(rng, content)
        return deck.face(rng, content)


def _near_a_space(rng: Rng, cards: list[Placed]) -> Floats:
    """On a card, or on the place next to one."""
    card = pick(rng, cards)
    step = pick(rng, [(0, 0)] * 5 + [(-1.2, 0), (1.2, 0), (0, -1.6), (0, 1.6)]) @ rotation(card.angle)
    return np.asarray(card.center_xy + step + rng.normal(0, pick(rng, [0.1, 0.4]), 2))


def _contours(mask: Pixels) -> list[list[list[int]]]:
    found, _ = cv2.findContours((mask > 3).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [cv2.approxPolyDP(contour, 2, True)[:, 0].tolist() for contour in found if len(contour) > 2]
