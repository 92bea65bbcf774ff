"""Gathers what each screen shows. The address alone says which screen that is."""

from pixies.page.screens import board, game, home, table
from pixies.page.screens.request import Screen, ScreenRequest


def screen_for(request: ScreenRequest) -> Screen:
    if "board" in request.address:
        return board.board(request)
    if "table" in request.address:
        return table.seating(request)
    if "game" in request.address:
        return game.game(request)
    return home.VIEWS.get(request.address.get("view", ""), home.home)(request)
