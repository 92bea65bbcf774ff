"""One phone's request to a public server: which group it is in, and what it may do there."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from pixies.hosting import limits
from pixies.hosting.admission import Admission
from pixies.hosting.groups import Access, Groups
from pixies.hosting.keyring import Keyring
from pixies.hosting.limits import LimitError, Limits
from pixies.storage.folder import DataFolder
from scoring.errors import PixiesError
from scoring.text import Text

LEFT_BEHIND = Text("This phone is no longer in that group: it was deleted, or its link was renewed.")


@dataclass(frozen=True)
class Site:
    """What a public server keeps between requests. `source_url` is None where it offers its own source."""

    origin: str
    source_url: str | None
    groups: Groups
    limits: Limits


class GroupAdmission(Admission):
    """The gate sends `keyring` back as the cookie if it has changed. It is None where the browser sent none."""

    is_public = True
    max_bytes, max_pixels = limits.UPLOAD_BYTES, limits.UPLOAD_PIXELS

    def __init__(self, site: Site, keyring: Keyring | None, address: str) -> None:
        self.site, self.keyring, self._address = site, keyring, address
        self._group: str | None = None

    @property
    def _keys(self) -> Keyring:
        if self.keyring is None:
            raise PixiesError(Text("The scorer needs its cookie to know your group; allow cookies, and reload."))
        if self.site.groups.access(spare := self.keyring.spare):  # it has been started, so it is spare no longer
            listed = self.keyring if spare in self.keyring.groups else self.keyring.opening(spare)
            self.keyring = replace(listed, founded=listed.founded + 1)
        return self.keyring

    def _is_in(self, group: str) -> bool:
        access = self.site.groups.access(group)
        return self._keys.mark_in(group) in access.phones if access else group == self._keys.spare

    @property
    def group(self) -> str:
        self._group = self._group or next(filter(self._is_in, self._keys.groups), self._keys.spare)
        return self._group

    @property
    def folder(self) -> DataFolder:
        return self.site.groups.folder(self.group)

    def other_groups(self) -> list[str]:
        stored = (group for group in self._keys.groups if group != self._keys.spare)
        return [group for group in stored if group != self.group and self._is_in(group)]

    def arrive(self) -> bool:
        """Says, once, whether the group that was open has gone. Its id is kept, as a backup may bring it back."""
        self.site.groups.mark_used(self.group)
        if left_behind := self._keys.groups[:1] not in ((), (self.group,)):
            self.open(self.group)
        return left_behind

    def invitation(self) -> str:
        """A spare group's is known in advance, for a home screen icon that is added before anything is stored."""
        access = self.site.groups.access(self.group)
        return self.group + (access.invite if access else self._keys.derived(f"invite {self.group}"))

    def invite_link(self) -> str | None:
        # After the #, the secret reaches no log and no referrer.
        return f"{self.site.origin}/#join={self.invitation()}" if self.site.groups.access(self.group) else None

    def keep_to(self, group: str) -> None:
        if group not in (*self._keys.groups, self._keys.spare) or not self._is_in(group):
            raise PixiesError(LEFT_BEHIND)
        self._group = group

    def photo_waiting(self) -> AbstractContextManager[None]:
        return self.site.limits.photo_waiting(self.group, self._address)

    def before_storing(self, adds: bool) -> None:
        self.keep_to(self.group)  # it may have been deleted while a photo waited
        if self.site.groups.access(self.group) is None:
            self.site.limits.new_groups.count(self._address)
            access = Access(self.invitation().removeprefix(self.group), [self._keys.mark_in(self.group)])
            self.site.groups.create(self.group, access)
            self.keep_to(self.group)
        elif adds and self.folder.size() > limits.GROUP_BYTES:
            megabytes = limits.GROUP_BYTES // 10**6
            raise LimitError(Text("This group has used its {limit} MB; delete some games or boards.", limit=megabytes))

    def open(self, group: str) -> None:
        """Puts a group first. Those that have gone make room where there is none."""
        full = len(self._keys.groups) >= limits.PHONE_GROUPS
        self.keyring = self._keys.opening(
            group, [other for other in self._keys.groups if full and not self._is_in(other)]
        )
        self._group = group

    def join(self, invitation: str) -> bool:
        """Says whether that changed the open group."""
        known = next((group for group in (self.group, *self.other_groups()) if invitation.startswith(group)), None)
        group = known or self.site.groups.invited_to(invitation)
        if not known:
            if len(self.other_groups()) + 1 >= limits.PHONE_GROUPS:
                raise PixiesError(Text("This phone is in too many groups; delete one first."))
            self.site.groups.join(invitation, self._keys.mark_in(group))
        changed = group != self.group
        self.open(group)
        return changed

    def renew(self, request_id: str) -> None:
        """The same request gives the same link."""
        self.site.groups.renew(self.group, self._keys.derived(f"renew {request_id}"), self._keys.mark_in(self.group))

    def delete(self) -> None:
        gone, others = self.group, self.other_groups()
        self.site.groups.delete(gone)
        self._group = others[0] if others else self._keys.spare
        self.keyring = self._keys.opening(self._group, without=[gone])
