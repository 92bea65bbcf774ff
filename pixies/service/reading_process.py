"""Reads the page's photos in a process of its own, so that reading and taps do not wait for each other."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Literal

from pixies.pictures.photographed import Photographed, PhotographedTable
from pixies.recognition import known_cards, load_networks, read_laid_out_cards, read_shot
from pixies.service.worker import StoppingError, Worker, WorkerError
from vision.errors import ModelError
from vision.load import check_fits
from vision.perceive.laid_out import LaidOut

Subject = Literal["tableau", "table", "either"]
#: A table takes about half a second. A reading is reported by `/health` once overdue, and ended at its limit.
READING_SECONDS, OVERDUE_SECONDS = 30.0, 10.0
#: This is under the 5 seconds that a health check is commonly given.
ANSWER_SECONDS = 4.0
_STUCK = "the process that reads photos does not answer"


@dataclass(frozen=True)
class Read:
    """What a photo shows. `table` is set only if it was asked for, and `warnings` are not in the evidence."""

    central: Photographed
    table: PhotographedTable | None
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Job:
    """`home` is the data folder whose gallery counts."""

    photo: bytes
    max_memory: int
    home: Path | None


class ReadingProcess:
    """It takes one photo at a time, which bounds the memory."""

    def __init__(self, models: Path | None) -> None:
        self._models, self.worker = models, Worker(partial(_load, models))
        self._asking, self._asked = ThreadPoolExecutor(1), Future[None]()
        self._asked.set_result(None)

    def read(self, job: Job, subject: Subject) -> Read:
        return self.worker.run(partial(_read, job, subject, self._models), READING_SECONDS)

    def read_cards(self, job: Job) -> LaidOut:
        """Reads cards that lie side by side."""
        return self.worker.run(partial(_read_cards, job, self._models), READING_SECONDS)

    def read_one_card(self, job: Job, space: str) -> Photographed:
        """Reads a close-up of the card on that space."""
        return self.worker.run(partial(_read_one_card, job, space, self._models), READING_SECONDS)

    def trouble(self) -> str | None:
        """Says what is wrong, if anything. Asking an idle process also replaces one that hangs or has died."""
        if self._asked.done() and (since := self.worker.busy_since):
            return _STUCK if time.monotonic() - since > OVERDUE_SECONDS else None
        if self._asked.done():
            self._asked = self._asking.submit(self.worker.run, partial(_load, self._models), READING_SECONDS)
        try:
            self._asked.result(ANSWER_SECONDS)
        except (TimeoutError, WorkerError, StoppingError):
            return _STUCK
        except ModelError:
            return "the models cannot be loaded"
        return None


@cache
def reading_process(models: Path | None) -> ReadingProcess:
    return ReadingProcess(models and models.resolve())


def _load(models: Path | None) -> None:
    load_networks(models)


def _read_cards(job: Job, models: Path | None) -> LaidOut:
    check_fits(job.photo, job.max_memory)
    return read_laid_out_cards(job.photo, models)


def _read_one_card(job: Job, space: str, models: Path | None) -> Photographed:
    shot = read_shot(job.photo, models, known_cards(job.home)[0], only=space)
    return Photographed.of(shot, shot.sightings[0])


def _read(job: Job, subject: Subject, models: Path | None) -> Read:
    check_fits(job.photo, job.max_memory)
    matcher, problems = known_cards(job.home)
    shot = read_shot(job.photo, models, matcher)
    is_table = subject == "table" or (subject == "either" and len(shot.sightings) > 1)
    central = Photographed.of(shot, shot.sightings[0])
    warnings = ["several_tableaux"] * (len(shot.sightings) > 1) + [problem.code for problem in problems[:1]]
    return Read(central, PhotographedTable.of(shot, central) if is_table else None, tuple(warnings))
