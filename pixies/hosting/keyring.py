"""A phone's cookie on a public server: a secret of its own, and the groups that it has been in."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pixies.storage.folder import GROUP_ID

_COOKIE = re.compile(rf"1\.([0-9a-f]{{32}})\.([0-9]{{1,9}})((?:\.{GROUP_ID})*)")


@dataclass(frozen=True)
class Keyring:
    """`groups` begins with the one that is open. `founded` counts those that this phone has started."""

    secret: str
    founded: int = 0
    groups: tuple[str, ...] = ()

    @classmethod
    def new(cls) -> "Keyring":
        return cls(secrets.token_hex(16))

    @classmethod
    def from_cookie(cls, cookie: str) -> "Keyring | None":
        found = _COOKIE.fullmatch(cookie)
        return cls(found[1], int(found[2]), tuple(found[3].split(".")[1:])) if found else None

    @property
    def cookie(self) -> str:
        return ".".join(("1", self.secret, str(self.founded), *self.groups))

    def derived(self, purpose: str, digits: int = 32) -> str:
        return hashlib.blake2b(purpose.encode(), key=self.secret.encode(), digest_size=digits // 2).hexdigest()

    @property
    def spare(self) -> str:
        """The id of the group that this phone starts once it stores something.

        Nobody else can name it, so it needs no file.
        """
        return self.derived(f"group {self.founded}", 24)

    def mark_in(self, group: str) -> str:
        """Gives the mark by which a group knows this phone. It opens nothing, and differs from group to group."""
        return self.derived(f"member {group}")

    def without(self, group: str) -> "Keyring":
        return replace(self, groups=tuple(other for other in self.groups if other != group))

    def opening(self, group: str, without: Iterable[str] = ()) -> "Keyring":
        dropped = {group, *without}
        return replace(self, groups=(group, *(other for other in self.groups if other not in dropped)))
