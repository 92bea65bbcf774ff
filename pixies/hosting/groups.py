"""A public server's groups. Each is a data folder, with one more file that says who is in."""

import re
import secrets
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Final, Literal

from msgspec import Struct, json
from msgspec.structs import replace

from pixies.hosting import limits
from pixies.hosting.group_names import first_name
from pixies.storage.deleted import UNDO_SECONDS
from pixies.storage.files import DATABASE, DamageError, not_saved, write_safely
from pixies.storage.folder import ACCESS, GROUP_ID, GROUPS, DataFolder
from pixies.storage.spare_room import SpareRoom
from scoring.errors import PixiesError
from scoring.text import Text

_INVITATION = re.compile(rf"({GROUP_ID})([0-9a-f]{{32}})")
_DELETED = "deleted-"
_FORMAT: Final = 2


class Access(Struct, frozen=True):
    """The secret of the group's link, a mark for each phone that has come in, and the name that a player gave it."""

    invite: str
    phones: list[str]
    format: Literal[1, 2] = _FORMAT
    name: str = ""
    #: The marks of the phones that a new link shut out, each with the group's name at that time.
    shut_out: dict[str, str] = {}


def link_to(origin: str, invitation: str) -> str:
    """The secret stands after the #, so that it reaches no log and no referrer."""
    return f"{origin}/#join={invitation}"


class Groups:
    def __init__(self, home: Path) -> None:
        self._root, self._spare_room = home / GROUPS, SpareRoom(home, f"{GROUPS}/*/{DATABASE}")
        self._lock = threading.Lock()
        self.folder = lru_cache(maxsize=1024)(lambda group: DataFolder(self._root / group, self._spare_room))

    def all(self) -> list[str]:
        return sorted(path.name for path in self._root.glob("*") if re.fullmatch(GROUP_ID, path.name))

    def access_file(self, group: str) -> bytes | None:
        """Gives None if there is no such group. A file that cannot be read, or that is lost, counts as empty."""
        folder = self._root / group
        try:
            return (folder / ACCESS).read_bytes() if folder.is_dir() else None
        except (FileNotFoundError, NotADirectoryError):
            holds_files = any(path.is_file() for path in folder.rglob("[!.]*"))
            is_being_started = (folder / ACCESS).exists()
            return b"" if holds_files and not is_being_started else None
        except OSError:
            return b""

    def exists(self, group: str) -> bool:
        return self.access_file(group) is not None

    def access(self, group: str) -> Access | None:
        """Raises `DamageError`."""
        try:
            return None if (content := self.access_file(group)) is None else json.decode(content, type=Access)
        except (ValueError, RecursionError) as error:
            path = f"{GROUPS}/{group}/{ACCESS}"
            message = Text(
                "{path} is missing, damaged, or from a newer version; tell whoever runs this server.", path=path
            )
            raise DamageError(message) from error

    def is_damaged(self, group: str) -> bool:
        with suppress(DamageError):
            self.access(group)
            return False
        return True

    def create(self, group: str, access: Access) -> bool:
        """Says whether it is new."""
        with self._spare_room.kept(), self._lock:
            if is_new := not self.exists(group):
                self._spare_room.keep_for(self.folder(group).database.path)
                self._write(group, access)
            return is_new

    def start(self, name: str, fill: Callable[[DataFolder], None]) -> str:
        """Starts a group that no phone is in yet, and that opens only once it is filled. Gives its link's secret."""
        group, invite = secrets.token_hex(12), secrets.token_hex(16)
        fill(self.folder(group))
        self._write(group, Access(invite, [], name=name))
        return group + invite

    def bring_back(self, group: str, access_file: bytes) -> str | None:
        """A link that was renewed since the backup stays renewed.

        Where neither the group nor the backup has a sound file, the group gets a new link, and this gives its secret.
        """
        with suppress(DamageError):
            if self.access(group):
                return None
        with suppress(ValueError, RecursionError):
            self._write(group, json.decode(access_file, type=Access))
            return None
        self._write(group, access := Access(secrets.token_hex(16), []))
        return group + access.invite

    def invited_to(self, invitation: str) -> str:
        """Gives the group that a link's secret opens. Raises `PixiesError` if it opens none."""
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
                still_out = {mark: name for mark, name in access.shut_out.items() if mark != phone}
                self._write(group, replace(access, phones=[*access.phones, phone], shut_out=still_out))

    def leave(self, group: str, phone: str) -> None:
        self._change(group, phone, lambda was: replace(was, phones=[other for other in was.phones if other != phone]))

    def rename(self, group: str, name: str, phone: str) -> None:
        self._change(group, phone, lambda was: replace(was, name=name))

    def renew(self, group: str, invite: str, phone: str) -> None:
        """Every other phone needs the new link."""

        def renewed(was: Access) -> Access:
            shut_out = was.shut_out | {mark: was.name or first_name(group) for mark in was.phones if mark != phone}
            latest = dict([*shut_out.items()][-limits.GROUP_PHONES :])
            return was if was.invite == invite else replace(was, invite=invite, phones=[phone], shut_out=latest)

        self._change(group, phone, renewed)

    def _change(self, group: str, phone: str, changed: Callable[[Access], Access]) -> None:
        with self._lock:
            if (access := self.access(group)) and phone in access.phones:
                self._write(group, changed(access))

    def delete(self, group: str) -> None:
        """The folder is renamed first, so that the next sweep finishes the job if a kill cuts it short."""
        folder, going = self._root / group, self._root / f"{_DELETED}{secrets.token_hex(6)}"
        with self._spare_room.lent(), self._lock:
            try:
                folder.rename(going)
            except FileNotFoundError:
                return
            except OSError as error:
                raise not_saved(folder, error.strerror) from None
            shutil.rmtree(going, ignore_errors=True)

    def mark_used(self, group: str) -> None:
        with self._lock, suppress(OSError):
            if (path := self._root / group / ACCESS).stat().st_mtime < time.time() - limits.DAY:
                path.touch()

    def sweep(self) -> None:
        """Deletes the groups that nobody has opened for too long, and what deleted ones left behind.

        A group whose file is damaged never expires, since its players have had no way to open it.
        """
        for group in (group for group in self.all() if not self.is_damaged(group)):
            with self._lock, suppress(OSError):
                folder = self._root / group
                used = max(path.stat().st_mtime for path in (folder, *folder.glob(ACCESS)))
                if used < time.time() - (limits.DAYS_KEPT + 1 if self.exists(group) else 1) * limits.DAY:
                    folder.rename(self._root / f"{_DELETED}{secrets.token_hex(6)}")
        for going in self._root.glob(f"{_DELETED}*"):
            shutil.rmtree(going, ignore_errors=True)

    def finish_deleting(self) -> None:
        """Deletes the games that could still be brought back when the server last stopped, once their time is up."""
        changed = {}
        for group in self.all():
            with suppress(OSError):
                changed[group] = self.folder(group).database.path.stat().st_mtime
        last_change = max(changed.values(), default=0)
        for group in (group for group, when in changed.items() if when >= last_change - UNDO_SECONDS):
            with suppress(PixiesError):
                self.folder(group).finish_deleting()

    def _write(self, group: str, access: Access) -> None:
        write_safely(self._root / group / ACCESS, json.encode(replace(access, format=_FORMAT)))
