"""A whole data folder as one archive, with every group of a public server. Both ways work while the server runs."""

import re
import tempfile
from pathlib import Path
from typing import IO

from pixies.hosting.groups import ACCESS, Groups
from pixies.hosting.keyring import GROUP_ID
from pixies.service import restoring
from pixies.service.restoring import GROUPS
from pixies.storage import archive
from pixies.storage.files import writing_safely
from pixies.storage.folder import DataFolder
from pixies.storage.unpacking import Archive, ArchiveError
from scoring.errors import PixiesError

_ANY_SIZE = 10**12


def back_up(home: Path, target: IO[bytes]) -> list[str]:
    """Gives what is wrong with each folder that could only be copied as it is."""
    groups = Groups(home)
    with archive.new_archive(target) as backup:
        problems = [archive.add_even_if_damaged(backup, DataFolder(home))]
        for group in groups.all():
            if access := groups.access_file(group):  # it may have been deleted just now
                backup.writestr(f"{GROUPS}/{group}/{ACCESS}", access)
                problems.append(archive.add_even_if_damaged(backup, groups.folder(group), f"{GROUPS}/{group}/"))
    return [problem for problem in problems if problem]


def groups_in(given: Archive) -> list[str]:
    return [found[1] for path in given.paths if (found := re.fullmatch(f"{GROUPS}/({GROUP_ID})/{ACCESS}", path))]


def restore(home: Path, given: Archive, chosen: list[str], may_replace: bool) -> tuple[Path | None, list[str]]:
    """`chosen` holds groups, and "" for the data folder itself. Gives where the replaced data is, and what failed."""
    given.check()
    groups, kept, problems = Groups(home), None, []
    folders = {group: groups.folder(group) if group else DataFolder(home) for group in chosen}
    if any(map(restoring.holds_anything, folders.values())):
        if not may_replace:
            raise PixiesError(f"{home} holds games already; add --replace, which keeps a backup of them first.")
        with writing_safely(kept := restoring.place_for_replaced(home), 0o600) as file:
            back_up(home, file)
    for group, folder in folders.items():
        prefix = f"{GROUPS}/{group}/" if group else ""
        with tempfile.TemporaryDirectory() as scratch:
            try:
                given.unpack(unpacked := DataFolder(Path(scratch)), _ANY_SIZE, prefix)
            except ArchiveError as error:
                problems.append(f"{folder.path} was left as it is. {error}")
                continue
            if group or restoring.holds_anything(unpacked) or folder.database.exists():
                restoring.restore(folder, unpacked)
        if group:
            groups.bring_back(group, given.read(prefix + ACCESS) or b"")
    return kept, problems
