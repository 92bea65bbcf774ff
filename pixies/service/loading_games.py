"""Stores a game from its JSON export."""

import re

from msgspec.structs import replace

from pixies.play.conflicts import ConflictError
from pixies.play.game import Game
from pixies.play.game_export import game_to_json
from pixies.service.actions import Reply, new_id
from pixies.service.games import begin, delete_game
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import deleted, entries, games
from pixies.storage.game_import import GameFile, game_from_dict
from pixies.storage.upgrades.old_checks import todays_keys
from scoring.board_file import parse_json
from scoring.round_score import ROUNDS
from scoring.text import Text

_OTHER_TOTALS = Text(
    "Totals come from the boards, so the file's other totals were not used. To change one, mend its board."
)


def store_game(file: GameFile, keeper: Scorekeeper) -> Reply:
    game = file.game
    deleted.for_good(keeper.db, [game.id])
    if here := games.find(keeper.db, game.id):
        stored = _as_a_file(here)
        if stored.scores == file.scores and file.has_the_dates_of(stored):
            said = Text("That game is already here.") if file.has_the_totals_of(stored) else _OTHER_TOTALS
            return Reply({"game": game.id}, said)
        if not keeper.overrule:
            message = Text(
                "This game is here already, with other scores, players or dates. "
                "The file would replace it and its photos."
            )
            raise ConflictError(message, Text("Keep the one here"), Text("Use the file"))
        delete_game(keeper, game.id)
        deleted.for_good(keeper.db, [game.id])
    elif not re.fullmatch("[0-9a-f]{12}", game.id) or entries.about(keeper.db, game.id):
        game = replace(game, id=new_id())
    is_complete = all(file.tableaux.get((number, player)) for number in ROUNDS for player in game.players)
    ended = game.ended or (game.created if is_complete else None)
    begun = begin(keeper, replace(game, dismissed=(), ended=ended), file.tableaux)
    if game.dismissed:
        keeper.record([(game.id, begun.dismissing(key)) for key in todays_keys(begun, game.dismissed)])
    return Reply({"game": game.id}, None if file.has_the_totals_of(_as_a_file(begun)) else _OTHER_TOTALS)


def _as_a_file(game: Game) -> GameFile:
    return game_from_dict(parse_json(game_to_json(game)))
