"""What a photo shows, before anything is decided. It is small, and is stored with a board."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from vision.arrays import Floats

#: What the reader can take a card for. A "plain" face is an opaque sleeve's back, or bare table.
LOOKS = ("numbered", "back", "plain", "giant", "other")


@dataclass(frozen=True)
class Beneath:
    """Logits that a card lies beneath, that it is fanned out if so, and the wide view's own; and its offset.

    Where the lens was sure, the wide view is not consulted and repeats its logit. The offset is in card widths.
    """

    logit: float
    fanned: float
    wide_logit: float
    offset_xy: tuple[float, float]
    #: In levels, how plainly the cards of this photo have a coloured rim.
    rim: float = 0


@dataclass(frozen=True, eq=False)
class SeenCard:
    """Something card-shaped, with 4×2 corners in the photo and the detector's logit.

    The arrays are log-probabilities that follow `LOOKS`, `CARDS` and `GIANT_COLORS`; the last two
    each assume their look. `lessons` names the taught Giants that its face matches, and `hints` those of
    lessons in doubt. For a face with no known print, `like_table` is the share of its colours that the table has too.
    """

    corners_xy: Floats
    detected: float
    looks: Floats
    cards: Floats
    giant_colors: Floats
    lessons: tuple[str, ...] = ()
    beneath: Beneath | None = None
    like_table: float = 0
    hints: tuple[str, ...] = ()

    def chance_of(self, *looks: str) -> float:
        return float(np.exp(self.looks[[LOOKS.index(look) for look in looks]]).sum())


@dataclass(frozen=True, eq=False)
class Table:
    """`plane` maps the photo to the table, in card widths. The last two describe the printed cards."""

    size_wh: tuple[int, int]
    plane: Floats
    cards: tuple[SeenCard, ...]
    white_level: float
    sharpness: float

    def to_dict(self) -> dict[str, Any]:
        def plain(fields: list[tuple[str, Any]]) -> dict[str, Any]:
            return {name: value.tolist() if isinstance(value, np.ndarray) else value for name, value in fields}

        return asdict(self, dict_factory=plain)

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Table":
        cards = tuple(
            SeenCard(
                np.array(card["corners_xy"]),
                card["detected"],
                np.array(card["looks"]),
                np.array(card["cards"]),
                np.array(card["giant_colors"]),
                tuple(card["lessons"]),
                (below := card["beneath"]) and Beneath(**{**below, "offset_xy": tuple(below["offset_xy"])}),
                card["like_table"],
                tuple(card["hints"]),
            )
            for card in fields["cards"]
        )
        size_wh, plane = tuple(fields["size_wh"]), np.array(fields["plane"])
        return cls(size_wh, plane, cards, fields["white_level"], fields["sharpness"])
