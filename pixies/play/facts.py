"""What a journal's entry can say. These classes' names and fields are part of the database's schema version."""

from typing import Literal

from msgspec import Struct

from scoring.board import Board
from vision.decoded import Flaw, Question

Expansion = Literal["flower_power", "little_giants"]
#: The subject of the entries about the players' own cards.
GALLERY = "gallery"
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
    """Of a tableau: a board with no evidence, such as a file's. It may have a `photo` that shows its `cards`."""

    contents: dict[str, str] = {}
    validated: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    warnings: dict[str, tuple[str, ...]] = {}
    ranking: dict[str, list[str]] = {}
    stack_chances: dict[str, float] = {}
    photo: str | None = None
    unseen: tuple[Question, ...] = ()
    dismissed: tuple[str, ...] = ()
    cards: dict[str, int] = {}

    @property
    def board(self) -> Board:
        return Board(self.contents, self.validated)


class Typed(_Fact, frozen=True):
    """Of a tableau that was counted by hand. Among its `parts`, crosses are negative."""

    total: int
    parts: dict[str, int] = {}


class Face(Struct, frozen=True):
    """A card in a photo, by its number there, and the cards that may hide some of it."""

    photo: str
    card: str
    neighbors: tuple[int, ...] = ()


class CardAnswer(_Fact, frozen=True):
    """Of a tableau. The rest is what the player saw of a Giant: its `face`, and the other space that it `came_from`.

    `over` is what its new space showed then, and None where that was plainly empty. It `corrects` a card that was
    not in question.
    """

    space: str
    content: str
    face: Face | None = None
    came_from: str | None = None
    over: str | None = None
    corrects: bool = False


class StackAnswer(_Fact, frozen=True):
    """Of a tableau. While the stacks are in question, a tick is a draft on the validated spaces that were `shown`.

    A look also finds `no_giants` on places that the frame left out. That holds until a new photo may show them.
    It `corrects` a tick that was not in question.
    """

    validated: dict[str, bool]
    shown: tuple[str, ...] | None = None
    confirms: bool = False
    no_giants: tuple[str, ...] = ()
    corrects: bool = False


class Dismissed(_Fact, frozen=True):
    """Of a tableau's warning, or of a game's. A round's check stays dismissed while it has only these `tableaux`."""

    key: str
    tableaux: tuple[str, ...] = ()


class Setting(_Fact, frozen=True):
    """Of a game, or of a single board's seat."""

    name: Rule
    value: int | bool | None


class TableSeated(_Fact, frozen=True):
    """Of a game: the tableau in each outline of a photo of the table. With no round, the photo was taken back.

    Seats that no player chose are only proposed, from where the players sat before.
    """

    table: str
    round_number: int | None
    tableaux: tuple[str, ...]
    is_proposed: bool = False


class Clockwise(_Fact, frozen=True):
    """Of a game: how its players sat before its first photo, as seats."""

    seats: tuple[str, ...]


class Named(_Fact, frozen=True):
    """Of a game: what the player with these seats, one for each round, is called. None removes them."""

    seats: tuple[str, ...]
    name: str | None


class Pictured(Struct, frozen=True, omit_defaults=True):
    """One picture of a card, known by the digest of its JPEG. Its `source` is the photo or file that it came from.

    `said` is its name by a player, a label, a file or its own number. `colors` are the log-probabilities that it is a
    Giant of each of `GIANT_COLORS`. It is `alike` with earlier pictures, and `is_sure` if they are of this very card.
    """

    id: str
    source: str
    said: str | None = None
    clarity: float = 0
    flaw: Flaw | None = None
    colors: tuple[float, ...] = ()
    alike: tuple[str, ...] = ()
    is_sure: bool = False
    #: Of a card that was laid out: its row in the photo and its place in that, from 1.
    place: tuple[int, int] | None = None
    #: Of a card on a board: which one of its photo it is, and the parts that may be hidden.
    card: str | None = None
    hidden: bytes = b""


class Shown(_Fact, frozen=True):
    """Of the gallery. `rim` is what the pictures' photo showed of the border and sleeves."""

    origin: Literal["photo", "board", "file", "host"]
    pictures: tuple[Pictured, ...] = ()
    rim: float | None = None


class Called(_Fact, frozen=True):
    """Of the gallery: which card a picture shows, and the name that the player saw it under."""

    picture: str
    name: str
    was: str | None = None


class LeftOut(_Fact, frozen=True):
    """Of the gallery."""

    pictures: tuple[str, ...]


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
GalleryFact = Shown | Called | LeftOut
_OfAGame = TableSeated | Clockwise | Named
Fact = Seated | Source | Answer | Setting | _OfAGame | GalleryFact | FromFile | TakenFor | Undo | Redo
#: Facts, each with the id of what it is about.
Statements = list[tuple[str, Fact]]
