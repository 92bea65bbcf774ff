"""The stack finder's examples."""

from collections.abc import Iterator, Mapping

import cv2
import numpy as np

from scoring.cards import CARDS
from scoring.spaces import FACEDOWN
from training.labelled import Example, LabelledCard, LabelledScene, jittered
from training.scenes.chance import Rng, pick
from training.scenes.layout import FOREIGN, THINNEST_SLIVER
from vision.arrays import Floats, project
from vision.perceive.lens import LENS, LENS_WINDOW, pack_offset, usual_view

#: The side of the maps of where lower cards show.
HINT_SIDE = LENS.side // 4
#: The spreads of the corners that refinement gives, in card widths: for a whole card, and for a cut or covered one.
_CORNER_SPREADS = (0.0015,) * 8 + (0.003,) * 6 + (0.006,) * 3 + (0.012,) * 2 + (0.025,)
_HIDDEN_CORNER_SPREADS = (0.003, 0.003, 0.006, 0.006, 0.012, 0.025, 0.04)
_MISSED_NEIGHBOR = 0.015
#: Shares of a lower card that show: a strip of 0.3 mm along one side, and the two ends of one that lies crosswise.
_NOTHING_SHOWS, _CROSSWISE = 0.004, 0.15


def stack_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    """The target is validated, fanned, the lower card's offset, whether those are known, and two maps."""
    tops = {
        card: jittered(rng, card.corners_xy, pick(rng, _CORNER_SPREADS if card.seen > 0.9 else _HIDDEN_CORNER_SPREADS))
        for card in scene.top_cards(0.25)
    }
    unprinted = (FOREIGN, FACEDOWN) if scene.label.get("plain_backs") else (FOREIGN,)
    for player in range(len(scene.boards)):
        players_cards = [
            card for card in tops if card.player == player and card.space and card.content not in unprinted
        ]
        if not any(card.content in CARDS for card in players_cards):
            continue
        views = [LENS.view(scene.photo, tops[card], _neighbors(rng, card, tops)) for card in players_cards]
        usual = usual_view(
            views, [tops[card] for card in players_cards], [card.content not in CARDS for card in players_cards]
        )
        for card, view in zip(players_cards, views, strict=True):
            shown = scene.share_showing_beneath(card)
            # A stack of which nothing shows would only teach the network to guess.
            if card.content in CARDS and (shown is None or shown > _NOTHING_SHOWS):
                offset_xy = scene.offset_beneath(card)
                fanned = np.linalg.norm(offset_xy) > THINNEST_SLIVER or (shown or 0) > _CROSSWISE
                # Labels of real photos do not place the lower card.
                known = not card.validated or offset_xy.any()
                maps = _lower_cards_showing(scene, card, tops[card]).ravel()
                target = np.concatenate([[card.validated, fanned], pack_offset(offset_xy), [known], maps])
                yield Example(cv2.merge([view, usual]), target)


def _neighbors(rng: Rng, card: LabelledCard, tops: Mapping[LabelledCard, Floats]) -> list[Floats]:
    return [corners_xy for other, corners_xy in tops.items() if other is not card and rng.random() > _MISSED_NEIGHBOR]


def _lower_cards_showing(scene: LabelledScene, top: LabelledCard, corners_xy: Floats) -> Floats:
    """2×H×W: where this card's lower card shows, and where others do."""
    maps, lower = np.zeros((*LENS_WINDOW.size_wh[::-1], 2), np.uint8), scene.card_beneath(top)
    outlines = project(LENS_WINDOW.from_photo(corners_xy), np.array([card.corners_xy for card in scene.cards]))
    for index in np.flatnonzero(np.abs(outlines).max((1, 2)) < 2 * max(LENS_WINDOW.size_wh)):
        card = scene.cards[index]
        color = (255 * (card is lower), 255 * (card.lower and card is not lower))
        cv2.fillConvexPoly(maps, np.round(outlines[index] * 8).astype(np.int32), color, shift=3)
    return cv2.resize(LENS.squeezed(maps), (HINT_SIDE,) * 2, interpolation=cv2.INTER_AREA).transpose(2, 0, 1) / 255
