"""What a game's screen gains once every round is in: the winner, the records, and what can be shared."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from pixies.play.avatars import color_of, picture_of
from pixies.play.game import Game
from pixies.play.game_export import bg_stats_link
from pixies.play.records import records_broken
from pixies.storage import history
from pixies.views.screens.table_photo import ShownTable, shown_table
from pixies.views.screens.visit import Visit
from pixies.words.headline import headline
from pixies.words.short_names import short_names
from scoring.breakdown import TITLES
from scoring.round_score import ROUNDS
from scoring.text import Text

_NAME_ON_THE_POSTER = 16


def ending(visit: Visit, game: Game) -> dict[str, Any]:
    parts = {player: [Counter(game.parts(player, n)) for n in ROUNDS] for player in game.players}
    used = {part for rounds in parts.values() for points in rounds for part in points if points[part]}
    records = [*records_broken(game, history.bests_before(visit.db, game.id))]
    table = next(filter(None, (shown_table(visit.db, game, number) for number in ROUNDS[::-1])), None)
    return {
        "headline": headline(game.winners, game.provisional),
        "records": records,
        "table": table,
        "poster": _poster(visit, game, records, table),
        "parts": parts,
        "columns": [part for part in (*TITLES, "other") if part in used],
        "bg_stats": bg_stats_link(game),
    }


def _poster(visit: Visit, game: Game, records: list[Text], table: ShownTable | None) -> dict[str, Any]:
    say, short = visit.viewer.say, short_names(game.players, _NAME_ON_THE_POSTER)
    avatars = {
        player: {"color": color_of(avatar), "picture": picture_of(avatar)} for player, avatar in game.avatars.items()
    }
    return {
        "headline": say(headline([short[winner] for winner in game.winners], game.provisional)),
        "note": " · ".join([say.day(game.date, visit.viewer.zone), *[say(Text("provisional"))] * game.provisional]),
        "records": [*map(say, records)],
        "rows": [{**asdict(row), **avatars[row.player], "player": short[row.player]} for row in game.standings],
        "table": table and {"src": visit.viewer.picture(table.address), "view": table.view},
    }
