"""Keeps the lessons in step with a board: confirming a Giant teaches it, and changing or undoing that takes it back."""

import io
from sqlite3 import Connection

import numpy as np
from PIL import Image

from pixies.play.sheet import Sheet
from pixies.storage import photos
from pixies.storage.taught import Source, Taught
from scoring.cards import twin_of
from scoring.spaces import EMPTY
from vision.arrays import Pixels


def follow(db: Connection, taught: Taught, before: Sheet, after: Sheet, named: str | None) -> None:
    """The Giant on the space just `named` is taught even if it was confirmed before, as it may have been forgotten."""
    if before.photo_id != after.photo_id or not photos.teaches(db, after.photo_id):
        return
    was, now = _confirmed(before), _confirmed(after)
    for space, giant in was.items():
        if now.get(space) != giant and (face := _face(db, before, space)) is not None:
            taught.take_back(_source(before, space), face)
    for space, giant in now.items():
        if (was.get(space) != giant or space == named) and (face := _face(db, after, space)) is not None:
            taught.teach(giant, face, _source(after, space))


def _confirmed(sheet: Sheet) -> dict[str, str]:
    """By space. Naming one of two twins on a board names the other."""
    giants = {space: giant.id for space, giant in sheet.board.giants.items()} if sheet.board else {}
    said = {giant for space, giant in giants.items() if space in sheet.confirmed_cards}
    asked = {question.space for question in sheet.questions}
    return {s: giant for s, giant in giants.items() if giant in said or (twin_of(giant) in said and s not in asked)}


def _source(sheet: Sheet, space: str) -> Source:
    return Source(str(sheet.photo_id), str(sheet.cards.get(space, space)))


def _face(db: Connection, sheet: Sheet, space: str) -> Pixels | None:
    if space in sheet.cards and sheet.board and (picture := photos.picture(db, sheet.photo_id)):
        others = {card for at, card in sheet.cards.items() if sheet.board[at] != EMPTY} - {sheet.cards[space]}
        return picture.face(sheet.cards[space], sorted(others))
    png = photos.old_crop(db, sheet.photo_id, f"face-{space}")
    return np.asarray(Image.open(io.BytesIO(png))) if png else None
