"""Puts a site into a folder, in the place of an earlier one. Nothing else there is ever touched."""

import json
from contextlib import suppress
from pathlib import Path

from pixies.offline.building.parts import Files
from pixies.storage.files import write_safely
from scoring.errors import PixiesError

#: The file that lists a site's files.
_LIST = "pixies-site.json"
#: A file manager adds these to any folder that it has shown.
_THE_SYSTEMS = (".ds_store", "desktop.ini", "thumbs.db")


def earlier_site(folder: Path) -> list[str]:
    """Gives the paths of the site that is there. Raises `PixiesError` if the folder holds anything else."""
    if folder.exists() and not folder.is_dir():
        raise PixiesError(f"{folder} is a file; name a new or empty folder for the site.")
    listed = {_LIST}
    with suppress(OSError, ValueError, LookupError, TypeError):
        listed |= {*json.loads((folder / _LIST).read_bytes())["files"]}
    listed_folders = {parent.as_posix() for name in listed for parent in Path(name).parents}
    earlier = []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and name in listed:
            earlier.append(name)
        elif path.is_symlink() or not (name in listed_folders or path.name.lower() in _THE_SYSTEMS):
            raise PixiesError(f"{folder} holds {name}, which is no part of a site; name a new or empty folder.")
    return earlier


def write_site(folder: Path, files: Files) -> None:
    """Writes the `files` in their order.

    Both sites are listed meanwhile, so that a build that breaks off can be run again.
    """
    outdated = [name for name in earlier_site(folder) if name not in (*files, _LIST)]
    write_safely(folder / _LIST, json.dumps({"format": 1, "files": [*files, *outdated]}).encode())
    for name, content in files.items():
        write_safely(folder / name, content)
    for name in outdated:
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it still holds files
                (folder / parent).rmdir()
    write_safely(folder / _LIST, json.dumps({"format": 1, "files": [*files]}).encode())
