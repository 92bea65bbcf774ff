"""Tells those who wait that a database has changed. Only this process's changes are told."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_waiting: set[tuple[Path, Callable[[], object]]] = set()


@contextmanager
def listening(database: Path, told: Callable[[], object]) -> Iterator[None]:
    """`told` is called from any thread."""
    _waiting.add((database, told))
    try:
        yield
    finally:
        _waiting.discard((database, told))


def announce(database: Path | None = None) -> None:
    """Tells those who wait for this database, or everyone if none is named."""
    for path, told in _waiting.copy():
        if database in (None, path):
            told()
