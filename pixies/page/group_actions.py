"""Taps on a public server's group. Doing one of these twice comes to the same as doing it once."""

from contextlib import suppress
from dataclasses import dataclass

from pixies.hosting.group_admission import GroupAdmission
from pixies.service.actions import Actions, Reply
from pixies.storage import news
from scoring.errors import PixiesError
from scoring.text import Text

actions = Actions()


@dataclass(frozen=True)
class Asked:
    """`group` is the one that was open when the player tapped."""

    admission: GroupAdmission
    id: str
    group: str


@actions.add
def join_group(asked: Asked, invitation: str) -> Reply:
    if not asked.admission.join(invitation):
        return Reply()
    if asked.admission.other_groups():
        return Reply({}, Text("You are in. Your other groups are under Group."))
    return Reply({}, Text("You are in."))


@actions.add
def come_home(asked: Asked, invitation: str) -> None:
    """From a home screen icon, whose group may never have stored anything."""
    with suppress(PixiesError):
        asked.admission.join(invitation)


@actions.add
def open_group(asked: Asked, group: str) -> Reply:
    asked.admission.keep_to(group)
    asked.admission.open(group)
    return Reply({})


@actions.add
def invite(asked: Asked) -> Reply:
    asked.admission.keep_to(asked.group)
    asked.admission.before_storing(adds=False)
    return Reply({"view": "invite"})


@actions.add
def renew_link(asked: Asked) -> Reply:
    asked.admission.keep_to(asked.group)
    asked.admission.renew(asked.id)
    news.announce(asked.admission.folder.database.path)
    return Reply({"view": "invite"}, Text("The old link no longer works."))


@actions.add
def delete_group(asked: Asked) -> Reply:
    asked.admission.keep_to(asked.group)
    database = asked.admission.folder.database.path
    asked.admission.delete()
    news.announce(database)
    return Reply({}, Text("The group was deleted."))
