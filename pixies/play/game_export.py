"""Writes a game as JSON, as CSV, or as a link that logs it in BG Stats."""

import csv
import hashlib
import io
import json
from collections.abc import Callable
from datetime import UTC, datetime
from urllib.parse import quote

from pixies.play.board_files import with_questions
from pixies.play.game import Game
from scoring.round_score import ROUNDS
from scoring.text import Text
from scoring.typed_names import as_seen

FORMAT = 1
_BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="
_BGG_ID = 411875


def game_to_json(game: Game) -> bytes:
    rounds = [
        {
            "round": seat.round_number,
            "player": seat.player,
            "total": seat.result.total,
            "provisional": seat.result.provisional or bool(game.proposed_seats(number)),
            "score": (score := seat.result.score) and score.to_dict(),
            "board": score and with_questions(seat.result),
            **({"subtotals": counted.parts} if (counted := seat.result.counted) and counted.parts else {}),
        }
        for number in ROUNDS
        for seat in game.round(number).values()
    ]
    value = {
        "format": FORMAT,
        "id": game.id,
        "created": game.created,
        "ended": game.ended,
        "players": game.players,
        "flower_power": game.flower_power,
        "little_giants": game.little_giants,
        "rounds": rounds,
        "totals": {standing.player: standing.total for standing in game.standings},
        "winners": game.winners,
        "provisional": game.provisional,
        "dismissed": game.dismissed,
    }
    return json.dumps(value, indent=1, ensure_ascii=False).encode()


def game_to_csv(game: Game, say: Callable[[Text], str]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    rounds = (Text("round {number}", number=number) for number in ROUNDS)
    header = [Text("place"), Text("player"), *rounds, Text("total"), *[Text("status")] * game.provisional]
    writer.writerow(map(say, header))
    status = [say(Text("provisional"))] * game.provisional
    for standing in game.standings:
        writer.writerow([standing.place, _without_formulas(standing.player), *standing.rounds, standing.total, *status])
    return text.getvalue().encode("utf-8-sig")  # the mark makes Excel read accents


def _without_formulas(name: str) -> str:
    """An apostrophe marks a cell as text. In many countries a spreadsheet begins a new cell at each semicolon."""

    def as_text(cell: str) -> str:
        return "'" * as_seen(cell).lstrip('" ').startswith(("=", "+", "-", "@")) + cell

    return ";".join(map(as_text, name.split(";")))


def bg_stats_link(game: Game) -> str:
    """The format is that of bgstatsapp.com/support/push-plays-to-bg-stats-from-other-apps-or-websites."""
    play = {
        "sourceName": "Pixies Scorer",
        "sourcePlayId": game.id,
        "playDate": datetime.fromisoformat(game.date).astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S"),
        "game": {"name": "Pixies", "sourceGameId": "pixies", "bggId": _BGG_ID, "highestWins": True, "noPoints": False},
        "players": [
            {
                "name": standing.player,
                "sourcePlayerId": hashlib.sha256(standing.player.casefold().encode()).hexdigest()[:16],
                "startPlayer": False,  # nobody tells the scorer
                "score": standing.total,
                "rank": standing.place,
                "winner": standing.place == 1,
            }
            for standing in game.standings
        ],
    }
    return _BG_STATS + quote(json.dumps(play, separators=(",", ":")), safe="")
