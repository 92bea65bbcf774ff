"""Lets a command tell that a data folder is a public server's, and at which address."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct, json

from pixies.hosting.public_url import origin_of
from pixies.storage.files import DATABASE, StorageError, delete_file, write_safely
from pixies.storage.folder import GROUPS, SERVER

UNKNOWN_ADDRESS = "https://YOUR-SERVER"


class _Server(Struct):
    address: str
    format: Literal[1] = 1


def note_address(home: Path, origin: str | None) -> None:
    """`origin` is None for a private server. A failure to write is ignored here, as `/health` reports it."""
    with suppress(StorageError):
        write_safely(home / SERVER, json.encode(_Server(origin))) if origin else delete_file(home / SERVER)


def public_address(home: Path) -> str | None:
    """If no address was noted, a folder that holds only groups still counts as a public server's."""
    if url := os.environ.get("PIXIES_PUBLIC_URL"):
        return origin_of(url)
    with suppress(OSError, ValueError):
        return json.decode((home / SERVER).read_bytes(), type=_Server).address
    return UNKNOWN_ADDRESS if (home / GROUPS).is_dir() and not (home / DATABASE).exists() else None
