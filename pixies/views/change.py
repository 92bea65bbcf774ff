"""A tap or a file as an event, and the one table of what each does. An event has an id, and is done once."""

import inspect
import json
from collections.abc import Callable
from functools import cache
from sqlite3 import Connection
from typing import Annotated, Any
from urllib.parse import unquote

import msgspec

from pixies.play.conflicts import ConflictError
from pixies.service import boards, camera, games, my_deck, players, saving_examples, tables, undo, unplaced
from pixies.service.actions import Reply, only_deletes
from pixies.service.worker import WorkerError
from pixies.storage import replies
from pixies.storage.files import FullError, GoneError, StorageError
from pixies.storage.files_due import FOLDERS
from pixies.storage.folder import DataFolder
from pixies.storage.upgrades import old_requests
from pixies.views.markup import address
from pixies.views.viewer import Viewer
from scoring.board_file import well_formed
from scoring.errors import PixiesError
from scoring.text import Text

_MODULES = (boards, games, my_deck, players, saving_examples, tables, undo, unplaced)
#: The actions by name. Each takes a `Scorekeeper`, and then the event's arguments.
TAPS = {name: action for module in _MODULES for name, action in module.actions.items()}
TAPS[old_requests.NOTHING] = lambda _keeper: None
#: These take an `Upload` instead, and give the step that stores it.
UPLOADS = camera.upload_actions | my_deck.upload_actions
NOT_UNDERSTOOD = Text("The scorer did not understand that; reload the page and try again.")
#: The status tells the phone whether to offer a choice, to offer another try, or only to show the message.
STATUSES: dict[type[Exception], int] = {ConflictError: 409, StorageError: 507, GoneError: 404, WorkerError: 503}
_OTHER_REFUSAL = 400


class Change(msgspec.Struct, frozen=True):
    """What the player did. It never holds the state of a screen."""

    id: Annotated[str, msgspec.Meta(pattern=r"^\w{1,64}$")]
    group: str
    action: str
    arguments: dict[str, Any]
    overrule: bool = False

    @classmethod
    def in_header(cls, header: str) -> "Change":
        """A change comes in a header, which another site cannot set. That also leaves the body free for a file."""
        try:
            change = msgspec.convert(well_formed(json.loads(unquote(header))), cls)
        except (ValueError, RecursionError):
            raise PixiesError(NOT_UNDERSTOOD) from None
        return cls(change.id, change.group, *old_requests.up_to_date(change.action, change.arguments), change.overrule)

    @property
    def adds(self) -> bool:
        return not only_deletes(self.action)

    def bound(self, action: Callable[..., Any]) -> Callable[[Any], Any]:
        """Gives the action with all its arguments but the first."""
        try:
            given = msgspec.structs.asdict(msgspec.convert(self.arguments, _arguments_of(action)))
        except msgspec.ValidationError:
            raise PixiesError(NOT_UNDERSTOOD) from None
        return lambda first: action(first, **given)


@cache
def _arguments_of(action: Callable[..., Any]) -> type[msgspec.Struct]:
    _, *given = inspect.signature(action).parameters.values()
    fields = [
        (
            parameter.name,
            parameter.annotation,
            msgspec.NODEFAULT if parameter.default is parameter.empty else parameter.default,
        )
        for parameter in given
    ]
    return msgspec.defstruct(action.__name__, fields, forbid_unknown_fields=True)


def earlier_reply(folder: DataFolder, change: Change) -> Any:
    """Gives the stored reply if the change was made before. Any files that it left unwritten are written first."""
    with folder.database.transaction() as db:
        reply = replies.find(db, change.id)
    folder.write_files_due(() if reply is None else FOLDERS)
    return reply


def done_once(folder: DataFolder, change: Change, carry_out: Callable[[Connection], Any]) -> Any:
    """The reply is stored with the change, and given again if the same event comes again."""

    def attempt() -> Any:
        with folder.change(change.adds) as db:
            if (reply := replies.find(db, change.id)) is None:
                replies.add(db, change.id, reply := carry_out(db))
            return reply

    try:
        return attempt()
    except FullError:
        if not folder.finish_deleting(at_once=True):
            raise
    return attempt()


def worded(viewer: Viewer, reply: Reply | None) -> dict[str, str | None]:
    reply = reply or Reply()
    return {"go": None if reply.go is None else address(**reply.go), "say": reply.say and viewer.say(reply.say)}


def refusal(
    viewer: Viewer, error: Exception, statuses: dict[type[Exception], int] = STATUSES
) -> tuple[int, dict[str, object]]:
    """Gives the status and the reply that explain an error, with the choices that a conflict leaves."""
    said: dict[str, object] = dict(zip(("error", "theirs", "mine"), map(viewer.say, error.args), strict=False))
    if isinstance(error, ConflictError) and error.rest:
        said["rest"] = dict(zip(("action", "arguments"), error.rest, strict=True))
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), _OTHER_REFUSAL), said
