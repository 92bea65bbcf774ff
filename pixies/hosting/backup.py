"""Backs up and restores a whole data folder, with every group of a public server.

Both ways work while the server runs.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from pixies.hosting.group_names import checked_name
from pixies.hosting.groups import Groups
from pixies.service import restoring
from pixies.storage import archive
from pixies.storage.files import scratch_folder, writing_safely
from pixies.storage.folder import ACCESS, GROUPS, DataFolder
from pixies.storage.unpacking import Archive, ArchiveError
from scoring.errors import PixiesError


@dataclass
class Restored:
    """`kept` is where the replaced data is. Each of the `problems` is a folder that was left as it is.

    `new_links` has the secret of each group whose link was lost.
    """

    kept: Path | None = None
    new_links: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def back_up(home: Path, target: IO[bytes]) -> list[str]:
    """It changes nothing. Gives what could only be copied as it is, or not at all."""
    groups = Groups(home)
    with archive.new_archive(target) as backup:
        problems = archive.add_even_if_damaged(backup, DataFolder(home))
        for group in groups.all():
            if (access := groups.access_file(group)) is not None:  # it may have been deleted just now
                backup.writestr(f"{GROUPS}/{group}/{ACCESS}", access)
                problems += archive.add_even_if_damaged(backup, groups.folder(group), f"{GROUPS}/{group}/")
                if groups.is_damaged(group):
                    problems.append(
                        f"{home / GROUPS / group / ACCESS} is missing or damaged, so nobody can open that group. "
                        f"Its games are in the backup; restoring it with --group {group} gives it a new link."
                    )
    return problems


def restore(home: Path, given: Archive, chosen: list[str], may_replace: bool) -> Restored:
    """`chosen` holds groups, and "" for the data folder itself. All are unpacked before any is changed."""
    given.check()
    groups, restored = Groups(home), Restored()
    folders = {group: groups.folder(group) if group else DataFolder(home) for group in chosen}
    if (replaces := any(map(restoring.holds_anything, folders.values()))) and not may_replace:
        raise PixiesError(f"{home} holds games already; add --replace, which keeps a backup of them first.")
    with scratch_folder() as scratch:
        unpacked = {group: DataFolder(scratch / (group or "own")) for group in chosen}
        for group, folder in folders.items():
            try:
                given.unpack(unpacked[group], prefix=f"{GROUPS}/{group}/" if group else "")
            except ArchiveError as error:
                restored.problems.append(f"{folder.path} was left as it is. {error}")
                del unpacked[group]
        if not unpacked:
            raise PixiesError(" ".join(restored.problems))
        if replaces:
            restored.kept = restoring.place_for_replaced(home)
            with writing_safely(restored.kept) as file:
                back_up(home, file)
        for group, source in unpacked.items():
            if group or restoring.holds_anything(source) or folders[group].database.exists():
                restoring.restore(folders[group], source)
            if group and (secret := groups.bring_back(group, given.read(f"{GROUPS}/{group}/{ACCESS}") or b"")):
                restored.new_links[group] = secret
    return restored


def restore_as_group(home: Path, given: Archive) -> str | None:
    """Gives the secret of the new group's link, or None for an archive with nothing in it."""
    given.check()
    groups, name = Groups(home), ""
    with scratch_folder() as scratch:
        given.unpack(unpacked := DataFolder(scratch))
        if not (restoring.holds_anything(unpacked) or given.manifest.name):
            return None
        with suppress(PixiesError):
            name = checked_name(given.manifest.name)
        return groups.start(name, lambda folder: restoring.restore(folder, unpacked))
