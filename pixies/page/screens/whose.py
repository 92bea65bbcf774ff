"""A tableau that was photographed for a game, where nothing told whose it is."""

from pixies.page.screens.request import Screen, ScreenRequest
from pixies.page.screens.shown_board import ShownBoard
from pixies.play.game import Game, Seat
from pixies.service.camera import holder_of
from scoring.round_score import ROUNDS


def whose(request: ScreenRequest, seat: Seat, game: Game) -> Screen:
    number = request.number("round") if request.number("round") in ROUNDS else game.current_round or ROUNDS[-1]
    return "whose.html", {
        "shown": ShownBoard(request.db, seat),
        "game": game,
        "number": number,
        "seen_before": seat.result.photo and holder_of(request.db, game, seat.result.photo),
    }
