"""Holds a request until something changes. Unlike an event stream, that passes a proxy that buffers."""

import asyncio
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import FrameType

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from pixies.hosting.admission import admission_of
from pixies.page.screen_route import version_of
from pixies.page.visitor import NOT_STORED
from pixies.service.worker import stopping
from pixies.storage import news

#: This is under the 30 seconds after which some proxies give a request up.
_HELD_SECONDS = 25
#: The file is checked this often for the changes of another process.
_POLL_SECONDS = 2


async def wait_for_news(request: Request) -> Response:
    admission, loop, told = admission_of(request), asyncio.get_running_loop(), asyncio.Event()
    database = await run_in_threadpool(lambda: admission.folder.database.path)
    with news.listening(database, partial(loop.call_soon_threadsafe, told.set)):
        written, until = _written(database), loop.time() + _HELD_SECONDS
        version = await run_in_threadpool(version_of, admission)
        is_news = version != request.query_params.get("since")
        while not (is_news or stopping.is_set()) and loop.time() < until and not await request.is_disconnected():
            with suppress(TimeoutError):
                await asyncio.wait_for(told.wait(), min(_POLL_SECONDS, until - loop.time()))
            if is_news := told.is_set() or _written(database) != written:
                version = await run_in_threadpool(version_of, admission)
    return JSONResponse({"isNews": is_news, "version": version}, headers=NOT_STORED)


def _written(database: Path) -> int | None:
    with suppress(OSError):
        return database.stat().st_mtime_ns
    return None


@contextmanager
def letting_the_server_stop() -> Iterator[None]:
    """Uvicorn waits for every open request before it tells the app, so the signal itself must end those that wait."""

    def stop(earlier: object, number: int, frame: FrameType | None) -> None:
        stopping.set()
        news.announce()
        if callable(earlier):
            earlier(number, frame)

    stopping.clear()
    is_main = threading.current_thread() is threading.main_thread()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM) if is_main}
    for number, earlier in handlers.items():
        signal.signal(number, partial(stop, earlier))
    try:
        yield
    finally:
        for number, earlier in handlers.items():
            signal.signal(number, earlier)
