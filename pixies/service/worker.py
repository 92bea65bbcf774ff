"""A process that works on players' files. If a file hangs or kills it, it is replaced and the server goes on."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from typing import TypeVar

import psutil
from loky import ProcessPoolExecutor

from scoring.errors import PixiesError
from scoring.text import Text

_Result = TypeVar("_Result")
_POLL_SECONDS, _CLOSING_SECONDS = 0.25, 5
#: This is set once the server has been told to stop.
stopping = threading.Event()


class WorkerError(PixiesError):
    """The same file may well pass at another try."""


class StoppingError(Exception):
    """The phone sends its request again, to the next server."""


class Worker:
    """It does one thing at a time. `prepare` runs first in each new process."""

    def __init__(self, prepare: Callable[[], object] = tuple) -> None:
        self._prepare, self._lock = prepare, threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self.busy_since: float | None = None

    def start(self) -> ProcessPoolExecutor:
        if self._pool is None:
            safe_path = {"PYTHONSAFEPATH": "1"}  # a script in the current folder must not stand in for a module
            self._pool = ProcessPoolExecutor(1, initializer=_serve, initargs=(os.getpid(),), env=safe_path)
            self._pool.submit(self._prepare)
        return self._pool

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            # The pool waits for ever for the rest of an answer that broke off.
            closing = threading.Thread(target=pool.shutdown, kwargs={"kill_workers": True}, daemon=True)
            closing.start()
            closing.join(_CLOSING_SECONDS)

    def run(self, work: Callable[[], _Result], seconds: float) -> _Result:
        with self._lock:
            self.busy_since = time.monotonic()
            try:
                with suppress(BrokenExecutor):  # it may have died while it was idle
                    return self._result(work, self.busy_since + seconds)
                self.close()
                return self._result(work, self.busy_since + seconds)
            except (PixiesError, StoppingError):
                raise
            except Exception as error:
                logging.getLogger(__name__).exception("The process that reads files failed, and is replaced.")
                self.close()
                self.start()
                raise WorkerError(Text("Reading this file failed, or took too long; try again.")) from error
            finally:
                self.busy_since = None

    def _result(self, work: Callable[[], _Result], deadline: float) -> _Result:
        future: Future[_Result] | None = None
        while not (future and wait([future], _POLL_SECONDS).done):
            if stopping.is_set():
                raise StoppingError
            if time.monotonic() > deadline:
                raise TimeoutError
            future = future or self.start().submit(work)
        return future.result()


def _serve(server_id: int) -> None:
    """Prepares a new process, so that it ends when the server does, however that ends."""

    def follow() -> None:
        with suppress(psutil.Error):
            server = psutil.Process(server_id)
            while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        os._exit(0)

    for number in (signal.SIGINT, signal.SIGTERM):  # a terminal, or systemd, sends these to the server's children too
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
