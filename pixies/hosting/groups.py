"""A public server's groups. Each is a data folder, with one more file that says who is in."""

import re
import secrets
import shutil
import threading
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct, json
from msgspec.structs import replace

from pixies.hosting import limits
from pixies.hosting.keyring import GROUP_ID
from pixies.storage.files import StorageError, delete_file, write_safely
from pixies.storage.folder import DataFolder
from scoring.errors import PixiesError
from scoring.text import Text

_ACCESS = "group.json"
_INVITATION = re.compile(rf"({GROUP_ID})([0-9a-f]{{32}})")


class Access(Struct, frozen=True):
    """The secret of the group's link, and a mark for each phone that has come in."""

    invite: str
    phones: list[str]
    format: Literal[1] = 1


class Groups:
    def __init__(self, home: Path) -> None:
        self._root = home / "groups"
        self._lock = threading.Lock()
        self.folder = lru_cache(maxsize=1024)(lambda group: DataFolder(self._root / group))

    def access(self, group: str) -> Access | None:
        path = self._root / group / _ACCESS
        try:
            return json.decode(path.read_bytes(), type=Access)
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            message = Text("{path} is damaged, or from a newer version; tell whoever runs this server.", path=path)
            raise StorageError(message) from error

    def create(self, group: str, access: Access) -> None:
        with self._lock:
            if self.access(group) is None:
                self._write(group, access)

    def invited_to(self, invitation: str) -> str:
        """The group of a link's secret. Raises `PixiesError` if it opens none."""
        found = _INVITATION.fullmatch(invitation)
        if found and (access := self.access(found[1])) and secrets.compare_digest(access.invite, found[2]):
            return found[1]
        raise PixiesError(Text("That link opens no group; it may have been renewed. Ask for a new one."))

    def join(self, invitation: str, phone: str) -> None:
        with self._lock:
            group = self.invited_to(invitation)
            if (access := self.access(group)) and phone not in access.phones:
                if len(access.phones) >= limits.GROUP_PHONES:
                    raise PixiesError(Text("This group has too many phones; renew its link to start afresh."))
                self._write(group, replace(access, phones=[*access.phones, phone]))

    def renew(self, group: str, invite: str, phone: str) -> None:
        """Every other phone needs the new link."""
        with self._lock:
            if (access := self.access(group)) and phone in access.phones and access.invite != invite:
                self._write(group, Access(invite, [phone]))

    def delete(self, group: str) -> None:
        with self._lock:
            delete_file(self._root / group / _ACCESS)
            shutil.rmtree(self._root / group, ignore_errors=True)  # the next sweep gets what is left

    def mark_used(self, group: str) -> None:
        with self._lock, suppress(OSError):
            if (path := self._root / group / _ACCESS).stat().st_mtime < time.time() - limits.DAY:
                path.touch()

    def sweep(self) -> None:
        """Deletes the groups that nobody has opened for too long, and what deleted ones left behind."""
        for folder in self._root.glob("*"):
            with self._lock, suppress(OSError):
                used = max(path.stat().st_mtime for path in (folder, *folder.glob(_ACCESS)))
                days = limits.DAYS_KEPT + 1 if (folder / _ACCESS).exists() else 1
                if re.fullmatch(GROUP_ID, folder.name) and used < time.time() - days * limits.DAY:
                    shutil.rmtree(folder)

    def _write(self, group: str, access: Access) -> None:
        write_safely(self._root / group / _ACCESS, json.encode(access), 0o600)
