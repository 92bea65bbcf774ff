"""The files of a learnt deck: a JPEG for each picture, and `learnt.json`, which says what they are."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from sqlite3 import Connection

from msgspec import DecodeError, Struct, json

from pixies.pictures.shown_cards import ShownCards, digest
from pixies.play.deck import DeckState, Shown
from pixies.play.deck_naming import Naming, naming_of
from pixies.storage import files_due
from pixies.storage.deck_file import deck_file, hosts_deck
from pixies.storage.files import StorageError
from scoring.errors import PixiesError
from scoring.text import Text

FORMAT, FOLDER = 1, "deck"
_LEARNT = f"{FOLDER}/learnt.json"
#: So many changes can be undone.
_STEPS_KEPT = 20
_DAMAGED = Text("The learnt deck is damaged and was not used; forget it, and show the cards again.")


class NewerDeckError(StorageError):
    pass


class _Version(Struct):
    format: int


class _Learnt(Struct, frozen=True):
    """The last of the `states` is the present one. None stands for what a data folder starts with."""

    format: int
    states: tuple[DeckState | None, ...]


@dataclass(frozen=True)
class StoredDeck:
    """As it will be once the `due` files are written. With a `problem`, it is empty."""

    home: Path
    states: tuple[DeckState | None, ...] = (None,)
    due: Mapping[str, bytes | None] = field(default_factory=dict)
    problem: StorageError | None = None

    @cached_property
    def _hosts(self) -> ShownCards | None:
        return hosts_deck() if self.states[-1] is None and not self.problem else None

    @cached_property
    def state(self) -> DeckState:
        if hosts := self._hosts:
            return DeckState().with_cards(shown_of(hosts), {} if hosts.rim is None else {hosts.id: hosts.rim})
        return self.states[-1] or DeckState()

    @cached_property
    def naming(self) -> Naming:
        return naming_of(self.state)

    @property
    def can_undo(self) -> bool:
        return len(self.states) > 1

    def jpeg(self, picture: str) -> bytes | None:
        """None for one that is not in the deck, or is damaged."""
        if self._hosts:
            return next((card.jpeg for card in self._hosts.cards if card.id == picture), None)
        try:
            content = self.state.card(picture) and (
                self.due.get(_path(picture)) or (self.home / _path(picture)).read_bytes()
            )
        except (OSError, ValueError):
            return None
        return content if content and digest(content) == picture else None

    def file_of(self, card: Shown) -> Path:
        return self.home / _path(card.picture)

    def as_file(self) -> bytes:
        if not (jpegs := self.known_jpegs()):
            raise self.problem or PixiesError(Text("No card is known, so there is no deck to pass on."))
        return deck_file(jpegs, self.state.rim)

    def known_jpegs(self) -> dict[str, bytes]:
        return {name: jpeg for name, card in self.naming.known.items() if (jpeg := self.jpeg(card.picture))}


def shown_of(cards: ShownCards) -> list[Shown]:
    source = cards.id
    return [Shown(card.id, source, card.name, card.colors, card.like, card.flaw, card.place) for card in cards.cards]


def _path(picture: str) -> str:
    return f"{FOLDER}/{picture}.jpg"


def load(home: Path, due: Mapping[str, bytes | None] = {}) -> StoredDeck:
    try:
        content = due[_LEARNT] if _LEARNT in due else (home / _LEARNT).read_bytes()
        return StoredDeck(home, _states(content.removeprefix(BOM_UTF8)) if content is not None else (None,), due)
    except (FileNotFoundError, NotADirectoryError):
        return StoredDeck(home)
    except NewerDeckError as error:
        return StoredDeck(home, problem=error)
    except (OSError, DecodeError, UnicodeError):
        return StoredDeck(home, problem=StorageError(_DAMAGED))


def load_in(db: Connection, home: Path) -> StoredDeck:
    return load(home, files_due.waiting(db))


@lru_cache(maxsize=16)
def _states(content: bytes) -> tuple[DeckState | None, ...]:
    if json.decode(content, type=_Version).format > FORMAT:
        raise NewerDeckError(Text("The learnt deck is from a newer version; update Pixies Scorer to use it."))
    return json.decode(content, type=_Learnt).states or (None,)


def save(
    db: Connection, deck: StoredDeck, state: DeckState, jpegs: Mapping[str, bytes] = {}, as_one: bool = False
) -> None:
    """A new step, with the `jpegs` of its new pictures. `as_one` makes it part of the last."""
    if deck.problem:
        raise deck.problem
    # A group that changes its host's deck gets a copy, which stays whatever the host does.
    hosts = {card.picture: deck.jpeg(card.picture) for card in deck.state.cards if deck.states[-1] is None}
    for picture, jpeg in (hosts | dict(jpegs)).items():
        files_due.put(db, _path(picture), jpeg)
    earlier = deck.states[:-1] if as_one and deck.can_undo else deck.states
    _keep(db, deck, (*earlier[-_STEPS_KEPT:], state))


def undo(db: Connection, deck: StoredDeck) -> None:
    if deck.can_undo:
        _keep(db, deck, deck.states[:-1])


def forget(db: Connection, deck: StoredDeck) -> None:
    """Deletes every picture. Where there is a host's deck, Undo brings that back."""
    if isinstance(deck.problem, NewerDeckError):
        raise deck.problem
    _keep(db, deck, (None, DeckState()) if hosts_deck() else (None,))


def _keep(db: Connection, deck: StoredDeck, states: tuple[DeckState | None, ...]) -> None:
    """The list is written after the pictures that it names, and before those that it does not are deleted."""
    files_due.put(db, _LEARNT, None if states == (None,) else json.encode(_Learnt(FORMAT, states)))
    wanted = {_path(card.picture) for state in states if state for card in state.cards}
    there = {_path(path.stem) for path in (deck.home / FOLDER).glob("*.jpg")}
    there |= {path for path in files_due.waiting(db) if path.startswith(f"{FOLDER}/") and path != _LEARNT}
    for path in sorted(there - wanted):
        files_due.put(db, path, None)
