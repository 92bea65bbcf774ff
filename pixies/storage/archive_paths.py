"""Says where each file of an archive belongs. It may have been unpacked and zipped again, on any system."""

import re
from zipfile import ZipFile, ZipInfo

from pixies.storage.archive import EXPORTS, MANIFEST
from pixies.storage.files import DATABASE
from pixies.storage.files_due import is_storable
from pixies.storage.folder import ACCESS, GROUP_ID, GROUPS, SERVER
from pixies.storage.upgrades import old_files
from pixies.storage.zipped import files_of

_IN_A_GROUP = f"{GROUPS}/{GROUP_ID}/"
_A_DATABASE = re.compile(f"(.*?/)??({_IN_A_GROUP})?{re.escape(DATABASE)}", re.I)
#: The names that the scorer itself gives are matched in any case. The names of a player's own examples are kept.
_GIVEN_NAMES = re.compile(
    rf"({_IN_A_GROUP})?(games\.sqlite3|(archive|group)\.json|deck/[0-9a-f]{{16}}\.jpg"
    rf"|examples/[\d-]{{11}}[0-9a-f]{{12}}\.(jpg|json)|{old_files.DECK_FILES})",
    re.I,
)
#: These follow from the rest, or belong to the computer.
_NOT_NEEDED = re.compile(rf"{EXPORTS}/[^/]*\.json|spare-room|lan-secret|{SERVER}", re.I)


def by_path(archive: ZipFile) -> tuple[dict[str, ZipInfo], list[str]]:
    """Gives the files by their paths in a data folder, and the names of those that have no place there."""
    files = files_of(archive)
    names = {name for name, _ in files}
    top = min((found[1] or "" for name in names if (found := _A_DATABASE.fullmatch(name))), key=len, default="")
    entries: dict[str, ZipInfo] = {}
    not_understood = []
    for name, entry in files:
        folder, slash, file = name.removeprefix(top).rpartition("/")
        path = folder.lower() + slash + file
        if _GIVEN_NAMES.fullmatch(path) and top + path.lower() not in names:
            path = path.lower()
        if not name.startswith(top) or entries.setdefault(path, entry) is not entry:
            not_understood.append(name)
    for path, entry in entries.items():
        within = re.sub(f"^{_IN_A_GROUP}", "", path)
        if not (within in (DATABASE, ACCESS, MANIFEST) or is_storable(within) or _NOT_NEEDED.fullmatch(within)):
            not_understood.append(entry.filename)
    return entries, not_understood
