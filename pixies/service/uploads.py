"""What the actions that take a file share. Each reads it first, which is slow, and gives the step that stores it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from pixies.play.facts import FromFile
from pixies.play.journal import NOBODY
from pixies.service.actions import Reply
from pixies.service.reading_process import Job
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.worker import WorkerError
from pixies.storage import seats
from scoring.errors import PixiesError
from scoring.text import Text
from vision.photo_files import photo_bytes

Storing = Callable[[Scorekeeper], Reply]


@dataclass(frozen=True)
class Upload:
    body: IO[bytes]
    home: Path
    max_memory: int
    models: Path | None

    def job(self, photo: bytes) -> Job:
        return Job(photo_bytes(photo), self.max_memory, self.home)


@contextmanager
def naming_the_file(name: str) -> Iterator[None]:
    try:
        yield
    except WorkerError:
        raise
    except PixiesError as error:
        raise PixiesError(Text("{file}: {problem}", file=name[:80], problem=error.args[0])) from error


def keeping_the_name(storing: Storing, name: str) -> Storing:
    """Wraps the step, so that a new single board is listed by its file's name."""

    def store(keeper: Scorekeeper) -> Reply:
        reply = storing(keeper)
        seat = seats.find(keeper.db, str((reply.go or {}).get("board")))
        if seat and not seat.game_id:
            keeper.note([(seat.id, FromFile(name))], author=NOBODY)
        return reply

    return store
