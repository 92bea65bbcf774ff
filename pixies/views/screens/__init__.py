"""Gathers what each screen shows. The address alone says which screen that is."""

from pixies.views.screens import board, game, lists, seating
from pixies.views.screens.drop_zone import drop_zone
from pixies.views.screens.my_deck import my_deck
from pixies.views.screens.new_game import new_game
from pixies.views.screens.round import one_round
from pixies.views.screens.visit import Screen, Visit
from scoring.round_score import ROUNDS

_VIEWS = {
    "new-game": new_game,
    "deck": my_deck,
    "drop": drop_zone,
    "all": lists.all_games,
    "boards": lists.single_boards,
    "examples": lists.saved_examples,
}


def screen_for(visit: Visit) -> Screen | None:
    """Gives None if the address names no screen that both pages have."""
    if "board" in visit.address:
        return board.board(visit)
    if "table" in visit.address:
        return seating.seating(visit)
    if "game" in visit.address:
        return one_round(visit) if visit.number("round") in ROUNDS else game.game(visit)
    gather = _VIEWS.get(visit.address.get("view", ""))
    return gather(visit) if gather else None
