"""A tableau that was photographed for a game, where nothing told whose it is."""

from pixies.play.game import Game, Seat
from pixies.service.holders import board_in, holder_of
from pixies.views.screens.shown_board import ShownBoard
from pixies.views.screens.visit import Screen, Visit
from scoring.round_score import ROUNDS


def whose(visit: Visit, seat: Seat, game: Game) -> Screen:
    number = visit.number("round") if visit.number("round") in ROUNDS else game.current_round or ROUNDS[-1]
    return "whose.html", {
        "shown": ShownBoard(visit.db, seat),
        "game": game,
        "number": number,
        "seen_before": seat.result.photo and holder_of(visit.db, board_in(visit.db, seat.result.photo), game.seats),
    }
