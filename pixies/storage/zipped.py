"""The files of a ZIP, whichever system has made it."""

import re
from itertools import islice
from mmap import mmap
from zipfile import ZipFile, ZipInfo

_THE_SYSTEMS = re.compile(r"(^|/)(__MACOSX/|(\.[^/]*|desktop\.ini|(eh)?thumbs\.db|Icon\r)$)", re.I)
_ENTRY = re.compile(b"PK\x01\x02")


def is_the_systems(path: str) -> bool:
    """Says whether Windows, macOS or a file manager has added this file."""
    return bool(_THE_SYSTEMS.search(path))


def count_entries(content: bytes | mmap, most: int) -> int:
    """Counts up to one over `most`. Opening a ZIP takes time and memory for each entry, so this comes first."""
    return sum(1 for _ in islice(_ENTRY.finditer(content), most + 1))


def files_of(archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    """Gives each file with its path. Some Windows programs write paths with backslashes."""
    named = ((entry.filename.replace("\\", "/").removeprefix("./"), entry) for entry in archive.infolist())
    return [(path, entry) for path, entry in named if path.rpartition("/")[2] and not is_the_systems(path)]
