"""The 98 cards."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from types import MappingProxyType
from typing import Literal

Color = Literal["blue", "green", "yellow", "red"]
Direction = Literal["column", "row"]
Effect = Literal["validated", "no_spirals", "not_validated", "color", "cancel_crosses"]

COLORS: tuple[Color, ...] = ("blue", "green", "yellow", "red")


@dataclass(frozen=True)
class Card:
    """A numbered card, of the base game or of Flower Power."""

    id: str
    set: str
    number: int
    colors: tuple[Color, ...]
    spirals: int
    crosses: int
    spirals_per_color: Color | None = None
    spirals_per_facedown: int = 0
    crosses_per_color: Color | None = None

    @property
    def shows_spiral(self) -> bool:
        """Whether any spiral symbol is printed on it, even one that pays nothing."""
        return bool(self.spirals or self.spirals_per_color or self.spirals_per_facedown)


@dataclass(frozen=True)
class Giant:
    """A Little Giants card, which lies above a column or left of a row."""

    id: str
    set: str
    direction: Direction
    colors: tuple[Color, ...]
    effect: Effect
    spirals_each: int


def _load_deck() -> dict[str, Card | Giant]:
    deck: dict[str, Card | Giant] = {}
    for entry in json.loads(files("scoring").joinpath("deck.json").read_bytes()):
        entry["colors"] = tuple(entry["colors"])
        deck[entry["id"]] = Giant(**entry) if "effect" in entry else Card(**entry)
    return deck


DECK: Mapping[str, Card | Giant] = MappingProxyType(_load_deck())
CARDS = {card.id: card for card in DECK.values() if isinstance(card, Card)}
GIANTS = {card.id: card for card in DECK.values() if isinstance(card, Giant)}


def twin_of(card_id: str) -> str | None:
    """The other Giant of the same direction and colour, where there is one."""
    giant = GIANTS.get(card_id)
    for other in GIANTS.values() if giant else ():
        if giant and other != giant and (other.direction, other.colors) == (giant.direction, giant.colors):
            return other.id
    return None
