"""The data folder, and writing files so that a crash or a full disk loses nothing."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import platformdirs

from scoring.errors import PixiesError
from scoring.text import Text


class StorageError(PixiesError):
    """Stored data that cannot be read or written."""


class DamageError(StorageError):
    """Trying again will not help."""


class GoneError(PixiesError):
    def __init__(self) -> None:
        super().__init__(Text("That game or board is not here; it may have been deleted."))


def home() -> Path:
    named = os.environ.get("PIXIES_HOME")
    return Path(named).expanduser() if named else platformdirs.user_data_path("pixies-scorer", appauthor=False)


def not_saved(path: Path, reason: object) -> StorageError:
    message = Text(
        "Could not save to {path} ({reason}); check the free space and the folder's permissions.",
        path=path,
        reason=reason,
    )
    return StorageError(message)


def delete_file(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise not_saved(path, error.strerror) from None


@contextmanager
def writing_safely(path: Path, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """The file ends up either whole and new, or as it was."""
    partial = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(mode)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise not_saved(path, error.strerror) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_safely(path: Path, data: bytes, mode: int = 0o666) -> None:
    with writing_safely(path, mode) as file:
        file.write(data)
