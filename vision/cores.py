"""Shares work among the cores, a card at a time. That scales far better than splitting one small network's layers."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
#: Beyond so many threads, they mostly wait for Python.
_THREADS = min(4, os.cpu_count() or 1)
_NAME = "pixies-core"


@cache
def _pool(_process: int) -> ThreadPoolExecutor:
    """There is one pool for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(_THREADS, _NAME)


def each(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Work that is already shared out is not split again."""
    items = list(items)
    if len(items) < 2 or threading.current_thread().name.startswith(_NAME):
        return list(map(work, items))
    return list(_pool(os.getpid()).map(work, items))


@contextmanager
def meanwhile(work: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Starts the work beside the caller's, and gives the function that waits for its result."""
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(work).result
