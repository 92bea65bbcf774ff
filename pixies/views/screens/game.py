"""A game's standings."""

from typing import Any

from pixies.play.asks import asks_of_round
from pixies.play.steps import Reach
from pixies.service.tables import waiting_table
from pixies.service.unplaced import waiting_singles
from pixies.storage import games
from pixies.views.screens.camera import camera_for
from pixies.views.screens.ending import ending
from pixies.views.screens.my_deck import offers_deck
from pixies.views.screens.visit import Screen, Visit
from scoring.round_score import ROUNDS


def game(visit: Visit) -> Screen:
    stored = games.get(visit.db, visit.address["game"])
    under_way = stored.current_round and len(stored.unscored(stored.current_round)) < len(stored.players)
    in_seats = sorted(stored.standings, key=lambda standing: stored.players.index(standing.player))
    asks = {number: asks_of_round(stored, number) for number in ROUNDS}
    values: dict[str, Any] = {
        "game": stored,
        "show": visit.address.get("show"),
        "offers_deck": offers_deck(visit, stored),
        "camera": camera_for(visit, stored),
        "undoing": visit.undoing(Reach(game=stored)),
        "rows": in_seats if under_way else stored.standings,
        "questions": len({ask.id for in_a_round in asks.values() for ask in in_a_round}),
        "first_asked": next((number for number in ROUNDS if asks[number]), None),
        "waiting_table": waiting_table(visit.db, visit.journal, stored),
        "waiting_singles": waiting_singles(visit.db, visit.journal, stored),
    }
    return "game.html", values | ({} if stored.current_round else ending(visit, stored))
