"""Until version 7, a learnt deck had a file of its own, and each Giant that was taught on a board a PNG."""

from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import Literal

import numpy as np
from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from pixies.pictures.shown_cards import ShownCards
from pixies.play.facts import GALLERY, CardAnswer, Face, Fact, LeftOut, Pictured, Shown
from pixies.play.journal import ANY_PHONE, NOBODY
from pixies.storage import entries, files_due, gallery, photos
from pixies.storage.files import REPLACED, write_safely
from pixies.storage.upgrades import old_files
from scoring.cards import GIANTS
from scoring.errors import PixiesError
from scoring.spaces import SPACES
from vision.arrays import Pixels
from vision.decoded import Flaw
from vision.load import read_png
from vision.matcher import view_of

_LEARNT, _TAUGHT = old_files.DECK_LIST, f"{old_files.TAUGHT_FOLDER}/giant-*.png"
#: This is below the steps of every other entry.
_FIRST_STEP = -(10**12)
#: A photo, and which of its cards.
_Origin = tuple[str, str]


class _OldPicture(Struct, frozen=True):
    picture: str
    source: str
    said: str | None = None
    colors: tuple[float, ...] = ()
    like: tuple[str, ...] = ()
    flaw: Flaw | None = None
    place: tuple[int, int] | None = None


class _OldDeck(Struct):
    """Giants that were taught before the `revision` gave way to it."""

    cards: tuple[_OldPicture, ...] = ()
    rims: dict[str, float] = {}
    superseded: tuple[str, ...] = ()
    revision: int = 0


class _Learnt(Struct):
    """Each state was a step to undo. None stood for the host's deck."""

    format: Literal[1]
    states: tuple[_OldDeck | None, ...]


class _Lesson(Struct):
    """It renamed the earlier lessons that were the `same` card, and put those in doubt that `maybe` were."""

    order: int
    source: _Origin
    same: tuple[_Origin, ...] = ()
    maybe: tuple[_Origin, ...] = ()


def has_files(home: Path) -> bool:
    return (home / _LEARNT).exists() or any(home.glob(_TAUGHT))


def convert(db: Connection, home: Path) -> dict[str, str]:
    """Gives the picture that stands for each name by which stored evidence knew a lesson."""
    due, steps, pictures = files_due.waiting(db), count(_FIRST_STEP), dict[str, str]()

    def read(path: str) -> bytes:
        with suppress(OSError):
            return (due[path] if path in due else (home / path).read_bytes()) or b""
        return b""

    def put_away(path: str) -> None:
        write_safely(home / REPLACED / path, read(path))
        files_due.put(db, path, None)

    states: list[_OldDeck] = []
    with suppress(DecodeError, UnicodeError):
        states = [*filter(None, json.decode(read(_LEARNT).removeprefix(BOM_UTF8), type=_Learnt).states)]
        put_away(_LEARNT)
    changes = [(state.revision, next(steps), ANY_PHONE, _step(states, n, read)) for n, state in enumerate(states)]
    paths = sorted(path for path in {*files_due.files_in(home), *due} if Path(path).match(_TAUGHT))
    lessons = {path: found for path in paths if (found := _lesson(path, read(path)))}
    by_origin: dict[_Origin, str] = {}
    for path, (lesson, giant, face) in sorted(lessons.items(), key=lambda item: item[1][0].order):
        step, origin = _answer_behind(db, lesson, giant, face)
        cards = ShownCards.of_an_answer(face, face.shape[1], _face(db, origin), giant)
        same = tuple(by_origin[other] for other in lesson.same if other in by_origin)
        doubted = LeftOut(tuple(by_origin[other] for other in lesson.maybe if other in by_origin))
        picture = replace(cards.shown.pictures[0], alike=same, is_sure=True)
        by_origin[lesson.source] = pictures[giant] = picture.id
        pictures |= {":".join((name, *lesson.source)): picture.id for name in GIANTS}
        facts: list[Fact] = [*[doubted] * bool(doubted.pictures), Shown("board", (picture,))]
        changes.append((lesson.order, step or next(steps), NOBODY, facts))
        gallery.keep_pictures(db, cards.jpegs)
        put_away(path)
    (revision,) = db.execute("SELECT coalesce(max(revision), 0) FROM journal").fetchone()
    for _, step, author, facts in sorted(changes, key=lambda change: change[0]):
        entries.append(db, [(GALLERY, fact) for fact in facts], step, revision, author, 0)
    now = gallery.load(db, home).gallery
    pictures |= {f"{name}:deck:{picture}": picture for picture, name in now.names.items()}
    superseded = [(lesson, lesson.partition(":")[0]) for state in states[-1:] for lesson in state.superseded]
    return pictures | {lesson: now.best[name].id for lesson, name in superseded if name in now.best}


def _face(db: Connection, origin: _Origin) -> Face:
    """Version 1 knew a card by its space. The picture that is pieced together has them in the order of `SPACES`."""
    photo, card = origin
    return Face(photo, str(SPACES.index(card)) if card in SPACES and not photos.has_evidence(db, photo) else card)


def _step(states: list[_OldDeck], index: int, read: Callable[[str], bytes]) -> list[Fact]:
    """Gives the facts of what one state changed."""
    state, before = states[index], states[index - 1].cards if index else ()
    new = [card for card in state.cards if card not in before]
    facts: list[Fact] = [LeftOut(tuple(card.picture for card in before if card not in state.cards))]
    for source in dict.fromkeys(card.source for card in new):
        pictures = []
        for card in (card for card in new if card.source == source):
            alike = tuple(other.picture for other in state.cards if other.said in card.like and other.source != source)
            picture = Pictured(card.picture, source, card.said, 0, card.flaw, card.colors, alike, place=card.place)
            with suppress(PixiesError):
                picture = replace(picture, clarity=view_of(read(f"deck/{card.picture}.jpg")).clarity())
            pictures.append(picture)
        facts.append(Shown("photo", tuple(pictures), state.rims.get(source)))
    return facts if index else [Shown("host"), *facts]


def _lesson(path: str, png: bytes) -> tuple[_Lesson, str, Pixels] | None:
    giant = Path(path).name.partition(".")[0]
    with suppress(PixiesError, DecodeError):
        face, texts = read_png(png)
        if giant in GIANTS and texts.get("pixies-taught-format") in ("1", "2") and face.shape[:2] == (224, 160):
            said = texts.get("pixies-taught-view")
            return json.decode(said, type=_Lesson) if said else _Lesson(0, (Path(path).name, "")), giant, face
    return None


def _answer_behind(db: Connection, lesson: _Lesson, giant: str, face: Pixels) -> tuple[int | None, _Origin]:
    """Gives the step whose Undo takes a lesson back, and its origin. A file of format 1 is matched by its pixels."""
    origin, journal = lesson.source, entries.journal(db)
    for photo, name, png in db.execute("SELECT * FROM old_crops WHERE name LIKE 'face-%' AND ? = ''", origin[1:]):
        with suppress(PixiesError):
            if np.array_equal(read_png(png)[0], face):
                origin = photo, name.removeprefix("face-")
    step = None
    for (tableau,) in db.execute("SELECT DISTINCT subject FROM journal WHERE refers_to = ?", origin[:1]).fetchall():
        with suppress(DecodeError):
            for entry in journal.standing(tableau):
                said = entry.fact.face if isinstance(entry.fact, CardAnswer) and entry.fact.content == giant else None
                step = entry.step if said and (said.photo, said.card) == origin else step
    return step, origin
