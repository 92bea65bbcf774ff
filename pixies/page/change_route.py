"""Carries out a tap or takes a file. A request has an id, and is done once however often it arrives."""

import asyncio
import inspect
import json
import re
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import IO, Any, get_args, get_origin
from urllib.parse import unquote

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from pixies.hosting.group_admission import GroupAdmission
from pixies.page.actions import boards, games, groups, uploads
from pixies.page.actions.registry import Reply
from pixies.page.visitor import NOT_STORED, Visitor
from pixies.storage import replies
from pixies.storage.database import blank_database
from pixies.storage.desk import Desk
from pixies.storage.files import not_saved
from scoring.errors import PixiesError
from scoring.text import Text
from vision.load import check_size

_ACTIONS = boards.actions | games.actions
_NOT_UNDERSTOOD = Text("The scorer did not understand that; reload the page and try again.")
#: An upload that stays silent for so long is dropped, and the phone sends it again.
_SILENT_SECONDS = 30
#: More of a waiting upload than this is held in a temporary file.
_IN_MEMORY = 500_000


@dataclass(frozen=True)
class Change:
    """It comes in a header, which no other site can set without asking, and leaves the body to a file."""

    id: str
    group: str
    action: str
    arguments: dict[str, Any]
    overrule: bool = False


class ChangeRoute:
    def __init__(self, models: Path | None) -> None:
        self._models = models
        self._reader = ThreadPoolExecutor(1)  # a waiting upload takes no thread, and little memory

    async def answer(self, request: Request) -> Response:
        visitor, change = Visitor.of(request), _parsed(request)
        if isinstance(visitor.admission, GroupAdmission) and change.action in groups.actions:
            action = _bound(groups.actions[change.action], change.arguments)
            reply = _worded(
                visitor, await run_in_threadpool(action, groups.Asked(visitor.admission, change.id, change.group))
            )
        elif (reply := await run_in_threadpool(_earlier_reply, visitor, change)) is None:
            try:
                action = await self._action(request, visitor, change)
            except (ClientDisconnect, TimeoutError):
                return Response(status_code=408)
            reply = await run_in_threadpool(_carry_out, visitor, change, action)
        return JSONResponse(reply, headers=NOT_STORED)

    async def _action(self, request: Request, visitor: Visitor, change: Change) -> Callable[[Desk], Reply | None]:
        if change.action in _ACTIONS:
            return _bound(_ACTIONS[change.action], change.arguments)
        if change.action not in uploads.actions:
            raise PixiesError(_NOT_UNDERSTOOD)
        read, admission = _bound(uploads.actions[change.action], change.arguments), visitor.admission
        with admission.photo_waiting(), tempfile.SpooledTemporaryFile(_IN_MEMORY) as body:
            await _receive(request, body, admission.max_bytes)
            upload = uploads.Upload(body, admission, self._models)
            storing: uploads.Storing = await asyncio.wrap_future(self._reader.submit(read, upload))
            return storing


async def _receive(request: Request, body: IO[bytes], max_bytes: int) -> None:
    check_size(int(request.headers.get("content-length", 0)), max_bytes)
    chunks = request.stream()
    while chunk := await asyncio.wait_for(anext(chunks), _SILENT_SECONDS):
        try:
            body.write(chunk)
        except OSError as error:
            raise not_saved(Path(tempfile.gettempdir()), error.strerror) from None
        check_size(body.tell(), max_bytes)
    body.seek(0)


def _parsed(request: Request) -> Change:
    try:
        fields = json.loads(unquote(request.headers["pixies-change"]))
        _check_arguments(Change, fields)
    except (KeyError, ValueError, RecursionError):
        raise PixiesError(_NOT_UNDERSTOOD) from None
    if not re.fullmatch(r"\w{1,64}", fields["id"]):
        raise PixiesError(_NOT_UNDERSTOOD)
    return Change(**fields)


def _bound(action: Callable[..., Any], arguments: dict[str, Any]) -> Callable[[Any], Any]:
    _check_arguments(action, arguments, None)
    return lambda first: action(first, **arguments)


def _check_arguments(function: Callable[..., Any], arguments: Any, *leading: None) -> None:
    signature = inspect.signature(function)
    try:
        signature.bind(*leading, **arguments)
    except TypeError:
        raise PixiesError(_NOT_UNDERSTOOD) from None
    if not all(_is_a(value, signature.parameters[name].annotation) for name, value in arguments.items()):
        raise PixiesError(_NOT_UNDERSTOOD)


def _is_a(value: Any, kind: Any) -> bool:
    if get_origin(kind) is dict:
        return isinstance(value, dict) and all(_is_a(item, get_args(kind)[1]) for item in value.values())
    return any(_is_a(value, option) for option in get_args(kind)) or kind in (Any, type(value))


def _earlier_reply(visitor: Visitor, change: Change) -> Any:
    visitor.admission.keep_to(change.group)
    with visitor.admission.folder.database.transaction() as db:
        return replies.find(db, change.id)


def _carry_out(visitor: Visitor, change: Change, action: Callable[[Desk], Reply | None]) -> Any:
    folder = visitor.admission.folder

    def reply_from(db: Connection) -> dict[str, str | None]:
        return _worded(visitor, action(Desk(db, folder, visitor.author, change.overrule)))

    if not folder.database.exists():  # a refused request must leave nothing on disk
        with blank_database() as db:
            reply_from(db)
    visitor.admission.before_storing(adds=not change.action.startswith(("delete_", "forget_")))
    with folder.database.transaction(write=True) as db:
        if (reply := replies.find(db, change.id)) is None:  # its twin may have overtaken it
            replies.add(db, change.id, reply := reply_from(db))
        return reply


def _worded(visitor: Visitor, reply: Reply | None) -> dict[str, str | None]:
    reply = reply or Reply()
    return {"go": reply.go, "say": reply.say and visitor.say(reply.say)}
