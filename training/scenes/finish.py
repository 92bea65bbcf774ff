"""What all the cards of one scene share: their paper, cut, sleeves and shadows. Lengths are in card widths."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from training.scenes.chance import Rgb, Rng, any_color, near_color, pick
from vision.arrays import Floats, rotation
from vision.rectify import BORDER, CARD_HEIGHT

SleeveKind = Literal["none", "clear", "colored", "toploader"]
SLEEVE_KINDS: tuple[SleeveKind, ...] = ("none",) * 15 + ("clear",) * 4 + ("colored",) * 6 + ("toploader",)
#: 1.8 to 6.8 mm.
_BORDERS = (0.029, 0.108)


@dataclass(frozen=True)
class Sleeve:
    """`seam` is the opacity of the bright line at its edge. `back` is the colour that hides a card's back."""

    rim: float
    radius: float
    color: Rgb
    opacity: float
    seam: float
    back: Rgb | None = None

    @classmethod
    def draw(cls, rng: Rng, kind: SleeveKind) -> "Sleeve | None":
        if kind == "none":
            return None
        rim, radius = rng.uniform(0.014, 0.036), pick(rng, [0.003, rng.uniform(0.03, 0.075)])
        milky = near_color(rng, [rng.uniform(195, 250)] * 3, 5)
        if kind == "toploader":
            return cls(rng.uniform(0.05, 0.13), 0.003, milky, rng.uniform(0.03, 0.25), rng.uniform(0.3, 1))
        if kind == "clear":
            opacity = pick(rng, [rng.uniform(0.08, 0.4), rng.uniform(0.4, 1), 1])
            return cls(rim, radius, milky, opacity, pick(rng, [0, rng.uniform(0, 0.7)]))
        color = pick(rng, [any_color(rng), near_color(rng, rng.uniform(10, 220, 3).tolist(), 0)])
        lining = near_color(rng, (25, 25, 25), 5) if rng.random() < 0.07 else color
        rim = rim if rng.random() < 0.92 else rng.uniform(0, 0.008)
        return cls(rim, radius, lining, 1, 0, color if rng.random() < 0.9 else None)


@dataclass(frozen=True)
class Finish:
    """`extra_border` widens the printed border, and `off_center` is the most that a cut misses by."""

    paper: float
    tone_spread: float
    extra_border: float
    radius: float
    off_center: float
    edge: float
    bend: float
    gloss: float
    shadow: float
    shadow_blur: float
    shadow_xy: Floats
    #: The dark hairline of a card's thickness, and of the gap under its curl.
    hairline: float
    hairline_xy: Floats
    curl: float
    sleeve: Sleeve | None
    #: How far a card usually lies from the middle of its sleeve, as a share of the rim.
    slack: float = 0
    #: The print's size on a card of the usual size, across and down, and how far its art is enlarged within it.
    print_scale: tuple[float, float] = (1, 1)
    zoom: float = 1
    #: The share of its colour and depth that the ink lacks.
    dullness: float = 0
    #: How far each corner of a card's edge seems to lie from where its print puts it, as a card is never flat.
    unevenness: float = 0

    @classmethod
    def draw(cls, rng: Rng, sleeves: SleeveKind, slack: float) -> "Finish":
        shadow_xy = rng.normal(0, 0.009, 2)
        bearing = np.angle(shadow_xy @ (1, 1j)) + rng.normal(0, 0.8)
        return cls(
            paper=rng.uniform(0.88, 1),
            tone_spread=pick(rng, [0.001, 0.005, 0.015]),
            extra_border=pick(rng, [0, rng.uniform(-0.018, 0.022)]),
            radius=rng.uniform(0.04, 0.065),
            off_center=pick(rng, [0.004, 0.01, 0.01]),
            edge=pick(rng, [0, 0, rng.uniform(0, 0.35)]),
            bend=pick(rng, [0, 0, 0.003, 0.007]),
            gloss=pick(rng, [0, 0.05, 0.15, 0.3]) + 0.1 * (sleeves != "none"),
            shadow=pick(rng, [rng.uniform(0, 0.15), rng.uniform(0.1, 0.6)]),
            shadow_blur=rng.uniform(0.005, 0.022),
            shadow_xy=shadow_xy,
            hairline=pick(rng, [0, rng.uniform(0.1, 0.5), rng.uniform(0.4, 0.95), rng.uniform(0.4, 0.95)]),
            hairline_xy=rotation(float(bearing))[0] * rng.uniform(0, pick(rng, [0.005, 0.012])),
            curl=rng.uniform(0, 0.003),
            sleeve=Sleeve.draw(rng, sleeves),
            slack=slack,
        )

    def of_any_print(self, rng: Rng) -> "Finish":
        """Nobody has measured the real border or ink. A card keeps its size, so a wider border shrinks the print."""
        border = pick(rng, [rng.uniform(*_BORDERS), rng.uniform(*_BORDERS), BORDER])
        across, down = ((side - 2 * border) / (side - 2 * BORDER) for side in (1, CARD_HEIGHT))
        return replace(
            self,
            extra_border=border / across - BORDER,
            print_scale=(across, down),
            zoom=pick(rng, [1, 1, 1 / across]),
            dullness=pick(rng, [0, 0, rng.uniform(0, 0.35)]),
            hairline_xy=self.hairline_xy * pick(rng, [1, 1, 1.8]),
            curl=self.curl * pick(rng, [1, 1, 2]),
        )

    def worn(self, rng: Rng) -> "Finish":
        return replace(self, unevenness=pick(rng, [0, 0, rng.uniform(0.001, 0.005)]), bend=pick(rng, [self.bend, 0.01]))

    def of_a_print(self, rim: float) -> "Finish":
        """A deck that was photographed: its border is known, and its pictures show its ink."""
        border = (rim + BORDER) / (1 + 2 * rim)
        across, down = ((side - 2 * border) / (side - 2 * BORDER) for side in (1, CARD_HEIGHT))
        return replace(self, extra_border=rim, print_scale=(across, down), zoom=1, dullness=0)

    @property
    def reach(self) -> float:
        """How far a card or its sleeve reaches beyond a card of the usual size."""
        return max(0, self.rim * self.print_scale[0] + (self.print_scale[0] - 1) / 2)

    @property
    def rim(self) -> float:
        """How far a card or its sleeve reaches beyond the usual outline."""
        return self.extra_border + (self.sleeve.rim if self.sleeve else 0)
