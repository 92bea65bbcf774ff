"""The form that starts a game, with a photo of its first round or without."""

from typing import Any

from pixies.page.screens.request import Screen, ScreenRequest
from pixies.page.screens.table_photo import Mark, ShownTable
from pixies.play.game import expansions_shown
from pixies.storage import games, history, looks
from pixies.storage.tables import TablePhoto
from pixies.words.translator import LANGUAGES, Translator
from scoring.game import MAX_PLAYERS
from scoring.round_score import score
from scoring.text import Text
from vision.decoded import Tableau

_KNOWN_PLAYERS = 12


def new_game(request: ScreenRequest) -> Screen:
    last = games.latest(request.db, loaded_too=True)
    expansions = {name: bool(last and getattr(last, name)) for name in ("flower_power", "little_giants")}
    return _form(request, table=None, board=request.address.get("with"), **expansions)


def new_game_with(request: ScreenRequest, table: TablePhoto, read: list[Tableau]) -> Screen:
    expansions = expansions_shown([own.board for own in read])
    marks = [
        Mark(outline, score(own.board, 1, expansions["flower_power"]).total, bool(own.questions or own.unseen))
        for own, outline in zip(read, table.outlines, strict=True)
    ]
    return _form(request, table=ShownTable(table, marks), board=None, **expansions)


def _form(request: ScreenRequest, **values: Any) -> Screen:
    unnamed = [Text("Player {number}", number=number + 1) for number in range(MAX_PLAYERS)]
    no_names = {Translator(language)(name) for language in LANGUAGES for name in unnamed}
    named = [
        own.name for own in history.careers(request.db, _KNOWN_PLAYERS + len(no_names)) if own.name not in no_names
    ]
    return "new_game.html", {**values, "known": looks.of(request.db, named[:_KNOWN_PLAYERS])}
