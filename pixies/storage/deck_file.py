"""A deck as one file: a ZIP of `<card id>.jpg` and `deck.json`. Nothing in one is trusted."""

import io
import json
import os
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import cv2
from msgspec.structs import replace

from pixies.pictures.shown_cards import ShownCards
from pixies.storage.files import DATABASE
from pixies.storage.zipped import count_entries, files_of
from scoring.board_file import parse_json
from scoring.cards import DECK
from scoring.errors import PixiesError
from scoring.spaces import FACEDOWN
from scoring.text import Text
from vision.load import encode_jpeg, load_photo, photo_size
from vision.other_files import DOCUMENT, is_a_zipped_document
from vision.rectify import CARD_HEIGHT, DECK_WINDOW

FORMAT, MANIFEST = 1, "deck.json"
#: The card that each file's name stands for.
CONTENTS = {f"{card}.jpg": card for card in DECK} | {"back.jpg": FACEDOWN}
MAX_BYTES = 25_000_000
_PICTURE_BYTES = 2_000_000
#: A picture's width in pixels, and how far its shape may be from a card's.
_WIDTHS, _OUT_OF_SHAPE = (100, 1200), 0.1
#: The limits of the rim in card widths, from no border at all to a rigid holder.
_RIMS = (-0.07, 0.2)
#: This leaves room for the folders, and for what a Mac adds beside each file.
_MOST_ENTRIES = 2 * len(CONTENTS) + 10
_DAMAGED = Text("The deck file is damaged or cut off; copy it again.")


class DeckError(PixiesError):
    """A deck file that cannot be used."""


def is_deck_file(name: str, head: bytes) -> bool:
    return head.startswith(b"PK") or name.lower().endswith(".zip")


def deck_file(jpegs: Mapping[str, bytes], rim: float | None) -> bytes:
    """Writes a deck file from each card's picture."""
    with ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(ZipInfo(MANIFEST), json.dumps({"format": FORMAT, "rim": rim}) + "\n")
        for file, card in CONTENTS.items():
            if card in jpegs:
                archive.writestr(ZipInfo(file), jpegs[card])
    return content.getvalue()


def load_deck_file(path: Path) -> ShownCards:
    try:
        with path.open("rb") as file:
            return read_deck_file(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise DeckError(f"The file cannot be read ({error.strerror}); check its name and place.") from None


def hosts_deck() -> ShownCards:
    """Gives the deck that `PIXIES_DECK` names, which is read only once, or an empty deck. Raises `DeckError`."""
    return _hosts_deck(os.environ.get("PIXIES_DECK"))


@lru_cache(maxsize=1)
def _hosts_deck(named: str | None) -> ShownCards:
    try:
        cards = load_deck_file(Path(named).expanduser()) if named else ShownCards.of_a_file({}, None)
    except DeckError as error:
        raise DeckError(f"PIXIES_DECK names {named}: {error}") from None
    return ShownCards(replace(cards.shown, origin="host"), cards.jpegs)


def read_deck_file(data: bytes) -> ShownCards:
    """Raises `DeckError`."""
    if is_a_zipped_document(data):
        raise DeckError(DOCUMENT)
    if DATABASE.encode() in data:  # a ZIP holds its files' names as plain text
        raise DeckError(Text("This is an archive of games, and not a deck file; load it with Restore an archive."))
    if len(data) > MAX_BYTES:
        raise DeckError(Text("The file is over {limit} MB, which no deck file is.", limit=MAX_BYTES // 10**6))
    if count_entries(data, _MOST_ENTRIES) > _MOST_ENTRIES:
        raise DeckError(Text("The deck file holds far more files than Pixies has cards."))
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            entries = _entries(archive)
            rim = rim_in(_content(archive, entries.pop(MANIFEST)))
            jpegs = {CONTENTS[name]: _picture(name, _content(archive, entry)) for name, entry in entries.items()}
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError):
        raise DeckError(_DAMAGED) from None
    names: dict[bytes, str] = {}
    for card, jpeg in jpegs.items():
        if (other := names.setdefault(jpeg, card)) != card:
            raise DeckError(Text("The deck file has one picture for both {one} and {other}.", one=other, other=card))
    return ShownCards.of_a_file(jpegs, rim)


def _entries(archive: ZipFile) -> dict[str, ZipInfo]:
    """Gives the entries by name. They may all lie in one folder, as when an unpacked deck is zipped again."""
    entries: dict[str, ZipInfo] = {}
    folders = set()
    for path, entry in files_of(archive):
        *folder, name = path.split("/")
        is_astray = any(part in ("", ".", "..") or ":" in part for part in folder)
        folders.add(tuple(folder))
        if is_astray or len(folder) > 1 or len(folders) > 1:
            raise DeckError(
                Text("The deck file holds a path, {name}, and may hold only files.", name=ascii(entry.filename[:60]))
            )
        if (name := name.lower()) not in (MANIFEST, *CONTENTS):
            raise DeckError(Text("The deck file holds {name}, which is no card's name.", name=ascii(name[:60])))
        if entries.setdefault(name, entry) is not entry:
            raise DeckError(Text("The deck file holds {name} twice.", name=name))
    if MANIFEST not in entries:
        raise DeckError(Text("This is no deck file, as it holds no deck.json."))
    if len(entries) == 1:
        raise DeckError(Text("The deck file holds no card."))
    return entries


def _content(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without limit
        raise DeckError(Text("The deck file has a password or an unusual compression; zip it plainly."))
    with archive.open(entry) as file:
        if len(content := file.read(_PICTURE_BYTES + 1)) > _PICTURE_BYTES:
            raise DeckError(
                Text(
                    "{name} in the deck file is over {limit} MB.",
                    name=entry.filename[-60:],
                    limit=_PICTURE_BYTES // 10**6,
                )
            )
    return content


def rim_in(manifest: bytes) -> float | None:
    try:
        value = parse_json(manifest)
    except PixiesError:
        value = None
    version, rim = (value.get("format"), value.get("rim")) if isinstance(value, dict) else (None, None)
    if type(version) is int and version > FORMAT:
        raise DeckError(Text("The deck file is from a newer version; update Pixies Scorer to use it."))
    if version != FORMAT or version is True:
        raise DeckError(Text('The deck file\'s deck.json must be JSON with "format": 1.'))
    if rim is not None and not (type(rim) in (int, float) and _RIMS[0] <= rim <= _RIMS[1]):
        raise DeckError(Text('The "rim" in the deck file\'s deck.json is no width of a border.'))
    return rim


def _picture(name: str, content: bytes) -> bytes:
    """Encodes the picture anew, so that only its pixels are kept."""
    try:
        width, height = photo_size(content)
        if _WIDTHS[0] <= width <= _WIDTHS[1] and abs(height / width / CARD_HEIGHT - 1) <= _OUT_OF_SHAPE:
            pixels = load_photo(content, min_side=1)
            return encode_jpeg(cv2.resize(pixels, DECK_WINDOW.size_wh, interpolation=cv2.INTER_AREA), 88)
    except PixiesError:
        raise DeckError(Text("{name} in the deck file is no picture, or is damaged.", name=name)) from None
    message = Text(
        "{name} in the deck file has {width}×{height} pixels; a card is upright, and {least} to {most} wide.",
        name=name,
        width=width,
        height=height,
        least=_WIDTHS[0],
        most=_WIDTHS[1],
    )
    raise DeckError(message)
