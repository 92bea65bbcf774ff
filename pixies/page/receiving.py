"""Takes in an upload's bytes, at a pace that is worth waiting for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from typing import IO

from starlette.requests import Request

from pixies.hosting.admission import Admission
from pixies.service.worker import StoppingError, stopping
from pixies.storage.files import temporary_space
from vision.photo_files import check_size

#: An upload is dropped if it falls this far behind this pace, or lasts this long. The phone then sends it again.
_BEHIND_SECONDS, _BYTES_A_SECOND, _LONGEST_SECONDS = 30.0, 1000, 3600
_MEGABYTE = 10**6


@asynccontextmanager
async def received(request: Request, admission: Admission, body: IO[bytes], max_bytes: int) -> AsyncIterator[None]:
    """Inside the `with` block, `body` is complete and holds a place in the queue. Raises `TimeoutError`."""
    check_size(int(request.headers.get("content-length", 0)), max_bytes)
    admission.upload_begins()
    with ExitStack() as places:
        megabytes = 0
        async for chunk in _chunks(request):
            with temporary_space():
                body.write(chunk)
                body.flush()
            check_size(body.tell(), max_bytes)
            while megabytes < body.tell() // _MEGABYTE:
                places.enter_context(admission.megabyte_arrived())
                megabytes += 1
        body.seek(0)
        with admission.upload_waiting():
            yield


async def _chunks(request: Request) -> AsyncIterator[bytes]:
    now, stream = asyncio.get_running_loop().time, request.stream()
    due, last = now() + _BEHIND_SECONDS, now() + _LONGEST_SECONDS
    while True:
        coming = asyncio.ensure_future(anext(stream))
        try:
            while not (await asyncio.wait([coming], timeout=min(1, due - now())))[0]:
                if stopping.is_set() or now() >= due:
                    raise TimeoutError
        finally:
            coming.cancel()
        if not (chunk := coming.result()):
            return
        if stopping.is_set():
            raise StoppingError
        if now() >= (due := min(due + len(chunk) / _BYTES_A_SECOND, now() + _BEHIND_SECONDS, last)):
            raise TimeoutError
        yield chunk
