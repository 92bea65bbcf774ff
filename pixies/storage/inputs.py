"""Tells photos from board files, by content where the name may mislead."""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pixies.play.board_files import written_from_dict
from pixies.play.facts import Written
from scoring.board_file import MAX_BYTES, ScoredAs, load_json, scored_as_from_dict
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
    """Empty where the file cannot be read; its reader will say why."""
    with suppress(OSError):
        if path.is_file():  # reading a pipe would use it up
            with path.open("rb") as file:
                return file.read(HEAD_BYTES)
    return b""


def fingerprint(path: Path) -> str:
    """Changes with a label's content, or with a photo's size or first part. Empty where there is no file."""
    try:
        status = path.stat()
        return _fingerprint(path, status.st_size, status.st_ino, status.st_ctime_ns, status.st_mtime_ns)
    except OSError as error:
        return "" if isinstance(error, FileNotFoundError) else "unreadable"


@lru_cache(maxsize=20_000)
def _fingerprint(path: Path, size: int, *_last_change: int) -> str:
    with path.open("rb") as file:
        return f"{size}-{hashlib.sha256(file.read(MAX_BYTES)).hexdigest()[:16]}"


def photos_in(folder: Path) -> list[Path]:
    """A folder's photos by name, without subfolders or hidden files."""
    try:
        files = [path for path in sorted(folder.iterdir()) if path.is_file() and not path.name.startswith(".")]
    except OSError as error:
        raise PixiesError(f"The folder cannot be read ({error.strerror}).") from None
    photos = [path for path in files if path.suffix.lower() in _PHOTO_SUFFIXES or _starts_like_photo(head_of(path))]
    if not photos:
        raise PixiesError("The folder holds no photos.")
    return photos


def expanded(names: Sequence[str]) -> list[tuple[str, PixiesError | None]]:
    """Each folder gives way to its photos, or stays with the reason why not."""
    jobs: list[tuple[str, PixiesError | None]] = []
    for name in names:
        try:
            jobs += [(str(path), None) for path in photos_in(Path(name))] if os.path.isdir(name) else [(name, None)]  # noqa: PTH112 (never raises)
        except PixiesError as error:
            jobs.append((name, error))
    return jobs


def load_scored_board(name: str) -> tuple[Written, ScoredAs]:
    return load_json(name, lambda value: (written_from_dict(value), scored_as_from_dict(value)))
