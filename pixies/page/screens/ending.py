"""What a game's screen gains once every round is in: the winner, the records, and what can be shared."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from pixies.page.screens.request import ScreenRequest
from pixies.page.screens.table_photo import ShownTable, shown_table
from pixies.play.game import Game
from pixies.play.game_export import bg_stats_link
from pixies.play.looks import color_of, picture_of
from pixies.play.records import records_broken
from pixies.storage import history
from pixies.words.breakdown import TITLES
from pixies.words.short_names import short_names
from scoring.round_score import ROUNDS
from scoring.text import Plural, Text, listed

_NAME_ON_THE_POSTER = 16


def ending(request: ScreenRequest, game: Game) -> dict[str, Any]:
    parts = {player: [Counter(game.parts(player, n)) for n in ROUNDS] for player in game.players}
    used = {part for rounds in parts.values() for own in rounds for part in own if own[part]}
    records = [*records_broken(game, history.bests_before(request.db, game.id))]
    table = next(filter(None, (shown_table(request.db, game, number) for number in ROUNDS[::-1])), None)
    return {
        "headline": _headline(game, game.winners),
        "records": records,
        "table": table,
        "poster": _poster(request, game, records, table),
        "parts": parts,
        "columns": [part for part in (*TITLES, "other") if part in used],
        "bg_stats": bg_stats_link(game),
    }


def _headline(game: Game, winners: list[str]) -> Text:
    if game.provisional:
        return Plural("{players} leads", "{players} lead", n=len(winners), players=listed(winners))
    return Plural("{players} wins", "{players} share the win", n=len(winners), players=listed(winners))


def _poster(request: ScreenRequest, game: Game, records: list[Text], table: ShownTable | None) -> dict[str, Any]:
    say, short = request.visitor.say, short_names(game.players, _NAME_ON_THE_POSTER)
    looks = {player: {"color": color_of(look), "picture": picture_of(look)} for player, look in game.looks.items()}
    return {
        "headline": say(_headline(game, [short[winner] for winner in game.winners])),
        "note": " · ".join([say.day(game.date, request.visitor.zone), *[say(Text("provisional"))] * game.provisional]),
        "records": [*map(say, records)],
        "rows": [{**asdict(row), **looks[row.player], "player": short[row.player]} for row in game.standings],
        "table": table and {"src": table.address, "view": table.view},
    }
