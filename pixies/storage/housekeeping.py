"""What a program does to a data folder before it stores anything there."""

import stat
from contextlib import suppress
from pathlib import Path

from pixies.storage import label_progress
from pixies.storage.files import DATABASE, REPLACED
from pixies.storage.files_due import FOLDERS
from pixies.storage.folder import GROUPS, SERVER
from pixies.storage.leftovers import clear_leftovers

_THE_SCORERS = (*FOLDERS, GROUPS, REPLACED, label_progress.FOLDER, DATABASE, SERVER, "lan-secret", "spare-room")
_OTHER_ACCOUNTS = stat.S_IRWXG | stat.S_IRWXO


def tidy_up(home: Path) -> None:
    """Closes the data folder to other accounts, and deletes what a kill has left."""
    clear_leftovers(home, ("*", f"{GROUPS}/*", f"{GROUPS}/*/*"), is_starting=True)
    for path in (home, *(path for name in _THE_SCORERS for path in (home / name, *(home / name).rglob("*")))):
        with suppress(OSError):
            mode = path.stat().st_mode if path == home else path.lstat().st_mode
            # A shared folder such as /tmp stays open.
            if mode & _OTHER_ACCOUNTS and not (mode & stat.S_ISVTX or stat.S_ISLNK(mode)):
                path.chmod(stat.S_IMODE(mode) & ~_OTHER_ACCOUNTS)
