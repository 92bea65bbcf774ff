"""Taps on a public server's group. Doing one of these twice comes to the same as doing it once."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from pixies.hosting.group_admission import GroupAdmission, ShutOutError
from pixies.hosting.group_names import checked_name
from pixies.service.actions import Actions, Reply
from pixies.storage import news
from pixies.views.change import Change
from scoring.errors import PixiesError
from scoring.text import Text
from scoring.typed_names import as_seen

actions = Actions()


@dataclass(frozen=True)
class Asked:
    """`group` is the one that the player was looking at."""

    admission: GroupAdmission
    id: str
    group: str

    def in_its_group(self) -> GroupAdmission:
        self.admission.keep_to(self.group)
        return self.admission


def carry_out(admission: GroupAdmission, change: Change) -> Reply | None:
    try:
        reply: Reply | None = change.bound(actions[change.action])(Asked(admission, change.id, change.group))
    except ShutOutError as error:  # a Delete must not wait on the phone for the day that it is let in again
        raise PixiesError(*error.args) from None
    for group in {change.group, admission.group} if re.fullmatch(r"\w+", change.group) else ():
        news.announce(admission.site.groups.folder(group).database.path)
    return reply


def _now_in(admission: GroupAdmission) -> Reply:
    return Reply({}, Text("You are in “{group}”.", group=admission.name))


@actions.add
def join_group(asked: Asked, invitation: str) -> Reply:
    return _now_in(asked.admission) if asked.admission.join(invitation) else Reply()


@actions.add
def paste_invitation(asked: Asked, link: str) -> Reply:
    """It may have come with the rest of a message, broken over lines, or inside another app's own link."""
    found = re.search("(?:^|join=)([0-9a-f]{56})", "".join(as_seen(unquote(link)).split()))
    if not found:
        raise PixiesError(Text("That is no invitation, or only part of one. Copy the whole link from Invite."))
    asked.admission.join(found[1])
    return _now_in(asked.admission)


@actions.add
def open_group(asked: Asked, group: str) -> Reply:
    asked.admission.keep_to(group)
    asked.admission.open(group)
    return _now_in(asked.admission)


@actions.add
def start_group(asked: Asked, name: str) -> Reply:
    admission, name = asked.admission, checked_name(name)
    admission.found(asked.id)
    admission.before_storing(adds=False)
    admission.rename(name)
    admission.open(admission.group)
    return _now_in(admission)


@actions.add
def rename_group(asked: Asked, name: str) -> Reply:
    name = checked_name(name)
    asked.in_its_group().before_storing(adds=False)
    asked.admission.rename(name)
    return Reply({"view": "group"})


@actions.add
def invite(asked: Asked) -> Reply:
    asked.in_its_group().before_storing(adds=False)
    return Reply({"view": "invite"})


@actions.add
def renew_link(asked: Asked) -> Reply:
    asked.in_its_group().renew(asked.id)
    return Reply({"view": "invite"}, Text("The old link to “{group}” no longer works.", group=asked.admission.name))


@actions.add
def leave_group(asked: Asked, group: str) -> Reply:
    if (name := (asked.admission.renewed_groups() | asked.admission.names()).get(group)) is None:
        return Reply({})
    asked.admission.leave(group)
    return Reply({}, Text("You have left “{group}”.", group=name))


@actions.add
def delete_group(asked: Asked) -> Reply:
    name = asked.in_its_group().name
    asked.admission.delete()
    return Reply({}, Text("“{group}” was deleted.", group=name))
