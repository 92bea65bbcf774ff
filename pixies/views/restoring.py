"""Restore an archive, as an event: it asks before it replaces anything, and is done once."""

from pathlib import Path
from typing import Any

from pixies.play.conflicts import ConflictError
from pixies.service import restoring
from pixies.service.actions import Reply
from pixies.storage import replies
from pixies.storage.folder import DataFolder
from pixies.storage.unpacking import replace_contents
from pixies.views.change import Change, worded
from pixies.views.viewer import Viewer
from scoring.text import Text

RESTORED = Text("It is restored.")


def make_room(folder: DataFolder, change: Change) -> Path | None:
    """Sets the folder's contents aside, if it has any, and gives that archive. Raises `ConflictError` to ask first."""
    if not restoring.holds_anything(folder):
        return None
    if not change.overrule:
        message = Text("The archive would replace all the games and cards that are stored here.")
        raise ConflictError(message, Text("Keep what is here"), Text("Use the archive"))
    return restoring.set_aside(folder)


def restore(folder: DataFolder, unpacked: DataFolder, change: Change, viewer: Viewer, said: Text) -> Any:
    """Gives the reply, which is stored with the change."""
    restoring.drop_if_damaged(folder)
    with folder.change() as db:
        replace_contents(db, folder.path, unpacked)
        replies.add(db, change.id, reply := worded(viewer, Reply({}, said)))
    return reply
