"""One phone's request to a public server: which group it is in, and what it may do there."""

import re
import zlib
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace

from msgspec import json

from pixies.hosting import limits
from pixies.hosting.admission import Admission
from pixies.hosting.group_names import told_apart
from pixies.hosting.groups import Access, Groups, link_to
from pixies.hosting.keyring import Keyring
from pixies.hosting.limits import LimitError, Limits
from pixies.storage.files import DamageError
from pixies.storage.folder import GROUP_ID, DataFolder
from scoring.errors import PixiesError
from scoring.text import Text

_LEFT_BEHIND = Text("This phone is no longer in that group: it was deleted, or its link was renewed.")


class ShutOutError(PixiesError):
    """The same request passes once the phone has the group's new link."""


@dataclass(frozen=True)
class Site:
    """What a public server keeps between requests. `source_url` is None where it offers its own source."""

    origin: str
    source_url: str | None
    groups: Groups
    limits: Limits


class GroupAdmission(Admission):
    """`keyring` is None where the browser sent no cookie. `wanted` is the group that the tab was showing.

    The gate sends the keyring back only if `has_opened`: a slow reply, such as a photo's, would put an old one back.
    """

    is_public = True
    max_bytes, max_memory, max_archive_bytes = limits.UPLOAD_BYTES, limits.UPLOAD_MEMORY, limits.ARCHIVE_BYTES

    def __init__(self, site: Site, keyring: Keyring | None, address: str, wanted: str | None = None) -> None:
        self.site, self.keyring, self._address = site, keyring, address
        self._wanted = wanted if wanted and re.fullmatch(GROUP_ID, wanted) else None
        self._group: str | None = None
        self._founding: str | None = None
        #: This names the spare group once the request has seen that it does not exist, which saves checking again.
        self._unstarted: str | None = None
        self.has_opened = False

    @property
    def _keys(self) -> Keyring:
        if self.keyring is None:
            raise PixiesError(Text("The scorer needs its cookie to know your group; allow cookies, and reload."))
        spare = self.keyring.spare
        if spare != self._unstarted and self.site.groups.exists(spare):  # it has been started, so it is spare no longer
            groups = tuple(dict.fromkeys((*self.keyring.groups, spare)))
            self.keyring = replace(self.keyring, founded=self.keyring.founded + 1, groups=groups)
        else:
            self._unstarted = spare
        return self.keyring

    def _is_in(self, group: str) -> bool:
        """Raises `DamageError`."""
        access = self.site.groups.access(group)
        return self._keys.mark_in(group) in access.phones if access else group in (self._keys.spare, self._founding)

    def _opens(self, group: str) -> bool:
        with suppress(DamageError):
            return self._is_in(group)
        return False

    def _meant(self) -> list[str]:
        """Gives the groups that the request may mean, in order. A tab that has stored nothing follows the phone."""
        wanted = [self._wanted] if self._wanted and self._wanted != self._keys.spare else []
        return [*wanted, *self._keys.groups]

    @property
    def group(self) -> str:
        self._group = self._group or next(filter(self._opens, self._meant()), self._keys.spare)
        return self._group

    @property
    def shut_out_of(self) -> str | None:
        """The group that this tab means, if the phone is no longer in it. Its player must choose what comes next."""
        return next((group for group in self._meant()[:1] if self._problem_of(group) is _LEFT_BEHIND), None)

    @property
    def folder(self) -> DataFolder:
        return self.site.groups.folder(self.group)

    @property
    def access(self) -> Access | None:
        """This is None until the group has stored something."""
        return self.site.groups.access(self.group)

    @property
    def version(self) -> str:
        return f"{self.shut_out_of or ''}{self.group}.{zlib.crc32(json.encode((self.access, self.renewed_groups()))):x}"

    def other_groups(self) -> list[str]:
        return [
            group for group in self._keys.groups if group not in (self.group, self._keys.spare) and self._opens(group)
        ]

    def damaged_groups(self) -> list[str]:
        return [group for group in self._keys.groups if self._problem_of(group) not in (None, _LEFT_BEHIND)]

    def renewed_groups(self) -> dict[str, str]:
        """Gives the groups whose new link this phone needs, each with its name from when the phone was shut out."""
        names = {}
        for group in self._keys.groups:
            with suppress(DamageError):
                access, mark = self.site.groups.access(group), self._keys.mark_in(group)
                if access and mark in access.shut_out:
                    names[group] = access.shut_out[mark]
        return names

    def why_shut_out(self, group: str) -> Text:
        if name := self.renewed_groups().get(group):
            return Text(
                "This phone is no longer in “{group}”. Its link was renewed, and you need the new one.", group=name
            )
        return _LEFT_BEHIND

    def follow_link_to(self, group: str) -> None:
        """A link into a group that has shut the phone out leads to the screen that says so."""
        if group in self._keys.groups and self._problem_of(group) is _LEFT_BEHIND:
            self._wanted = group

    def _problem_of(self, group: str) -> Text | None:
        try:
            return None if self._is_in(group) else _LEFT_BEHIND
        except DamageError as error:
            problem: Text = error.args[0]
            return problem

    def names(self) -> dict[str, str]:
        """Gives the names of all its groups, the open one first. No two look alike."""
        given = dict.fromkeys((self.group, *self.other_groups(), *self.damaged_groups()), "")
        for group in given:
            with suppress(DamageError):
                given[group] = access.name if (access := self.site.groups.access(group)) else ""
        return told_apart(given)

    @property
    def name(self) -> str:
        return self.names()[self.group]

    def arrive(self) -> Text | None:
        """Says, once, that the group that was open is damaged. Its id is kept, as a backup may bring it back."""
        if self.shut_out_of:
            return None
        self.site.groups.mark_used(self.group)
        problem = next(map(self._problem_of, self._meant()), None)
        if problem or self.access:
            self.open(self.group)
        return problem

    def invite_link(self) -> str | None:
        return link_to(self.site.origin, self.group + access.invite) if (access := self.access) else None

    def keep_to(self, group: str) -> None:
        if not (re.fullmatch(GROUP_ID, group) and self._is_in(group)):
            raise ShutOutError(self.why_shut_out(group))
        self._group = group

    def upload_begins(self) -> None:
        self.site.limits.group_photos.count(self.group)
        self.site.limits.address_photos.count(self._address)

    def megabyte_arrived(self) -> AbstractContextManager[None]:
        return self.site.limits.megabytes.taken(self.group, self._address)

    def upload_waiting(self) -> AbstractContextManager[None]:
        return self.site.limits.waiting.taken(self.group, self._address)

    def before_storing(self, adds: bool) -> None:
        self.keep_to(self.group)  # it may have been deleted while a photo waited
        if self.access is None:
            self.site.limits.new_groups.check(self._address)
            access = Access(self._keys.derived(f"invite {self.group}"), [self._mark])
            if self.site.groups.create(self.group, access):
                with suppress(LimitError):  # another request took the last one meanwhile
                    self.site.limits.new_groups.count(self._address)
            self._unstarted = None
            self.keep_to(self.group)
        elif adds and self._is_full():
            megabytes = limits.GROUP_BYTES // 10**6
            raise LimitError(Text("This group has used its {limit} MB; delete some games or boards.", limit=megabytes))

    def _is_full(self) -> bool:
        if self.folder.size() <= limits.GROUP_BYTES:
            return False
        self.folder.finish_deleting(at_once=True)
        return self.folder.size() > limits.GROUP_BYTES

    @property
    def _mark(self) -> str:
        return self._keys.mark_in(self.group)

    def open(self, group: str) -> None:
        """Makes a group the open one. If the cookie is full, the groups that have gone are dropped from it."""
        full = len(self._keys.groups) >= limits.PHONE_GROUPS
        gone = [other for other in self._keys.groups if full and self._problem_of(other) is _LEFT_BEHIND]
        self.keyring, self.has_opened = self._keys.opening(group, gone), True
        self._group = self._wanted = group

    def _check_room(self, group: str) -> None:
        if len(self.names().keys() - {group}) >= limits.PHONE_GROUPS:
            raise PixiesError(Text("This phone is in too many groups; leave or delete one first."))

    def found(self, request_id: str) -> None:
        """Switches to a new group, which exists once it stores something. The same request gives the same one."""
        self._founding = self._keys.derived(f"founded {request_id}", 24)
        self._check_room(self._founding)
        self.keep_to(self._founding)

    def join(self, invitation: str) -> bool:
        """Says whether that changed the open group."""
        known = next((group for group in (self.group, *self.other_groups()) if invitation.startswith(group)), None)
        group = known or self.site.groups.invited_to(invitation)
        if not known:
            self._check_room(group)
            self.site.groups.join(invitation, self._keys.mark_in(group))
        changed = group != self.group
        self.open(group)
        return changed

    def rename(self, name: str) -> None:
        self.site.groups.rename(self.group, name, self._mark)

    def renew(self, request_id: str) -> None:
        """The same request gives the same link."""
        self.site.groups.renew(self.group, self._keys.derived(f"renew {request_id}"), self._mark)

    def leave(self, group: str) -> None:
        with suppress(DamageError):
            self.site.groups.leave(group, self._keys.mark_in(group))
        self.keyring = self._keys.without(group)
        self._open_the_next()

    def delete(self) -> None:
        self.site.groups.delete(self.group)
        self._open_the_next()

    def _open_the_next(self) -> None:
        self._group = None
        self.open(self.group)
