"""The form that starts a game, with a photo of its first round or without."""

from typing import Any

from pixies.play.game import expansions_shown
from pixies.storage import avatars, games, history
from pixies.storage.tables import TablePhoto
from pixies.views.screens.table_photo import Mark, ShownTable
from pixies.views.screens.visit import Screen, Visit
from pixies.words.translator import LANGUAGES, Translator
from scoring.game import MAX_PLAYERS
from scoring.round_score import score
from scoring.text import Text
from vision.decoded import Tableau

_KNOWN_PLAYERS = 12


def new_game(visit: Visit) -> Screen:
    last = games.latest(visit.db, loaded_too=True)
    expansions = {name: bool(last and getattr(last, name)) for name in ("flower_power", "little_giants")}
    return _form(visit, table=None, playing=None, board=visit.address.get("with"), **expansions)


def new_game_with(visit: Visit, table: TablePhoto, read: list[Tableau]) -> Screen:
    expansions = expansions_shown([tableau.board for tableau in read])
    marks = [
        Mark(
            outline,
            score(tableau.board, 1, expansions["flower_power"]).total,
            bool(tableau.questions or tableau.unseen),
        )
        for tableau, outline in zip(read, table.outlines, strict=True)
    ]
    # The photos of several rounds may have come together, before the first of them began a game.
    playing = games.in_progress(visit.db)
    playing = (
        playing if playing and len(playing.players) == len(read) and not (table.game_id or table.seat_id) else None
    )
    return _form(visit, table=ShownTable(table, marks), playing=playing, board=None, **expansions)


def _form(visit: Visit, **values: Any) -> Screen:
    unnamed = [Text("Player {number}", number=number + 1) for number in range(MAX_PLAYERS)]
    no_names = {Translator(language)(name) for language in LANGUAGES for name in unnamed}
    named = [
        career.name
        for career in history.careers(visit.db, _KNOWN_PLAYERS + len(no_names))
        if career.name not in no_names
    ]
    return "new_game.html", {**values, "known": avatars.of(visit.db, named[:_KNOWN_PLAYERS])}
