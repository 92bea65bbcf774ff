"""Taught Giants. Each answer adds one view, as a PNG, and changes no other file.

A view lists the earlier ones that it matched, and so overrules their names for as long as it exists.
Taking it back therefore leaves the lessons exactly as they were.
"""

import io
import json
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, PngImagePlugin

from pixies.storage.files import StorageError, delete_file, write_safely
from scoring.cards import GIANTS
from scoring.checks import Notice
from scoring.text import Text
from vision.arrays import Pixels
from vision.lessons import Lesson, clarity, matching_lessons
from vision.rectify import LESSON_WINDOW

FORMAT = 2
_FORMAT_KEY, _VIEW_KEY = "pixies-taught-format", "pixies-taught-view"
#: Only the clearest views of a Giant are matched, since each takes time.
_VIEWS_USED = 4


class Source(NamedTuple):
    photo: str
    card: str


class _NewerLessonError(StorageError):
    pass


@dataclass(frozen=True, eq=False)
class View:
    """`same` holds the sources of earlier views of this card, and `maybe` of those that could be of its twin."""

    path: Path
    lesson: Lesson
    order: int
    source: Source
    same: frozenset[Source]
    maybe: frozenset[Source]

    @cached_property
    def clarity(self) -> float:
        return clarity(self.lesson.face)


@dataclass(frozen=True)
class Named:
    """A view under the name that the latest answers give it."""

    view: View
    giant: str
    sure: bool = True

    @property
    def lesson(self) -> Lesson:
        own = self.view.lesson
        return own if self.sure and self.giant == own.giant else Lesson(self.giant, own.face, self.sure)


class Taught:
    def __init__(self, home: Path) -> None:
        self.folder = home / "taught"

    def views(self) -> tuple[list[Named], dict[Path, StorageError]]:
        """The sound views, clearest first, and what is wrong with each other file."""
        views, problems = [], {}
        for path in sorted(self.folder.glob("giant-*.png")):
            try:
                if giant_of(path) in GIANTS:
                    views.append(_load(path))
            except StorageError as error:
                problems[path] = error
        named: dict[Source, Named] = {}
        one_card: dict[Source, set[Source]] = {}
        for view in sorted(views, key=lambda view: view.order):
            named[view.source] = Named(view, view.lesson.giant)
            same = {view.source}.union(*(one_card.get(source, ()) for source in view.same))
            maybe = set[Source]().union(*(one_card.get(source, ()) for source in view.maybe))
            for source in same | maybe:
                named[source] = replace(named[source], giant=view.lesson.giant, sure=source in same)
            one_card.update(dict.fromkeys(same, same))
        return sorted(named.values(), key=lambda own: (not own.sure, -own.view.clarity)), problems

    def lessons(self) -> tuple[list[Lesson], list[Notice]]:
        """Those to match, and a warning for each file that cannot be read."""
        views, problems = self.views()
        used = [own for giant in GIANTS for own in [own for own in views if own.giant == giant][:_VIEWS_USED]]
        return [own.lesson for own in used], [Notice("taught_card_unreadable", e.args[0]) for e in problems.values()]

    def teach(self, giant: str, face: Pixels, source: Source) -> None:
        views, problems = self.views()
        # Two cards of one photo are not the same card, however alike they look.
        others = {own.lesson: own for own in views if own.view.source.photo != source.photo}
        same = [others[lesson] for lesson in matching_lessons(face, others)]
        beside_it = {own.view.source.photo for own in same if own.giant == giant}
        same = [own for own in same if own.giant == giant or own.view.source.photo not in beside_it]
        partly = [others[lesson] for lesson in matching_lessons(face, others, partly=True)]
        explained = same or any(own.giant == giant for own in partly)
        order = 1 + max((own.view.order for own in views), default=0)
        while (path := self.folder / f"{giant}.{order}.png") in problems:
            order += 1
        facts = {
            "order": order,
            "source": source,
            "same": [own.view.source for own in same],
            "maybe": [] if explained else [own.view.source for own in partly],
        }
        info, encoded = PngImagePlugin.PngInfo(), io.BytesIO()
        info.add_text(_FORMAT_KEY, str(FORMAT))
        info.add_text(_VIEW_KEY, json.dumps(facts))
        Image.fromarray(face).save(encoded, "PNG", pnginfo=info)
        write_safely(path, encoded.getvalue())
        for own in views:
            if own.view.source == source:
                delete_file(own.view.path)
        for damaged, problem in problems.items():
            if giant_of(damaged) == giant and not isinstance(problem, _NewerLessonError):
                delete_file(damaged)

    def take_back(self, source: Source, face: Pixels) -> None:
        """A file of format 1 does not say where it came from, so it is known by its pixels."""
        for own in self.views()[0]:
            if own.view.source == source or (own.view.order == 0 and np.array_equal(own.view.lesson.face, face)):
                delete_file(own.view.path)

    def forget(self, giant: str) -> None:
        """A file from a newer version is left untouched, and reported."""
        views, problems = self.views()
        for own in views:
            if own.giant == giant:
                delete_file(own.view.path)
        for path, problem in problems.items():
            if giant_of(path) == giant:
                if isinstance(problem, _NewerLessonError):
                    raise problem
                delete_file(path)


def giant_of(path: Path) -> str:
    return path.name.partition(".")[0]


def _load(path: Path) -> View:
    try:
        status = path.stat()
        return _read(path, (status.st_mtime_ns, status.st_size, status.st_ino))
    except StorageError:
        raise
    except Exception as error:  # Pillow raises many types on damaged data
        raise StorageError(
            Text("The taught card {path} is damaged and was not used; teach it again.", path=path)
        ) from error


@lru_cache(maxsize=128)
def _read(path: Path, _as_of: tuple[int, ...]) -> View:
    data = path.read_bytes()
    Image.open(io.BytesIO(data), formats=["PNG"]).verify()
    image = Image.open(io.BytesIO(data), formats=["PNG"])
    if (version := int(image.info[_FORMAT_KEY])) > FORMAT:
        message = Text("The taught card {path} is from a newer version; update Pixies Scorer to use it.", path=path)
        raise _NewerLessonError(message)
    if image.size != LESSON_WINDOW.size_wh:
        raise ValueError(image.size)
    first: dict[str, Any] = {"order": 0, "source": (path.name, ""), "same": (), "maybe": ()}
    facts = first if version == 1 else json.loads(image.info[_VIEW_KEY])
    same, maybe = (frozenset(Source(*source) for source in facts[name]) for name in ("same", "maybe"))
    lesson = Lesson(giant_of(path), np.asarray(image.convert("RGBA")))
    return View(path, lesson, int(facts["order"]), Source(*facts["source"]), same, maybe)
