"""The data folder, and writing files so that a crash or a full disk loses nothing."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

import platformdirs

from scoring.errors import PixiesError
from scoring.text import Text


class StorageError(PixiesError):
    """Stored data that cannot be read or written."""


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


def write_safely(path: Path, data: bytes, mode: int = 0o666) -> None:
    """The file ends up either whole and new, or as it was."""
    partial = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(mode)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise not_saved(path, error.strerror) from None
