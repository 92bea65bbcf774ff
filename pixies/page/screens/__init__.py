"""Gathers what each screen shows. The address alone says which screen that is."""

from pixies.page.screens import board, game, home, table
from pixies.page.screens.view import Screen, View


def screen_for(view: View) -> Screen:
    if "board" in view.address:
        return board.board(view)
    if "table" in view.address:
        return table.seating(view)
    if "game" in view.address:
        return game.game(view)
    screens = {"new-game": home.new_game, "giants": home.giants, "all": home.history, "boards": home.single_boards}
    return {**screens, "invite": home.invite, "group": home.group}.get(view.address.get("view", ""), home.home)(view)
