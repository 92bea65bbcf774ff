"""What a journal's entry can say. These classes' names and fields are part of the database's schema version."""

from typing import Literal

from msgspec import Struct

from scoring.board import Board
from vision.reading import Question

Expansion = Literal["flower_power", "little_giants"]
Rule = Literal["round_number", "flower_power", "little_giants"]


class _Fact(Struct, frozen=True, tag=True, omit_defaults=True, gc=False):
    pass


class Seated(_Fact, frozen=True):
    """Of a seat. A new tableau that is the same player's cards again says which one it stands `instead_of`."""

    tableau: str
    instead_of: str | None = None


class Photo(_Fact, frozen=True):
    """Of a tableau. `warnings` are the codes of those that its stored evidence cannot give."""

    id: str
    warnings: tuple[str, ...] = ()


class Written(_Fact, frozen=True):
    """Of a tableau: a board with no evidence, from a file, or as version 1 read it from a `photo`."""

    contents: dict[str, str] = {}
    validated: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    warnings: dict[str, tuple[str, ...]] = {}
    ranking: dict[str, list[str]] = {}
    stack_chances: dict[str, float] = {}
    photo: str | None = None
    unseen: tuple[Question, ...] = ()
    dismissed: tuple[str, ...] = ()

    @property
    def board(self) -> Board:
        return Board(self.contents, self.validated)


class Typed(_Fact, frozen=True):
    """Of a tableau that was counted by hand. Among its `parts`, crosses are negative."""

    total: int
    parts: dict[str, int] = {}


class Face(Struct, frozen=True):
    """A card in a photo, by its number there (its space, in version 1), and the cards that may hide some of it."""

    photo: str
    card: str
    neighbors: tuple[int, ...] = ()


class CardAnswer(_Fact, frozen=True):
    """Of a tableau. The rest is what the player saw of a Giant: its `face`, and the other space that it `came_from`.

    `over` is what its new space showed then, and None where that was plainly empty.
    """

    space: str
    content: str
    face: Face | None = None
    came_from: str | None = None
    over: str | None = None


class StackAnswer(_Fact, frozen=True):
    """Of a tableau. While the stacks are in question, a tick is a draft on the validated spaces that were `shown`.

    A look also finds `no_giants` on places that the frame left out. That holds until a new photo may show them.
    """

    validated: dict[str, bool]
    shown: tuple[str, ...] | None = None
    confirms: bool = False
    no_giants: tuple[str, ...] = ()


class Dismissed(_Fact, frozen=True):
    """Of a tableau's warning, or of a game's. A round's check stays dismissed while it has only these `tableaux`."""

    key: str
    tableaux: tuple[str, ...] = ()


class Setting(_Fact, frozen=True):
    """Of a game, or of a single board's seat."""

    name: Rule
    value: int | bool | None


class TableSeated(_Fact, frozen=True):
    """Of a game: the tableau in each outline of a photo of the table. With no round, the photo was taken back."""

    table: str
    round_number: int | None
    tableaux: tuple[str, ...]


class Clockwise(_Fact, frozen=True):
    """Of a game: how its players sat before its first photo, as seats."""

    seats: tuple[str, ...]


class Named(_Fact, frozen=True):
    """Of a game: what the player with these seats, one for each round, is called. None removes them."""

    seats: tuple[str, ...]
    name: str | None


class Forgotten(_Fact, frozen=True):
    """Of a photo: the answers so far about this card teach no longer."""

    card: str


class FromFile(_Fact, frozen=True):
    """Of a single board's seat, or of a game: the name of the file that it was read from, on the workbench."""

    name: str


class TakenFor(_Fact, frozen=True):
    """Of a single board's seat: the game whose camera took it, with no telling for whom. None takes that back."""

    game: str | None


class Undo(_Fact, frozen=True):
    """Of each thing that a step spoke of."""

    step: int


class Redo(_Fact, frozen=True):
    """Likewise. The step's facts follow it, said again, so that they come after whatever happened meanwhile."""

    step: int


Answer = CardAnswer | StackAnswer | Dismissed
Source = Photo | Written | Typed
_OfAGame = TableSeated | Clockwise | Named
Fact = Seated | Source | Answer | Setting | _OfAGame | Forgotten | FromFile | TakenFor | Undo | Redo
#: Facts, each with the id of what it is about.
Statements = list[tuple[str, Fact]]
