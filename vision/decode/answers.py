"""What a player has said of one tableau."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from scoring.board import Board
from scoring.cards import CARDS, DECK
from scoring.errors import BoardError
from scoring.spaces import GRID_SPACES
from vision.reading import Option, Question


@dataclass(frozen=True)
class Answers:
    """By space."""

    contents: Mapping[str, str] = field(default_factory=dict)
    validated: Mapping[str, bool] = field(default_factory=dict)

    def and_also(self, question: Question, option: Option) -> "Answers":
        """A later answer replaces one that it contradicts. Raises `BoardError` for one that no board could have."""
        space = question.space
        if question.kind == "card":
            if not isinstance(option, str):
                raise BoardError(f'Answer a question about a card with its id, "facedown" or "empty", not {option!r}.')
            Board({space: option})
            others = {at: said for at, said in self.contents.items() if said != option or said not in DECK}
            stacks = {at: said for at, said in self.validated.items() if at != space or option in CARDS}
            return Answers({**others, space: str(option)}, stacks)
        if not isinstance(option, bool | np.bool_):
            raise BoardError(f"Answer a question about a stack with True or False, not {option!r}.")
        if space not in GRID_SPACES or (option and space in self.contents and self.contents[space] not in CARDS):
            raise BoardError(f"Space {space} holds no faceup numbered card, and only such a card can be validated.")
        return Answers(self.contents, {**self.validated, space: bool(option)})
