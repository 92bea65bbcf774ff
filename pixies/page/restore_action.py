"""Loads what Download everything gave: as a new group on a public server, and else in place of what is stored."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from pixies.hosting.group_admission import GroupAdmission
from pixies.hosting.group_names import checked_name
from pixies.page.receiving import received
from pixies.page.visitor import Visitor
from pixies.service import restoring
from pixies.storage.files import DamageError, scratch_folder, temporary_space
from pixies.storage.folder import DataFolder
from pixies.views.change import Change, earlier_reply
from pixies.views.restoring import RESTORED, make_room, restore
from scoring.errors import PixiesError
from scoring.text import Text

_restorer = ThreadPoolExecutor(1)


async def restore_archive(request: Request, visitor: Visitor, change: Change) -> Any:
    admission = visitor.admission
    if (reply := await run_in_threadpool(_earlier_reply, visitor, change)) is None:
        with scratch_folder() as scratch, temporary_space(), (scratch / "archive.zip").open("wb") as body:
            async with received(request, admission, body, admission.max_archive_bytes):
                reply = await asyncio.wrap_future(_restorer.submit(_restore, visitor, change, Path(body.name)))
    if isinstance(admission, GroupAdmission):
        await run_in_threadpool(admission.open, admission.group)
    return reply


def _earlier_reply(visitor: Visitor, change: Change) -> Any:
    if isinstance(visitor.admission, GroupAdmission):
        visitor.admission.found(change.id)
    with suppress(DamageError):
        return earlier_reply(visitor.admission.folder, change)
    return None


def _restore(visitor: Visitor, change: Change, file: Path) -> Any:
    admission, folder, unpacked = visitor.admission, visitor.admission.folder, DataFolder(file.with_name("unpacked"))
    # The same request may have come twice, and been done meanwhile.
    if (reply := _earlier_reply(visitor, change)) is not None:
        return reply
    max_bytes = admission.max_archive_bytes if admission.is_public else None
    name, said = restoring.unpack_apart(file, unpacked.path, max_bytes), RESTORED
    if isinstance(admission, GroupAdmission):
        admission.before_storing(adds=True)
        with suppress(PixiesError):
            admission.rename(checked_name(name))
        said = Text("It is restored, as the new group “{group}”. Invite the others to it.", group=admission.name)
    elif kept := make_room(folder, change):
        said = Text("It is restored. What was here before is in {path}.", path=kept)
    return restore(folder, unpacked, change, visitor, said)
