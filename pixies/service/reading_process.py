"""Reads the page's photos in a process of its own, so that reading and taps do not wait for each other.

`multiprocessing` would run Streamlit's script again in the child, and leave the child behind after a kill.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Literal, TypeVar

from pixies.pictures.photographed import Photographed, PhotographedTable
from pixies.recognition import load_networks, look_at, look_at_cards
from pixies.storage.knowledge import knowledge_of
from scoring.errors import PixiesError
from scoring.text import Text
from vision.errors import PhotoError
from vision.load import photo_size
from vision.perceive.laid_out import LaidOut

Subject = Literal["tableau", "table", "either"]
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Read:
    """The whole `table` is there where it was asked for. `warnings` are the codes that the evidence cannot give."""

    central: Photographed
    table: PhotographedTable | None
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Job:
    """`home` is the data folder whose deck and lessons count."""

    photo: bytes
    max_pixels: int
    home: Path


class ReadingProcess:
    """It takes one photo at a time, which bounds the memory."""

    def __init__(self, models: Path | None) -> None:
        self._models, self._lock = models, threading.Lock()
        self._child = self._started()

    def _started(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()", str(self._models or "")]
        env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)

    def read(self, job: Job, subject: Subject) -> Read:
        return self._run(partial(_read, job, subject))

    def read_cards(self, job: Job) -> LaidOut:
        """For cards that lie side by side."""
        return self._run(partial(_read_cards, job))

    def _run(self, work: Callable[[Path | None], _Result]) -> _Result:
        with self._lock:
            if self._child.poll() is not None:
                self._child = self._started()
            assert self._child.stdin
            assert self._child.stdout
            try:
                pickle.dump(work, self._child.stdin)
                self._child.stdin.flush()
                result: _Result | PixiesError = pickle.load(self._child.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._child.kill()
                self._child.wait()
                raise PhotoError(Text("Reading this photo failed; send it again, or take another.")) from None
        if isinstance(result, PixiesError):
            raise result
        return result


@cache
def reading_process(models: Path | None) -> ReadingProcess:
    return ReadingProcess(models and models.resolve())


def _read_cards(job: Job, models: Path | None) -> LaidOut:
    photo_size(job.photo, job.max_pixels)
    return look_at_cards(job.photo, models, knowledge_of(job.home))


def _read(job: Job, subject: Subject, models: Path | None) -> Read:
    photo_size(job.photo, job.max_pixels)
    known = knowledge_of(job.home)
    shot = look_at(job.photo, models, known)
    is_table = subject == "table" or (subject == "either" and len(shot.sightings) > 1)
    central = Photographed.of(shot, shot.sightings[0])
    warnings = ["several_tableaux"] * (len(shot.sightings) > 1) + [problem.code for problem in known.problems[:1]]
    return Read(central, PhotographedTable.of(shot, central) if is_table else None, tuple(warnings))


def serve() -> None:
    """Until the server is gone."""
    models = Path(sys.argv[1]) if sys.argv[1] else None
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints stays out of the answers
    with suppress(PixiesError):  # each photo will say so
        load_networks(models)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), answers:
        while True:
            work = pickle.load(sys.stdin.buffer)
            try:
                result = work(models)
            except PixiesError as error:
                result = error
            pickle.dump(result, answers)
            answers.flush()
