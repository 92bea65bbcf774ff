"""One player's tableau."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from scoring.cards import CARDS, DECK, GIANTS, Card, Giant
from scoring.errors import BoardError
from scoring.spaces import EMPTY, FACEDOWN, SPACES, contents_for
from scoring.text import Text

_ALLOWED = {space: contents_for(space) for space in SPACES}


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """A tableau that can exist. It never changes: `place` and `validate` return a new one.

    >>> Board({"1": "red-1-s3", "2": "facedown"}, validated=["1"])["1"]
    'red-1-s3'
    """

    _contents: tuple[str, ...]
    validated: frozenset[str]

    def __init__(self, contents: Mapping[str, str] | None = None, validated: Iterable[str] = ()) -> None:
        contents, validated = contents or {}, frozenset(validated)
        for space in (*contents, *validated):
            _check_space(space)
        seen: dict[str, str] = {}
        for space, content in contents.items():
            if content in seen:
                raise BoardError(
                    Text(
                        "{card} shows twice, on spaces {first} and {second}.",
                        card=content,
                        first=seen[content],
                        second=space,
                    )
                )
            _check_content(space, content)
            if content in DECK:
                seen[content] = space
        for space in sorted(validated):
            if contents.get(space) not in CARDS:
                raise BoardError(
                    Text("Space {space} is validated, which only a faceup numbered card can be.", space=space)
                )
        object.__setattr__(self, "_contents", tuple(contents.get(space, EMPTY) for space in SPACES))
        object.__setattr__(self, "validated", validated)

    def __getitem__(self, space: str) -> str:
        """A card id, "facedown" or "empty"."""
        _check_space(space)
        return self._contents[SPACES.index(space)]

    def __repr__(self) -> str:
        return f"Board({self.contents!r}, validated={sorted(self.validated)!r})"

    @property
    def contents(self) -> dict[str, str]:
        """What lies on each space that is not empty."""
        return dict(self._filled)

    @property
    def faceup(self) -> dict[str, Card]:
        """The uncovered numbered cards, by space."""
        return dict(self._faceup)

    @property
    def giants(self) -> dict[str, Giant]:
        return dict(self._giants)

    # Scoring asks for these many times. Callers get copies, so the board still never changes.
    @cached_property
    def _filled(self) -> dict[str, str]:
        return {s: content for s, content in zip(SPACES, self._contents, strict=True) if content != EMPTY}

    @cached_property
    def _faceup(self) -> dict[str, Card]:
        return {space: CARDS[content] for space, content in self._filled.items() if content in CARDS}

    @cached_property
    def _giants(self) -> dict[str, Giant]:
        return {space: GIANTS[content] for space, content in self._filled.items() if content in GIANTS}

    @property
    def facedown(self) -> list[str]:
        """The spaces with an uncovered facedown card."""
        return [space for space, content in self.contents.items() if content == FACEDOWN]

    @property
    def card_count(self) -> int:
        """How many cards the player took, covered ones included."""
        return len(self.contents) + len(self.validated)

    def place(self, space: str, content: str) -> "Board":
        """Puts a card id, "facedown" or "empty" on a space. A numbered card keeps its stack."""
        validated = self.validated if content in CARDS else self.validated - {space}
        return Board({**self.contents, space: content}, validated)

    def validate(self, space: str, validated: bool = True) -> "Board":
        """Says whether the card on a space lies on another."""
        _check_space(space)
        return Board(self.contents, self.validated | {space} if validated else self.validated - {space})


def _check_space(space: str) -> None:
    if space not in SPACES:
        raise BoardError(
            Text("{space} is no space; use '1' to '9', 'top1' to 'top3' or 'left1' to 'left3'.", space=repr(space))
        )


def _check_content(space: str, content: str) -> None:
    allowed = _ALLOWED[space]
    if content in allowed:
        return
    if content in CARDS:
        cause = Text("{card} belongs on space {number}", card=content, number=CARDS[content].number)
    elif content in GIANTS:
        side = Text("above a column") if GIANTS[content].direction == "column" else Text("left of a row")
        cause = Text("{card} belongs {side}", card=content, side=side)
    elif content == FACEDOWN:
        cause = Text("a facedown card belongs in the grid")
    else:
        cause = Text("{card} is no card id", card=repr(content[:60]))
    (nearest,) = get_close_matches(content[:60], allowed, n=1, cutoff=0)
    raise BoardError(
        Text("On space {space}, {cause}; the nearest valid id is {nearest}.", space=space, cause=cause, nearest=nearest)
    )
