"""What the reader says about a card, and where each answer lies in its output."""

from itertools import accumulate, combinations

import numpy as np

from scoring.cards import CARDS, COLORS, Card, Color

#: "other" is anything that is no uncovered Pixies card.
KINDS = ("numbered", "facedown", "giant", "other")
GIANT_COLORS: tuple[tuple[Color, ...], ...] = (*((color,) for color in COLORS), COLORS)

#: The special symbols take the place of the plain ones, so they are values of the same two heads.
VALUES: dict[str, tuple[object, ...]] = {
    "kind": KINDS,
    "number": tuple(range(1, 10)),
    "colors": (*GIANT_COLORS, *combinations(COLORS, 2)),
    "spirals": (*range(8), *(f"per {color}" for color in COLORS), *(f"{n} per facedown" for n in (1, 2, 3))),
    "crosses": (*range(7), *(f"per {color}" for color in COLORS)),
    "giant_colors": GIANT_COLORS,
    # "back" describes a facedown card, and "hand" a numbered one.
    "back": ("printed", "plain"),
    "hand": ("as printed", "mirrored"),
}
_ENDS = list(accumulate(len(values) for values in VALUES.values()))
HEADS = {name: slice(end - len(VALUES[name]), end) for name, end in zip(VALUES, _ENDS, strict=True)}
OUTPUT_COUNT = _ENDS[-1]


def attributes_of(card: Card) -> dict[str, int]:
    """Gives for each head that describes a numbered card, the index of this card's value."""
    spirals: object = card.spirals
    if card.spirals_per_color:
        spirals = f"per {card.spirals_per_color}"
    elif card.spirals_per_facedown:
        spirals = f"{card.spirals_per_facedown} per facedown"
    crosses = f"per {card.crosses_per_color}" if card.crosses_per_color else card.crosses
    values = {"number": card.number, "colors": card.colors, "spirals": spirals, "crosses": crosses}
    return {head: VALUES[head].index(value) for head, value in values.items()}


#: `logits @ DECK_MATRIX` scores all attributes together against each card of `CARDS`.
DECK_MATRIX = np.zeros((OUTPUT_COUNT, len(CARDS)), np.float32)
for _column, _card in enumerate(CARDS.values()):
    for _head, _index in attributes_of(_card).items():
        DECK_MATRIX[HEADS[_head].start + _index, _column] = 1
