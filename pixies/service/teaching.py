"""Keeps the taught cards in step with the answers that stand."""

from pathlib import Path
from sqlite3 import Connection

import numpy as np

from pixies.play.facts import Face, Forgotten
from pixies.play.game import Seat
from pixies.play.journal import Journal
from pixies.play.lessons import Named, Origin, links_for, standing_ids
from pixies.storage import files_due, photos, taught
from scoring.cards import twin_of
from vision.arrays import Pixels


def views(db: Connection, home: Path) -> list[Named]:
    return taught.views(home, files_due.waiting(db))[0]


def follow(db: Connection, home: Path, journal: Journal, before: list[Seat], after: list[Seat]) -> set[str]:
    """Returns the ids of the lessons that came or went. Those of a tableau that has left its seat stay."""
    stayed = {seat.result.photos[:1] for seat in before} & {seat.result.photos[:1] for seat in after}
    was, now = (
        {lesson for seat in own if seat.result.photos[:1] in stayed for lesson in seat.result.teaches}
        for own in (before, after)
    )
    if was == now:
        return set()
    earlier = views(db, home)
    for face, giant, _ in was - now:
        for own in earlier:
            # Release 0.2 also taught the twin that it concluded.
            concluded = own.origin.photo == face.photo and own.card.giant == twin_of(giant) and _is_old(own)
            if _shows(db, own, face) or (concluded and not any(_shows(db, own, other) for other, *_ in now)):
                delete(db, own.card.name)
    for face, giant, revision in sorted(now - was, key=lambda lesson: lesson[2]):
        forgotten = [entry.revision for entry in journal.of(face.photo) if entry.fact == Forgotten(face.card)]
        if revision > max(forgotten, default=-1) and photos.teaches(db, face.photo):
            _teach(db, home, face, giant, revision)
    return standing_ids(earlier) ^ standing_ids(views(db, home))


def delete(db: Connection, name: str) -> None:
    files_due.put(db, f"{taught.FOLDER}/{name}", None)


def _is_old(view: Named) -> bool:
    return view.card.links.clarity is None


def _shows(db: Connection, view: Named, face: Face) -> bool:
    """A file of format 1 does not say where it came from, so it is known by its pixels."""
    if not view.origin.card and (pixels := _pixels(db, face)) is not None:
        return np.array_equal(view.card.face(), pixels)
    return view.origin == (face.photo, face.card)


def _teach(db: Connection, home: Path, face: Face, giant: str, order: int) -> None:
    if (pixels := _pixels(db, face)) is None:
        return
    sound, problems = taught.views(home, files_due.waiting(db))
    for name, problem in problems.items():
        if taught.giant_of(name) == giant and not isinstance(problem, taught.NewerLessonError):
            delete(db, name)
    links, number = links_for(giant, pixels, Origin(face.photo, face.card), order, sound), order
    while (name := f"{giant}.{number}.png") in (*problems, *(own.card.name for own in sound)):
        number += 1
    files_due.put(db, f"{taught.FOLDER}/{name}", taught.encoded(pixels, links))


def _pixels(db: Connection, face: Face) -> Pixels | None:
    if face.card.isdigit() and (picture := photos.picture(db, face.photo)):
        return picture.face(int(face.card), list(face.neighbors))
    png = photos.old_crop(db, face.photo, f"face-{face.card}")
    return taught.decoded(png) if png else None
