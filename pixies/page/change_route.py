"""Carries out a tap or takes a file. A request has an id, and is done once however often it arrives."""

import asyncio
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from pixies.hosting.group_admission import GroupAdmission
from pixies.page import draft_routes, group_actions
from pixies.page.receiving import received
from pixies.page.restore_action import restore_archive
from pixies.page.visitor import NOT_STORED, Visitor
from pixies.service import uploads
from pixies.service.actions import Reply
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.worker import StoppingError
from pixies.storage.database import blank_database
from pixies.views.change import NOT_UNDERSTOOD, TAPS, UPLOADS, Change, done_once, earlier_reply, worded
from scoring.errors import PixiesError

#: A waiting upload that is larger than this is held in a temporary file.
_IN_MEMORY = 500_000
_SEND_AGAIN = 408


class ChangeRoute:
    def __init__(self, models: Path | None) -> None:
        self._models = models
        self._reader = ThreadPoolExecutor(1)  # a waiting upload takes no thread, and little memory

    async def answer(self, request: Request) -> Response:
        visitor, change = Visitor.of(request), Change.in_header(request.headers.get("pixies-change", ""))
        try:
            reply = await self._reply(request, visitor, change)
        except (ClientDisconnect, TimeoutError, StoppingError):
            return Response(status_code=_SEND_AGAIN, headers={"Connection": "close"})
        if isinstance(visitor.admission, GroupAdmission) and visitor.admission.has_opened:
            reply = {**reply, "group": visitor.admission.group}
        return JSONResponse(reply, headers=NOT_STORED)

    async def _reply(self, request: Request, visitor: Visitor, change: Change) -> Any:
        admission = visitor.admission
        if isinstance(admission, GroupAdmission) and change.action in group_actions.actions:
            return worded(visitor, await run_in_threadpool(group_actions.carry_out, admission, change))
        if change.action == restore_archive.__name__:
            return await restore_archive(request, visitor, change)
        if (reply := await run_in_threadpool(_earlier_reply, visitor, change)) is not None:
            return reply
        if "draft" in change.arguments:
            return await run_in_threadpool(draft_routes.carry_out, request, change, self._models)
        if change.action in TAPS:
            return await run_in_threadpool(_carry_out, visitor, change, change.bound(TAPS[change.action]))
        if change.action not in UPLOADS:
            raise PixiesError(NOT_UNDERSTOOD)
        read = change.bound(UPLOADS[change.action])
        with tempfile.SpooledTemporaryFile(_IN_MEMORY) as body:
            async with received(request, admission, body, admission.max_bytes):
                upload = uploads.Upload(body, admission.folder.path, admission.max_memory, self._models)
                storing: uploads.Storing = await asyncio.wrap_future(self._reader.submit(read, upload))
        if visitor.is_at_the_workbench:
            storing = uploads.keeping_the_name(storing, change.arguments.get("name", "The sample"))
        return await run_in_threadpool(_carry_out, visitor, change, storing)


def _earlier_reply(visitor: Visitor, change: Change) -> Any:
    visitor.admission.keep_to(change.group)
    return earlier_reply(visitor.admission.folder, change)


def _carry_out(visitor: Visitor, change: Change, action: Callable[[Scorekeeper], Reply | None]) -> Any:
    folder = visitor.admission.folder

    def reply_from(db: Connection) -> dict[str, str | None]:
        return worded(visitor, action(Scorekeeper(db, folder.path, visitor.author, change.overrule)))

    if not folder.database.exists():  # a refused request must leave nothing on disk
        with blank_database() as db:
            reply_from(db)
    visitor.admission.before_storing(change.adds)
    return done_once(folder, change, reply_from)
