"""A data folder's gallery: its entries in the journal, and a JPEG for each picture."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection

from pixies.pictures.shown_cards import digest
from pixies.play.facts import GALLERY, GalleryFact, Shown
from pixies.play.gallery import Gallery, gallery_of
from pixies.play.journal import Journal
from pixies.storage import entries, files_due
from pixies.storage.deck_file import deck_file, hosts_deck
from pixies.storage.upgrades import old_files
from scoring.errors import PixiesError
from scoring.names import card_name
from scoring.text import Text
from vision.matcher import CardPicture, Matcher

FOLDER = "deck"
#: The upgrade leaves files here only if it could not read them.
_UNREAD = (old_files.DECK_LIST, f"{old_files.TAUGHT_FOLDER}/")


@dataclass(frozen=True)
class StoredGallery:
    """The gallery as it will be once the `due` files are written. It is the host's until the players change it."""

    home: Path
    facts: tuple[GalleryFact, ...]
    due: Mapping[str, bytes | None]

    @property
    def is_the_hosts(self) -> bool:
        return not any(isinstance(fact, Shown) and fact.origin == "host" for fact in self.facts)

    @cached_property
    def gallery(self) -> Gallery:
        return gallery_of((hosts_deck().shown, *self.facts) if self.is_the_hosts else self.facts)

    def jpeg(self, picture: str) -> bytes | None:
        """Gives None for a picture that is not in the gallery, or is damaged."""
        content = hosts_deck().jpegs.get(picture) if self.is_the_hosts else None
        with suppress(OSError):
            if picture in self.gallery.pictures and not content:
                content = self.due.get(_path(picture)) or self.file_of(picture).read_bytes()
        return content if content and digest(content) == picture else None

    def file_of(self, picture: str) -> Path:
        return self.home / _path(picture)

    @cached_property
    def matcher(self) -> Matcher:
        """It includes the unnamed pictures, so that a second photo of their cards is recognised."""
        named = [(name, picture) for name, pictures in self.gallery.to_match.items() for picture in pictures]
        named += [(asked.picture.id, asked.picture) for asked in self.gallery.unnamed if not asked.picture.flaw]
        pictures = (
            CardPicture(p.id, name, self.jpeg(p.id) or b"", p.hidden, p.clarity, p.id in self.gallery.confirmed)
            for name, p in named
        )
        return Matcher(tuple(picture for picture in pictures if picture.jpeg))

    @property
    def known_jpegs(self) -> dict[str, bytes]:
        return {name: picture.jpeg for name in self.gallery.known for picture in self.matcher.of([name])[:1]}

    @property
    def unread_files(self) -> list[str]:
        there = files_due.files_in(self.home, (FOLDER, old_files.TAUGHT_FOLDER))
        return [path for path in there if path.startswith(_UNREAD) and self.due.get(path, b"") is not None]

    @property
    def problems(self) -> list[Text]:
        damaged = [card_name(name) for name in self.gallery.known if not self.matcher.of([name])]
        return [
            *(Text("The deck's picture of this card is damaged; show it again: {card}.", card=c) for c in damaged),
            *(Text("{path} is damaged and was not used; forget the deck.", path=path) for path in self.unread_files),
        ]

    def as_file(self) -> bytes:
        if not self.known_jpegs:
            raise PixiesError(Text("No card is known, so there is no deck to pass on."))
        return deck_file(self.known_jpegs, self.gallery.rim)


def load(db: Connection, home: Path, journal: Journal | None = None) -> StoredGallery:
    standing = (journal or entries.journal(db)).standing(GALLERY)
    facts = tuple(entry.fact for entry in standing if isinstance(entry.fact, GalleryFact))
    return StoredGallery(home, facts, files_due.waiting(db))


def keep_pictures(db: Connection, jpegs: Mapping[str, bytes]) -> None:
    for picture, jpeg in jpegs.items():
        files_due.put(db, _path(picture), jpeg)


def delete_pictures(db: Connection, before: StoredGallery, after: Iterable[GalleryFact]) -> None:
    """Deletes the files of the pictures whose entries have gone."""
    was, now = (
        {p.id for fact in facts if isinstance(fact, Shown) for p in fact.pictures} for facts in (before.facts, after)
    )
    for picture in sorted(was - now):
        files_due.put(db, _path(picture), None)


def delete_all(db: Connection, stored: StoredGallery) -> None:
    """Deletes the entries themselves, so that no Undo brings back a card whose picture has gone."""
    db.execute("DELETE FROM journal WHERE subject = ?", (GALLERY,))
    for path in stored.unread_files:
        files_due.put(db, path, None)


def _path(picture: str) -> str:
    return f"{FOLDER}/{picture}.jpg"
