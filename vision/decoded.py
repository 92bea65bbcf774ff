"""What decoding is told and what it gives: boards, chances and doubts. Nothing here needs OpenCV."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from scoring.board import Board
from scoring.cards import twin_of
from scoring.checks import Notice
from scoring.text import Text

Option = str | bool
#: Why a card's picture is not good enough to match.
Flaw = Literal["cut", "covered", "glare", "too_small"]
#: The first three say why the photo does not show a space. An "astray" card lies away from its space. A "disputed"
#: Giant has another colour in My deck than in the photo, and a "renamed" one has another name there now.
Cause = Literal["covered", "glare", "out_of_frame", "astray", "disputed", "renamed"]
MAX_OPTIONS = 4
#: These go by code, so that a stored warning can be said in any language.
PHOTO_WARNINGS = {
    "out_of_frame": Text("The cards run out of the frame; check those at the edge, or step back and take it again."),
    "too_far": Text("The cards are far off in this photo; a closer one reads more surely."),
    "dark": Text("The photo is dark; check the cards, or add light and take it again."),
    "blurred": Text("The photo is blurred; check the cards, or hold still and take it again."),
    "several_tableaux": Text("The photo shows several players' cards; check that these are the right ones."),
    "stray_card": Text("A card that does not fit the space where it lies was left out; check that space."),
}


@dataclass(frozen=True)
class Question:
    """What a person should confirm. The first option is the one on the board, and `chances` has one for each.

    `worth` is the points that it is expected to save.
    """

    space: str
    kind: Literal["card", "validated"]
    options: tuple[Option, ...]
    chances: tuple[float, ...] = field(default=(), compare=False, kw_only=True)
    cause: Cause | None = field(default=None, compare=False, repr=False, kw_only=True)
    worth: float = field(default=0, compare=False, repr=False, kw_only=True)

    @property
    def between_twins(self) -> bool:
        return len(self.options) == 2 and twin_of(str(self.options[0])) == self.options[1]

    def to_dict(self) -> dict[str, Any]:
        fields = {"space": self.space, "kind": self.kind, "options": self.options, "chances": self.chances}
        return fields | ({"cause": self.cause} if self.cause else {})


@dataclass(frozen=True)
class Answers:
    """What the players have said of one tableau, by space."""

    contents: Mapping[str, str] = field(default_factory=dict)
    validated: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Tableau:
    """A decoded tableau. `contents` and `validated` hold each space's chances, and `cards` its card in the sighting.

    `matched` has the picture of My deck that named a space's Giant, and `relies_on` every picture that fitted a card.
    `alone` is the board as it reads without the other players' cards. `stack_count` is how many cards are validated, if
    the round tells that while it is open which ones.
    """

    board: Board
    questions: tuple[Question, ...]
    unseen: tuple[Question, ...]
    warnings: tuple[Notice, ...]
    contents: Mapping[str, Mapping[str, float]]
    validated: Mapping[str, float]
    cards: Mapping[str, int]
    matched: Mapping[str, str]
    relies_on: frozenset[str]
    alone: Board
    stack_count: int | None
