"""The geometry of a table's cards, worked out once, as arrays with a row for each card."""

from dataclasses import dataclass

import numpy as np

from scoring.cards import CARDS, GIANTS
from vision.arrays import Floats, homography_between, overlap, overlaps, project, rectangle, sigmoid
from vision.attributes import GIANT_COLORS
from vision.evidence import SEEN_AS, Evidence, SeenCard
from vision.plane import headings, shape_errors
from vision.rectify import CARD_XY

#: Where the first spiral and the first cross are printed.
_SYMBOLS_XY = np.array([rectangle(0.1, 0.1, (x, -0.525)) for x in (-0.325, 0.325)])
#: A symbol of which this share is under a neighbour, or out of the frame, may be missed.
_HIDDEN_SYMBOL = 0.4
#: A symbol with this chance of a thing or glare over it may be missed. It is low, as their map underestimates.
_UNDER_A_THING = 0.02
#: A neighbour may have a lower card that reaches further, so it counts as this much wider.
_WITH_A_LOWER_CARD = 1.1
#: Overlapping rows cover a card by at most the first share. A lower card is covered by at least the second.
_SHINGLED = (0.38, 0.5)
_WORST_SHAPE = 0.8


@dataclass(frozen=True, eq=False)
class Geometry:
    """Positions are complex numbers on the table, in card widths. The logits are those of `SeenCard`."""

    evidence: Evidence
    centers: Floats
    headings: Floats
    shape_errors: Floats
    covered: Floats
    is_overlapped: Floats
    #: Whether the spirals, and the crosses, may be hidden.
    hidden_symbols: Floats
    detected: Floats
    kinds: Floats
    cards: Floats
    giant_colors: Floats
    likeness: Floats

    @classmethod
    def of(cls, evidence: Evidence) -> "Geometry":
        cards = evidence.cards
        outlines_xy = np.array([card.corners_xy for card in cards]).reshape(-1, 4, 2)
        on_table, shares = project(evidence.plane, outlines_xy), overlaps(outlines_xy)
        detected = np.array([card.detected for card in cards])
        kinds = np.array([card.looks for card in cards]).reshape(-1, len(SEEN_AS))
        on_top = np.exp(kinds[:, SEEN_AS.index("numbered")]) * sigmoid(detected)
        under = shares * np.interp(shares, _SHINGLED, (0, 1)) * on_top * (on_top > on_top[:, None])
        solid = np.exp(kinds[:, SEEN_AS.index("other")]) < sigmoid(detected)
        hidden = [
            _hidden_symbols(card, outlines_xy[(row > 0) & solid], evidence)
            for card, row in zip(cards, shares, strict=True)
        ]
        return cls(
            evidence,
            centers=on_table.mean(1) @ (1, 1j),
            headings=headings(on_table),
            shape_errors=np.minimum(shape_errors(on_table), _WORST_SHAPE),
            covered=under.max(1, initial=0),
            is_overlapped=((shares > 0) & solid).any(1),
            hidden_symbols=np.array(hidden).reshape(-1, 2),
            detected=detected,
            kinds=kinds,
            cards=np.array([card.cards for card in cards]).reshape(-1, len(CARDS)),
            giant_colors=np.array([card.giant_colors for card in cards]).reshape(-1, len(GIANT_COLORS)),
            likeness=np.array([_likeness(card) for card in cards]).reshape(-1, len(GIANTS)),
        )


def _likeness(card: SeenCard) -> list[float]:
    """Gives how far each Giant's picture fits: from nought to 1."""
    odds = {like.giant: like.odds for like in card.likeness}
    return [float(np.exp(odds.get(giant, -np.inf))) for giant in GIANTS]


def _hidden_symbols(card: SeenCard, neighbors_xy: Floats, evidence: Evidence) -> list[bool]:
    symbols_xy = project(homography_between(CARD_XY, card.corners_xy), _SYMBOLS_XY)
    middles_xy = neighbors_xy.mean(1, keepdims=True)
    neighbors_xy = middles_xy + (neighbors_xy - middles_xy) * _WITH_A_LOWER_CARD
    return [
        hidden > _UNDER_A_THING
        or 1 - evidence.share_in_frame(symbol_xy) > _HIDDEN_SYMBOL
        or (not is_open and any(overlap(symbol_xy, other_xy) > _HIDDEN_SYMBOL for other_xy in neighbors_xy))
        for symbol_xy, hidden, is_open in zip(symbols_xy, card.symbols_hidden, card.open_corners, strict=True)
    ]
