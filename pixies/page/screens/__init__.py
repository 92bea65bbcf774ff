"""Gathers what each screen shows. The address alone says which screen that is."""

from pixies.page.screens import board, game, home, seating
from pixies.page.screens.request import Screen, ScreenRequest
from pixies.page.screens.round import one_round
from scoring.round_score import ROUNDS


def screen_for(request: ScreenRequest) -> Screen:
    if "board" in request.address:
        return board.board(request)
    if "table" in request.address:
        return seating.seating(request)
    if "game" in request.address:
        return one_round(request) if request.number("round") in ROUNDS else game.game(request)
    return home.VIEWS.get(request.address.get("view", ""), home.home)(request)
