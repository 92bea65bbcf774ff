"""Looks into the data folder of the test, and puts made-up photos there."""

from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from pixies.pictures.photographed import Photographed, PhotographedTable
from pixies.pictures.picture import Picture
from pixies.play.facts import Written
from pixies.service.actions import new_id
from pixies.service.boards import new_single
from pixies.service.placing import Target, place_photo
from pixies.service.reading_process import Read
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import games, seats
from pixies.storage.files import home
from pixies.storage.folder import data_folder
from tests.decks import stored_gallery
from tests.helpers import SAMPLE
from tests.vision.factories import FROM_ABOVE, sighted
from vision.decode.tableaux import decode


@contextmanager
def keeping_score(author="helper.tab", overrule=False):
    with data_folder(home()).change() as db:
        yield Scorekeeper(db, home(), author, overrule)


def read(query, *arguments):
    with data_folder(home()).database.transaction() as db:
        return query(db, *arguments)


def seat(seat_id):
    return read(seats.get, seat_id)


def result(seat_id):
    return seat(seat_id).result


def game(game_id):
    return read(games.get, game_id)


def singles():
    return read(seats.singles)


def lessons(folder=None):
    """The name of each picture in the gallery."""
    return sorted(stored_gallery(folder).gallery.names.values())


def target(seat_id):
    """What a phone that has just looked at a board sends with a tap."""
    return {"board": seat_id, "seen": seat(seat_id).revision}


def written(board, questions=()):
    """Stores a single board, as from a file, and returns its id."""
    seat_id, tableau = new_id(), new_id()
    with keeping_score() as keeper:
        new_single(keeper, seat_id, tableau, [(tableau, Written(board.contents, tuple(board.validated), questions))])
    return seat_id


def made_up_photo(cards, spaces=(), view=FROM_ABOVE):
    sighting = sighted(cards, view, spaces)
    picture = Picture(SAMPLE.read_bytes(), np.array([card.corners_xy for card in sighting.evidence.cards]), np.ones(3))
    return Photographed(new_id(), sighting, *decode([sighting]), picture, [[0.2, 0.2], [0.4, 0.2], [0.4, 0.4]])


def photographed(cards, seat_id=None, spaces=(), teaches=False, view=FROM_ABOVE):
    """Stores made-up evidence as a board's photo, and returns the board's id."""
    with keeping_score(overrule=True) as keeper:
        photo = Read(made_up_photo(cards, spaces, view), None, ())
        return place_photo(photo, teaches, Target(board=seat_id), keeper).go["board"]


def through_the_camera(game_id, *tableaux, turn=None, author="helper.tab", middles=()):
    """Likewise by the one camera button, with the cards of each tableau. Returns where that leads."""
    photos = [*map(made_up_photo, tableaux)]
    for index, (x, y) in enumerate(middles):
        photos[index] = replace(photos[index], outline=[[x - 0.1, y], [x + 0.1, y - 0.1], [x, y + 0.1]])
    table = PhotographedTable(new_id(), b"jpeg", (4, 3), photos, 0) if photos[1:] else None
    with keeping_score(author) as keeper:
        return place_photo(Read(photos[0], table, ()), False, Target(game_id, turn=turn), keeper).go


def photographed_table(game_id, number, tableaux):
    """Likewise for the cards of each tableau at a table, and returns the photo's id."""
    table = PhotographedTable(new_id(), b"jpeg", (4, 3), [*map(made_up_photo, tableaux)], 0)
    with keeping_score() as keeper:
        place_photo(Read(table.tableaux[0], table, ()), False, Target(game=game_id, round_number=number), keeper)
    return table.id
