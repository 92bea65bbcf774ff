"""Tells photos from board files, by content where the name may mislead."""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from scoring.board_file import MAX_BYTES, load_json
from scoring.errors import PixiesError

_PHOTO_SUFFIXES = {
    ".avif",
    ".bmp",
    ".heic",
    ".heif",
    ".jfif",
    ".jpeg",
    ".jpg",
    ".mpo",
    ".png",
    ".tif",
    ".tiff",
    ".webp",
}
HEAD_BYTES = 256


def _starts_like_photo(head: bytes) -> bool:
    return head.startswith((b"\xff\xd8\xff", b"\x89PNG")) or head[8:12] in (b"WEBP", b"heic", b"heix", b"mif1", b"avif")


def is_board_file(name: str, head: bytes) -> bool:
    """`head` is the file's first bytes."""
    text = head.decode(json.detect_encoding(head), errors="ignore").lstrip()
    return not _starts_like_photo(head) and (name.lower().endswith(".json") or text.startswith("{"))


def head_of(path: Path) -> bytes:
    """Gives a file's first bytes, or none if it cannot be read. Its reader will then say why."""
    with suppress(OSError):
        if path.is_file():  # reading a pipe would use it up
            with path.open("rb") as file:
                return file.read(HEAD_BYTES)
    return b""


def change_stamp(path: Path) -> tuple[int, int, int, int]:
    """Gives numbers that change when a file is written or replaced. The first is the file's size."""
    status = path.stat()
    return status.st_size, status.st_ino, status.st_ctime_ns, status.st_mtime_ns


def fingerprint(path: Path) -> str:
    """Gives a text that changes with a label's content, or with a photo's size or first part.

    It is empty for no file.
    """
    try:
        return _fingerprint(path, *change_stamp(path))
    except OSError as error:
        return "" if isinstance(error, FileNotFoundError) else "unreadable"


@lru_cache(maxsize=20_000)
def _fingerprint(path: Path, size: int, *_last_change: int) -> str:
    with path.open("rb") as file:
        return f"{size}-{hashlib.sha256(file.read(MAX_BYTES)).hexdigest()[:16]}"


def namesakes(path: Path) -> list[Path]:
    """Lists the photos that have this file's name, with another suffix."""
    suffixes = (spelt for suffix in sorted(_PHOTO_SUFFIXES) for spelt in (suffix, suffix.upper()))
    return [other for other in map(path.with_suffix, suffixes) if other.is_file()]


def _files_in(folder: Path) -> list[Path]:
    """Lists the files by name, without subfolders or hidden files."""
    try:
        return [path for path in sorted(folder.iterdir()) if path.is_file() and not path.name.startswith(".")]
    except OSError as error:
        raise PixiesError(f"The folder cannot be read ({error.strerror}).") from None


def _is_photo(path: Path) -> bool:
    return path.suffix.lower() in _PHOTO_SUFFIXES or _starts_like_photo(head_of(path))


def photos_in(folder: Path) -> list[Path]:
    if photos := [*filter(_is_photo, _files_in(folder))]:
        return photos
    raise PixiesError("The folder holds no photos.")


def _photos_and_board_files_in(folder: Path) -> list[Path]:
    """A photo's label is passed over. So is other JSON among photos, such as a photo app's own."""
    files = _files_in(folder)
    photos = {*filter(_is_photo, files)}
    boards = {path for path in files if path.suffix.lower() == ".json"}
    labels = {photo.stem for photo in photos}
    if found := photos | {path for path in boards if path.stem not in labels and (not photos or _holds_boards(path))}:
        return sorted(found)
    raise PixiesError("The folder holds no photos, and no board files.")


def _holds_boards(path: Path) -> bool:
    with suppress(PixiesError):
        return load_json(path, lambda value: isinstance(value, dict) and bool({"grid", "tableaux"} & value.keys()))
    return True  # its reader will say what is wrong


def expanded(names: Sequence[str], board_files_too: bool = False) -> list[tuple[str, PixiesError | None]]:
    """Replaces each folder with its photos. A folder that has none stays, with the error."""
    jobs: list[tuple[str, PixiesError | None]] = []
    inputs_in = _photos_and_board_files_in if board_files_too else photos_in
    for name in names:
        try:
            jobs += [(str(path), None) for path in inputs_in(Path(name))] if os.path.isdir(name) else [(name, None)]  # noqa: PTH112 (never raises)
        except PixiesError as error:
            jobs.append((name, error))
    return jobs
