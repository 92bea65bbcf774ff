"""A phone's home screen. Each page extends its template with what only that page has."""

from pixies.service.actions import new_id
from pixies.storage import examples, history, seats
from pixies.views.screens.drop_zone import what_waits
from pixies.views.screens.visit import Screen, Visit

_RECENT = 3


def home(visit: Visit, template: str) -> Screen:
    waiting = what_waits(visit)
    playing = waiting["playing"]
    recent = [game for game in history.summaries(visit.db, _RECENT + 1) if not playing or game.id != playing.id]
    return template, {
        **waiting,
        "games": recent[:_RECENT],
        "singles": seats.singles(visit.db, _RECENT + 1),
        "shown_singles": _RECENT,
        "new_id": new_id(),
        "show": visit.address.get("show"),
        "has_examples": "show" in visit.address and examples.names(visit.home),
    }
