"""The data folder, and writing files so that a crash or a full disk loses nothing."""

import errno
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import platformdirs

from scoring.errors import PixiesError
from scoring.text import Text

DATABASE = "games.sqlite3"
#: The folder for what a restore or a migration has replaced.
REPLACED = "replaced"


class StorageError(PixiesError):
    """Stored data that cannot be read or written."""


class FullError(StorageError):
    """The disk, or this account's share of it, is full."""


class DamageError(StorageError):
    """Trying again will not help."""


class NewerError(StorageError):
    """A later version wrote it."""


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
    is_full = reason in (os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT))
    return FullError(message) if is_full else StorageError(message)


def delete_file(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise not_saved(path, error.strerror) from None


def make_private_folder(path: Path) -> None:
    """Makes a folder and its parents. `Path.mkdir` would leave the parents open to every account."""
    for folder in reversed([folder for folder in (path, *path.parents) if not folder.is_dir()]):
        folder.mkdir(0o700, exist_ok=True)


@contextmanager
def writing_safely(path: Path, is_private: bool = False) -> Iterator[IO[bytes]]:
    """The file ends up either whole and new, or as it was. In the data folder it is always its owner's alone."""
    partial = path.parent / f".{os.getpid()}-{secrets.token_hex(6)}.part"
    is_stored = path.absolute().is_relative_to(home().absolute())
    try:
        make_private_folder(path.parent) if is_stored else path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(0o600 if is_private or is_stored else 0o666)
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


def write_safely(path: Path, data: bytes) -> None:
    with writing_safely(path) as file:
        file.write(data)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Gives a temporary folder. Its name has the process's number, so that `leftovers` can clear it after a kill."""
    with temporary_space():
        scratch = tempfile.TemporaryDirectory(prefix=f"pixies-scratch-{os.getpid()}-")
    with scratch as path:
        yield Path(path)


@contextmanager
def temporary_space() -> Iterator[None]:
    """Reports a fault as one of the temporary folder, which may lie on another disk than the data."""
    try:
        yield
    except TimeoutError:
        raise
    except OSError as error:
        raise not_saved(Path(tempfile.tempdir or "the temporary folder"), error.strerror) from None
