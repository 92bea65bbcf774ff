"""Searches round each card that may be faceup for a card beneath it."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.cores import each
from vision.evidence import DIGITS, Beneath, SeenCard
from vision.networks import Network
from vision.perceive.lens import LENS, unpack_offset, usual_view
from vision.rectify import Photo

_MAYBE_NUMBERED = 0.002
#: While the logit is nearer to nought than this, the network is run again on the next mirror image. The second limit
#: holds beside a fanned card, since the network often gives that to the wrong neighbour.
_CLOSE_CALL, _CLOSE_CALL_BY_A_SLIVER = 4.5, 6
#: The directions across and down, and whether they change places.
_MIRRORS = ((-1, -1, True), (-1, 1, False), (1, -1, True), (-1, -1, False), (1, 1, True), (1, -1, False), (-1, 1, True))


def find_lower_cards(
    photo: Photo, cards: Sequence[SeenCard], tops: Sequence[SeenCard], network: Network
) -> dict[SeenCard, Beneath]:
    """`cards` lie on the tableau's spaces. `tops` are all those that seem to lie uncovered, there or nearby."""
    wanted = [card for card in cards if card.chance_of("numbered") > _MAYBE_NUMBERED]
    if not wanted:
        return {}
    printed = [card for card in cards if card in tops and card.chance_of("numbered", "back", "giant") > 0.5] or wanted
    viewed = list(dict.fromkeys([*wanted, *printed]))

    def view(card: SeenCard) -> Pixels:
        return LENS.view(photo, card.corners_xy, [top.corners_xy for top in tops if top is not card])

    views = dict(zip(viewed, each(view, viewed), strict=True))
    single = [card.chance_of("numbered") < 0.5 for card in printed]
    usual = usual_view([views[card] for card in printed], [card.corners_xy for card in printed], single)
    outputs = np.array(each(lambda card: _mean_over_mirrors(cv2.merge([views[card], usual]), network), wanted))
    rows = np.column_stack([outputs[:, :2], unpack_offset(outputs[:, 2:])]).astype(np.float64).round(DIGITS)
    return {card: Beneath(a, b, (x, y)) for card, (a, b, x, y) in zip(wanted, rows.tolist(), strict=True)}


def _mean_over_mirrors(crop: Pixels, network: Network) -> Floats:
    """Gives the logit of a lower card, that of its being fanned out, and its offset."""
    outputs = [network(crop)]
    for across, down, transposed in _MIRRORS:
        logit, fanned, *_ = np.mean(outputs, 0)
        if abs(logit) > (_CLOSE_CALL_BY_A_SLIVER if logit < 0 < fanned else _CLOSE_CALL):
            break
        mirrored = crop[::down, ::across]
        logit, fanned, *offset = network(mirrored.swapaxes(0, 1) if transposed else mirrored)
        x, y = offset[::-1] if transposed else offset
        outputs.append(np.array([logit, fanned, x * across, y * down]))
    return np.asarray(np.mean(outputs, 0))
