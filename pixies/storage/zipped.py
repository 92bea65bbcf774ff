"""The files of a ZIP, whichever system has made it."""

import re
from zipfile import ZipFile, ZipInfo

_THE_SYSTEMS = re.compile(r"(^|/)(__MACOSX/|(\.[^/]*|desktop\.ini|(eh)?thumbs\.db|Icon\r)$)", re.I)


def is_the_systems(path: str) -> bool:
    """What Windows, macOS and file managers add to a folder."""
    return bool(_THE_SYSTEMS.search(path))


def files_of(archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    """Each with its path. Some programs of Windows write those with backslashes."""
    named = ((entry.filename.replace("\\", "/").removeprefix("./"), entry) for entry in archive.infolist())
    return [(path, entry) for path, entry in named if path.rpartition("/")[2] and not is_the_systems(path)]
