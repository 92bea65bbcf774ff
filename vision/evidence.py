"""What a photo shows, before anything is decided. It is small, and is stored with a board."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scoring.cards import CARDS
from vision.arrays import Box, Floats, share_in_frame

#: What the reader can take a card for. A "plain" face is an opaque sleeve's back, or bare table.
SEEN_AS = ("numbered", "back", "plain", "giant", "other")
#: Evidence is stored, and more digits would say nothing.
DIGITS = 2


@dataclass(frozen=True)
class SeenSpace:
    """The logit that a card lies on a space, in view or not, and the shares of it under a thing and under glare."""

    logit: float
    thing: float = 0
    glare: float = 0


@dataclass(frozen=True)
class Beneath:
    """Logits that a card lies beneath, and that it is fanned out if so; and its offset, in card widths."""

    logit: float
    fanned: float
    offset_xy: tuple[float, float]


class Likeness(NamedTuple):
    """A Giant that a card may be, the `picture` of it that fits if there is one, and log-odds against the likeliest."""

    giant: str
    picture: str
    odds: float
    #: Whether players have given this card that name twice.
    is_confirmed: bool = False


@dataclass(frozen=True, eq=False)
class SeenCard:
    """Something card-shaped, with 4×2 corners in the photo and the detector's logit.

    The arrays are log-probabilities that follow `SEEN_AS`, `CARDS` and `GIANT_COLORS`; the last two assume that it is a
    numbered card, and a Giant. `symbols_hidden` is the chance of a thing or glare over its spirals, and over its
    crosses. `open_corners` says of each that no neighbour lies on it, though their outlines may overlap.
    """

    corners_xy: Floats
    detected: float
    #: This follows `SEEN_AS`. Stored evidence fixes the name of the field.
    looks: Floats
    cards: Floats
    giant_colors: Floats
    likeness: tuple[Likeness, ...] = ()
    beneath: Beneath | None = None
    symbols_hidden: tuple[float, float] = (0, 0)
    open_corners: tuple[bool, bool] = (False, False)

    @property
    def read_as(self) -> str:
        """The numbered card that it looks most like."""
        return [*CARDS][self.cards.argmax()]

    @property
    def read_chance(self) -> float:
        """The chance that it is that very card."""
        return self.chance_of("numbered") * float(np.exp(self.cards.max()))

    def chance_of(self, *kinds: str) -> float:
        return float(np.exp(self.looks[[SEEN_AS.index(kind) for kind in kinds]]).sum())


@dataclass(frozen=True, eq=False)
class Evidence:
    """`plane` maps the photo to the table, in card widths. The white and the sharpness are the printed cards'."""

    size_wh: tuple[int, int]
    plane: Floats
    cards: tuple[SeenCard, ...]
    white_level: float
    sharpness: float
    #: Bands that show nothing.
    blanks: tuple[Box, ...] = ()
    #: The stamp of the matcher that gave the cards' likeness.
    matched_with: str = ""

    def share_in_frame(self, corners_xy: Floats) -> float:
        return share_in_frame(corners_xy, self.size_wh, self.blanks)
