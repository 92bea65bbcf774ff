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
    """A seat now holds this tableau.

    If that is the same player's cards again, it stands `instead_of` the earlier one.
    """

    tableau: str
    instead_of: str | None = None


class Photo(_Fact, frozen=True):
    """A tableau was photographed. `warnings` are the codes of the warnings that the stored evidence cannot give."""

    id: str
    warnings: tuple[str, ...] = ()


class Written(_Fact, frozen=True):
    """A tableau's board was given without evidence, as by a file. It may have a `photo` that shows its `cards`."""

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
    """A tableau was counted by hand. Among its `parts`, crosses are negative."""

    total: int
    parts: dict[str, int] = {}


class Face(Struct, frozen=True):
    """A card in a photo, by its number there, and the cards that may hide some of it."""

    photo: str
    card: str
    neighbors: tuple[int, ...] = ()


class CardAnswer(_Fact, frozen=True):
    """A player said what lies on a space of a tableau. It `corrects` if that card was not in question.

    For a Giant, `face` is its picture and `came_from` is the space where the board had it before. `over` is what the
    new space showed then, or None if that was plainly empty.
    """

    space: str
    content: str
    face: Face | None = None
    came_from: str | None = None
    over: str | None = None
    corrects: bool = False


class StackAnswer(_Fact, frozen=True):
    """A player said which cards of a tableau are validated. It `corrects` if the tick was not in question.

    While the stacks are in question, a tick is only a draft, and `shown` lists the ticks that the player saw. A look
    `confirms` the drafts. It also says that `no_giants` lie on places out of the frame, until the next photo.
    """

    validated: dict[str, bool]
    shown: tuple[str, ...] | None = None
    confirms: bool = False
    no_giants: tuple[str, ...] = ()
    corrects: bool = False


class Dismissed(_Fact, frozen=True):
    """A player let a warning of a tableau or a game stand.

    For a round, that holds while it has only these `tableaux`.
    """

    key: str
    tableaux: tuple[str, ...] = ()


class Setting(_Fact, frozen=True):
    """A rule was set for a game, or for a single board's seat."""

    name: Rule
    value: int | bool | None


class TableSeated(_Fact, frozen=True):
    """A game's photo of the table was seated, with one tableau for each outline.

    With no round, the photo was taken back. Seats that no player chose are only proposed, from where the players sat
    before.
    """

    table: str
    round_number: int | None
    tableaux: tuple[str, ...]
    is_proposed: bool = False


class Clockwise(_Fact, frozen=True):
    """A game's players sat in this order before its first photo. Each is given as a seat."""

    seats: tuple[str, ...]


class Named(_Fact, frozen=True):
    """A game's player, who has these seats in the three rounds, got this name. None removes the player."""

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
    #: A card that was laid out has its row in the photo and its place in that row, counted from 1.
    place: tuple[int, int] | None = None
    #: A card on a board has its number in that photo, and the parts of it that may be hidden.
    card: str | None = None
    hidden: bytes = b""


class Shown(_Fact, frozen=True):
    """These pictures were added to the gallery. `rim` is what the pictures' photo showed of the border and sleeves."""

    origin: Literal["photo", "board", "file", "host"]
    pictures: tuple[Pictured, ...] = ()
    rim: float | None = None


class Called(_Fact, frozen=True):
    """A player gave a picture of the gallery this name. `was` is the name that it had on their screen."""

    picture: str
    name: str
    was: str | None = None


class LeftOut(_Fact, frozen=True):
    """These pictures were taken out of the gallery."""

    pictures: tuple[str, ...]


class FromFile(_Fact, frozen=True):
    """On the workbench, a single board or a game was read from a file of this name."""

    name: str


class TakenFor(_Fact, frozen=True):
    """A single board was taken with this game's camera, and nobody has said whose it is. None takes that back."""

    game: str | None


class Undo(_Fact, frozen=True):
    """A step was taken back. This is written for each subject of that step."""

    step: int


class Redo(_Fact, frozen=True):
    """A step that was taken back is done again. Its facts are repeated after this entry, so that they come last."""

    step: int


Answer = CardAnswer | StackAnswer | Dismissed
Source = Photo | Written | Typed
GalleryFact = Shown | Called | LeftOut
_OfAGame = TableSeated | Clockwise | Named
Fact = Seated | Source | Answer | Setting | _OfAGame | GalleryFact | FromFile | TakenFor | Undo | Redo
#: Facts, each with the id of what it is about.
Statements = list[tuple[str, Fact]]
