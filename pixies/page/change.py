"""What a phone asks for, and how it is answered."""

import inspect
import json
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any
from urllib.parse import unquote

import msgspec
from starlette.requests import Request

from pixies.page.markup import address
from pixies.page.visitor import Visitor
from pixies.service.actions import Reply
from pixies.storage import replies
from pixies.storage.files_due import FOLDERS
from pixies.storage.folder import DataFolder
from scoring.board_file import well_formed
from scoring.errors import PixiesError
from scoring.text import Text

NOT_UNDERSTOOD = Text("The scorer did not understand that; reload the page and try again.")


class Change(msgspec.Struct, frozen=True):
    """It comes in a header, which no other site can set without asking, and leaves the body to a file."""

    id: Annotated[str, msgspec.Meta(pattern=r"^\w{1,64}$")]
    group: str
    action: str
    arguments: dict[str, Any]
    overrule: bool = False

    @classmethod
    def of(cls, request: Request) -> "Change":
        try:
            return msgspec.convert(well_formed(json.loads(unquote(request.headers["pixies-change"]))), cls)
        except (KeyError, ValueError, RecursionError):
            raise PixiesError(NOT_UNDERSTOOD) from None

    def bound(self, action: Callable[..., Any]) -> Callable[[Any], Any]:
        """The action with all its arguments but the first."""
        try:
            given = msgspec.structs.asdict(msgspec.convert(self.arguments, _arguments_of(action)))
        except msgspec.ValidationError:
            raise PixiesError(NOT_UNDERSTOOD) from None
        return lambda first: action(first, **given)


@cache
def _arguments_of(action: Callable[..., Any]) -> type[msgspec.Struct]:
    _, *given = inspect.signature(action).parameters.values()
    fields = [
        (own.name, own.annotation, msgspec.NODEFAULT if own.default is own.empty else own.default) for own in given
    ]
    return msgspec.defstruct(action.__name__, fields, forbid_unknown_fields=True)


def earlier_reply(folder: DataFolder, change: Change) -> Any:
    """None unless the change was made before. It counts as done only once its files are written too."""
    with folder.database.transaction() as db:
        reply = replies.find(db, change.id)
    folder.write_files_due(() if reply is None else FOLDERS)
    return reply


def worded(visitor: Visitor, reply: Reply | None) -> dict[str, str | None]:
    reply = reply or Reply()
    return {"go": None if reply.go is None else address(**reply.go), "say": reply.say and visitor.say(reply.say)}
