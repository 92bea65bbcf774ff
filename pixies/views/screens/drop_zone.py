"""The workbench's place for photos. It shares the game in progress and the notices with the phone's home screen."""

from typing import Any

from pixies.service.undo_words import what_was_deleted
from pixies.storage import deleted, games, tables
from pixies.views.screens.camera import camera_for
from pixies.views.screens.visit import Screen, Visit


def drop_zone(visit: Visit) -> Screen:
    return "drop_zone.html", what_waits(visit)


def what_waits(visit: Visit) -> dict[str, Any]:
    db, playing = visit.db, games.in_progress(visit.db)
    return {
        "playing": playing,
        "camera": camera_for(visit, playing),
        "waiting_tables": tables.without_players(db)[::-1],
        "deleted": {subject: what_was_deleted(games.players_of(db, subject)) for subject in deleted.lately(db)},
    }
