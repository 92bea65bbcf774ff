"""Files are read in the tab's own web worker, which the page replaces if a file ends it."""

from collections.abc import Callable
from typing import TypeVar

from scoring.errors import PixiesError

_Result = TypeVar("_Result")


class WorkerError(PixiesError):
    """The same file may well pass at another try."""


class StoppingError(Exception):
    """Only a server raises it."""


class Worker:
    def __init__(self, prepare: Callable[[], object] = tuple) -> None:
        prepare()

    def run(self, work: Callable[[], _Result], seconds: float) -> _Result:
        return work()

    def close(self) -> None:
        """There is no process to end."""
