"""What other cards, or the frame, hide."""

from vision.arrays import homography_between, overlap, project, rectangle, share_in_frame
from vision.read import SeenCard
from vision.rectify import CARD_XY

_FIRST_SYMBOLS = {"spirals": rectangle(0.1, 0.1, (-0.325, -0.525)), "crosses": rectangle(0.1, 0.1, (0.325, -0.525))}


def is_covered(card: SeenCard, anchors: list[SeenCard]) -> bool:
    """A stack's lower card is sometimes detected too. It lies mostly under a surer, numbered card."""
    return any(
        overlap(card.corners_xy, top.corners_xy) > 0.4 and (card not in anchors or card.confidence < top.confidence)
        for top in anchors
        if top is not card
    )


def hidden_symbols(card: SeenCard, cards: list[SeenCard], size_wh: tuple[int, int]) -> frozenset[str]:
    """Which of "spirals" and "crosses" lie beyond the frame, or may be under a neighbour."""
    hidden = set()
    to_photo = homography_between(CARD_XY, card.corners_xy)
    for name, symbol_xy in _FIRST_SYMBOLS.items():
        outline = project(to_photo, symbol_xy)
        covered = any(overlap(outline, other.corners_xy) > 0.4 for other in cards if other is not card)
        if covered or share_in_frame(outline, size_wh) < 0.6:
            hidden.add(name)
    return frozenset(hidden)
