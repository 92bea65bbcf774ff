"""What a photo shows, before anything is decided. It is small, and is stored with a board."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from scoring.cards import CARDS
from vision.arrays import Box, Floats, share_in_frame

#: What the reader can take a card for. A "plain" face is an opaque sleeve's back, or bare table.
LOOKS = ("numbered", "back", "plain", "giant", "other")
#: Evidence is stored, and more digits would say nothing.
DIGITS = 2
#: Version 2 of the database also held how like the table an outline was, and a second logit for a fanned card.
#: They counted so much.
_LIKE_TABLE, _WIDE_VIEW = -9, 0.4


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

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Beneath":
        wide = _WIDE_VIEW * fields.get("wide_logit", 0) * (fields["fanned"] > 0)
        return cls(fields["logit"] + wide, fields["fanned"], tuple(fields["offset_xy"]))


@dataclass(frozen=True, eq=False)
class SeenCard:
    """Something card-shaped, with 4×2 corners in the photo and the detector's logit.

    The arrays are log-probabilities that follow `LOOKS`, `CARDS` and `GIANT_COLORS`; the last two
    each assume their look. `lessons` names the taught Giants that its face matches, and `hints` those of
    lessons in doubt. `symbols_hidden` is the chance of a thing or glare over its spirals, and over its crosses.
    """

    corners_xy: Floats
    detected: float
    looks: Floats
    cards: Floats
    giant_colors: Floats
    lessons: tuple[str, ...] = ()
    beneath: Beneath | None = None
    hints: tuple[str, ...] = ()
    symbols_hidden: tuple[float, float] = (0, 0)
    taught_by: tuple[str, ...] = ()
    #: Where a deck's pictures gave the `lessons`: the log-odds of each against the likeliest.
    likeness: tuple[float, ...] = ()

    @property
    def relies_on(self) -> tuple[str, ...]:
        """The ids of the lessons that it matched. Version 2 of the database kept only their Giants."""
        return self.taught_by or self.lessons

    @property
    def read_as(self) -> str:
        """The numbered card that it looks most like."""
        return [*CARDS][self.cards.argmax()]

    @property
    def read_chance(self) -> float:
        """That it is that very card."""
        return self.chance_of("numbered") * float(np.exp(self.cards.max()))

    def chance_of(self, *looks: str) -> float:
        return float(np.exp(self.looks[[LOOKS.index(look) for look in looks]]).sum())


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

    def share_in_frame(self, corners_xy: Floats) -> float:
        return share_in_frame(corners_xy, self.size_wh, self.blanks)

    def to_dict(self) -> dict[str, Any]:
        def plain(fields: list[tuple[str, Any]]) -> dict[str, Any]:
            return {name: value.tolist() if isinstance(value, np.ndarray) else value for name, value in fields}

        return asdict(self, dict_factory=plain)

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Evidence":
        cards = tuple(
            SeenCard(
                np.array(card["corners_xy"]),
                card["detected"] + _LIKE_TABLE * card.get("like_table", 0),
                np.array(card["looks"]),
                np.array(card["cards"]),
                np.array(card["giant_colors"]),
                tuple(card["lessons"]),
                card["beneath"] and Beneath.from_dict(card["beneath"]),
                tuple(card["hints"]),
                tuple(card.get("symbols_hidden", (0, 0))),
                tuple(card.get("taught_by", ())),
                tuple(card.get("likeness", ())),
            )
            for card in fields["cards"]
        )
        size_wh, plane = tuple(fields["size_wh"]), np.array(fields["plane"])
        blanks = tuple(map(tuple, fields.get("blanks", ())))
        return cls(size_wh, plane, cards, fields["white_level"], fields["sharpness"], blanks)
