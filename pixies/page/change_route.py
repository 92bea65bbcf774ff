"""Carries out a tap or takes a file. A request has an id, and is done once however often it arrives."""

import asyncio
import inspect
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from typing import IO, Annotated, Any
from urllib.parse import unquote

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from pixies.hosting.group_admission import GroupAdmission
from pixies.page import group_actions as groups
from pixies.page.markup import address
from pixies.page.visitor import NOT_STORED, Visitor
from pixies.service import boards, camera, deck, games, learnt, tables, undo, uploads
from pixies.service.actions import Reply
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import files_due, replies
from pixies.storage.database import blank_database
from pixies.storage.files import not_saved
from scoring.errors import PixiesError
from scoring.text import Text
from vision.load import check_size

_ACTIONS = (
    boards.actions | camera.actions | deck.actions | games.actions | learnt.actions | tables.actions | undo.actions
)
_UPLOADS = uploads.actions | camera.upload_actions | deck.upload_actions
_NOT_UNDERSTOOD = Text("The scorer did not understand that; reload the page and try again.")
#: An upload that stays silent for so long is dropped, and the phone sends it again.
_SILENT_SECONDS = 30
#: More of a waiting upload than this is held in a temporary file.
_IN_MEMORY = 500_000


class Change(msgspec.Struct, frozen=True):
    """It comes in a header, which no other site can set without asking, and leaves the body to a file."""

    id: Annotated[str, msgspec.Meta(pattern=r"^\w{1,64}$")]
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

    async def _action(
        self, request: Request, visitor: Visitor, change: Change
    ) -> Callable[[Scorekeeper], Reply | None]:
        if change.action in _ACTIONS:
            return _bound(_ACTIONS[change.action], change.arguments)
        if change.action not in _UPLOADS:
            raise PixiesError(_NOT_UNDERSTOOD)
        read, admission = _bound(_UPLOADS[change.action], change.arguments), visitor.admission
        with admission.photo_waiting(), tempfile.SpooledTemporaryFile(_IN_MEMORY) as body:
            await _receive(request, body, admission.max_bytes)
            upload = uploads.Upload(body, admission.folder.path, admission.max_pixels, self._models)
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
        return msgspec.json.decode(unquote(request.headers["pixies-change"]), type=Change)
    except (KeyError, ValueError, RecursionError):
        raise PixiesError(_NOT_UNDERSTOOD) from None


def _bound(action: Callable[..., Any], arguments: dict[str, Any]) -> Callable[[Any], Any]:
    try:
        given = msgspec.structs.asdict(msgspec.convert(arguments, _arguments_of(action)))
    except msgspec.ValidationError:
        raise PixiesError(_NOT_UNDERSTOOD) from None
    return lambda first: action(first, **given)


@cache
def _arguments_of(action: Callable[..., Any]) -> type[msgspec.Struct]:
    _, *given = inspect.signature(action).parameters.values()
    fields = [
        (own.name, own.annotation, msgspec.NODEFAULT if own.default is own.empty else own.default) for own in given
    ]
    return msgspec.defstruct(action.__name__, fields, forbid_unknown_fields=True)


def _earlier_reply(visitor: Visitor, change: Change) -> Any:
    visitor.admission.keep_to(change.group)
    with visitor.admission.folder.database.transaction() as db:
        reply, left_by_a_crash = replies.find(db, change.id), files_due.waiting(db)
    if left_by_a_crash:
        visitor.admission.folder.write_files_due()
    return reply


def _carry_out(visitor: Visitor, change: Change, action: Callable[[Scorekeeper], Reply | None]) -> Any:
    folder = visitor.admission.folder

    def reply_from(db: Connection) -> dict[str, str | None]:
        return _worded(visitor, action(Scorekeeper(db, folder.path, visitor.author, change.overrule)))

    if not folder.database.exists():  # a refused request must leave nothing on disk
        with blank_database() as db:
            reply_from(db)
    visitor.admission.before_storing(adds=not change.action.startswith(("delete_", "forget_")))
    with folder.change() as db:
        if (reply := replies.find(db, change.id)) is None:  # its twin may have overtaken it
            replies.add(db, change.id, reply := reply_from(db))
        return reply


def _worded(visitor: Visitor, reply: Reply | None) -> dict[str, str | None]:
    reply = reply or Reply()
    return {"go": None if reply.go is None else address(**reply.go), "say": reply.say and visitor.say(reply.say)}
