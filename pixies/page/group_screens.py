"""The screens of a phone's groups. They open whatever has become of a group's database."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import product

from pixies.hosting import limits
from pixies.hosting.admission import Admission
from pixies.hosting.group_admission import GroupAdmission
from pixies.storage import games, history, seats, tables
from pixies.storage.files import GoneError, StorageError
from pixies.storage.folder import DataFolder
from pixies.views.screens.visit import Screen
from scoring.text import Plural, Text, listed

_PLAYERS_SHOWN = 4
_DAMAGED = Text("It is damaged; tell whoever runs this server.")
_FINDERS = {"board": seats.get, "table": tables.get, "game": games.get}


def invite(admission: Admission, _address: Mapping[str, str]) -> Screen:
    return "invite.html", {"link": admission.invite_link()}


def group(admission: Admission, address: Mapping[str, str]) -> Screen:
    if not isinstance(admission, GroupAdmission):
        raise GoneError
    return "group.html", {
        "names": admission.names(),
        "others": {other: _what_it_holds(admission.site.groups.folder(other)) for other in admission.other_groups()},
        "holds": _what_it_holds(admission.folder),
        "DAMAGED": _DAMAGED,
        "megabytes": {"used": -(-admission.folder.size() // 10**6), "limit": limits.GROUP_BYTES // 10**6},
        "show": address.get("show"),
    }


def shut_out(admission: GroupAdmission, shut_out_of: str, address: Mapping[str, str]) -> Screen:
    others = {*admission.other_groups(), *[admission.group] * bool(admission.access)}
    names = {group: name for group, name in admission.names().items() if group in others}
    return "shut_out.html", {"names": names, "why": admission.why_shut_out(shut_out_of), "show": address.get("show")}


def _what_it_holds(folder: DataFolder) -> str:
    with suppress(StorageError), folder.database.transaction() as db:
        if players := sorted(career.name for career in history.careers(db, _PLAYERS_SHOWN)):
            return listed(players)
        count = seats.count_singles(db)
        return Plural("{n} single board", "{n} single boards", n=count) if count else Text("No game yet")
    return _DAMAGED


def that_holds(admission: GroupAdmission, address: Mapping[str, str]) -> str | None:
    """Finds another of the phone's groups that holds the board, table or game of this address."""
    for field, other in product([field for field in _FINDERS if field in address][:1], admission.other_groups()):
        with suppress(GoneError, StorageError), admission.site.groups.folder(other).database.transaction() as db:
            _FINDERS[field](db, address[field])
            return other
    return None


VIEWS = {"invite": invite, "group": group}
