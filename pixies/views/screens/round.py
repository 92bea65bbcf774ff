"""One round: every board with its total, what is marked on each, and one button that confirms all that."""

from dataclasses import dataclass
from typing import Any

from pixies.play.asks import Ask, Look, WhichCard, asks_of_round
from pixies.play.steps import Reach
from pixies.play.warnings import LEFT_OVER, MANY_LEFT_OVER
from pixies.service.tables import waiting_table
from pixies.storage import games
from pixies.views.screens.asking import asking
from pixies.views.screens.camera import camera_for
from pixies.views.screens.seating import as_seated
from pixies.views.screens.shown_board import ShownBoard
from pixies.views.screens.table_photo import place_on_the_table, shown_table
from pixies.views.screens.visit import Screen, Visit
from scoring.round_score import ROUNDS
from scoring.spaces import SPACES


@dataclass(frozen=True)
class MarkedBoard:
    """A board with the `asks` that a glance at it can settle."""

    shown: ShownBoard
    asks: list[Ask]

    @property
    def look(self) -> Look | None:
        return next((ask for ask in self.asks if isinstance(ask, Look)), None)

    @property
    def cards(self) -> dict[str, str]:
        spaces = (ask.question.space for ask in self.asks if isinstance(ask, WhichCard))
        return {space: self.shown.board[space] for space in spaces}

    @property
    def glance(self) -> dict[str, Any] | None:
        """What the round's button confirms of this board, besides its ticks. A misplay needs its own button."""
        if self.look and self.look.check:
            return None
        looked = {"codes": self.look.codes, "no_giants": self.shown.result.unseen_giants} if self.look else {}
        return {**self.shown.target, "cards": self.cards, **looked}


def one_round(visit: Visit) -> Screen:
    game, number = games.get(visit.db, visit.address["game"]), visit.number("round")
    boards = {seat.id: ShownBoard(visit.db, seat) for seat in game.round(number).values()}
    table, seated, asks = shown_table(visit.db, game, number), game.table_of(number), asks_of_round(game, number)
    glances = {
        key: [ask for ask in asks if ask.is_a_glance and ask.seats[:1] == [shown.seat]] for key, shown in boards.items()
    }
    marked = [MarkedBoard(boards[key], to_glance_at) for key, to_glance_at in glances.items() if to_glance_at]
    seating = game.proposed_seats(number)
    asks_about_seats = bool(seating and table)
    # A question names its player, so it waits until the names are confirmed.
    asked = None if asks_about_seats else asking(visit, [ask for ask in asks if not ask.is_a_glance])
    return "round.html", {
        "game": game,
        "number": number,
        "boards": boards,
        "marked": marked,
        "unmarked": [boards[key] for key, to_glance_at in glances.items() if not to_glance_at],
        "is_settled": not asks,
        "seating": seating,
        "asks_about_seats": asks_about_seats,
        "asking": asked,
        # The game's last answer leads to its result, as its last confirmation does.
        "ends_the_game": not game.current_round and sum(len(asks_of_round(game, other)) for other in ROUNDS) == 1,
        "pointed_at": table and asked and place_on_the_table(visit.db, table.photo, asked.ask),
        "camera": camera_for(visit, game),
        "table": table,
        "seats": as_seated(seated, game) if seated else "",
        "missed": table and table.photo.left_over >= MANY_LEFT_OVER and game.unscored(number) and LEFT_OVER,
        "waiting_table": waiting_table(visit.db, visit.journal, game),
        "undoing": visit.undoing(Reach(game=game, round_number=number)),
        "can_redo": visit.can_redo(Reach(game=game, round_number=number)),
        "show": visit.address.get("show"),
        "picking": visit.address.get("pick") if visit.address.get("pick") in SPACES else None,
        "own_faces": visit.own_faces(),
        "picking_for": boards.get(visit.address.get("of", "")),
    }
