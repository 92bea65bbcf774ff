"""Looks into the data folder of the test, and puts made-up photos there."""

import secrets
from contextlib import contextmanager

import numpy as np

from pixies.pictures.photographed import Photographed
from pixies.pictures.picture import Picture
from pixies.play.sheet import Sheet
from pixies.storage import entries, games, photos
from pixies.storage.desk import Desk
from pixies.storage.files import home
from pixies.storage.folder import DataFolder
from pixies.storage.steps import Author
from tests.helpers import SAMPLE
from tests.vision.factories import sighted
from vision.decode.tableaux import decode


@contextmanager
def at_desk(phone="phone"):
    folder = DataFolder(home())
    with folder.database.transaction(write=True) as db:
        yield Desk(db, folder, Author(phone, "tab"))


def _read(query, *arguments):
    with DataFolder(home()).database.transaction() as db:
        return query(db, *arguments)


def entry(entry_id):
    return _read(entries.get, entry_id)


def game(game_id):
    return _read(games.get, game_id)


def singles():
    return _read(entries.singles)


def lessons():
    return sorted(named.giant for named in DataFolder(home()).taught.views()[0])


def target(entry_id):
    """What a phone that has just looked at a board sends with a tap."""
    return {"board": entry_id, "seen": entry(entry_id).revision}


def new_entry(sheet):
    with at_desk() as desk:
        return entries.create(desk.db, sheet)


def photographed(cards, entry_id=None, spaces=()):
    """Stores made-up evidence as a board's photo, and returns the board's id."""
    sighting = sighted(cards, spaces=spaces)
    picture = Picture(SAMPLE.read_bytes(), np.array([card.corners_xy for card in sighting.evidence.cards]), np.ones(3))
    photo = Photographed(secrets.token_hex(6), sighting, *decode([sighting]), picture, [])
    entry_id = entry_id or new_entry(Sheet())
    with at_desk() as desk:
        photos.add(desk.db, photo, teaches=False)
        desk.start({entry_id: (10**6, photos.sheet_with(desk.db, entries.get(desk.db, entry_id).sheet, photo.id))})
    return entry_id
