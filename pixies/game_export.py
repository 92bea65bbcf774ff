"""A game as JSON or CSV."""

import csv
import io
import json

from pixies.records import Game
from scoring.board_file import board_to_dict

FORMAT = 1


def game_to_json(game: Game) -> bytes:
    rounds = [
        {
            "round": entry.sheet.round_number,
            "player": entry.player,
            "total": entry.sheet.total,
            "provisional": bool(entry.sheet.questions),
            "score": (score := entry.sheet.score) and score.to_dict(),
            "board": entry.sheet.board and board_to_dict(entry.sheet.board),
        }
        for entry in game.entries
    ]
    value = {
        "format": FORMAT,
        "created": game.created,
        "players": game.players,
        "flower_power": game.flower_power,
        "little_giants": game.little_giants,
        "rounds": rounds,
        "totals": {standing.player: standing.total for standing in game.standings},
        "winners": game.winners,
    }
    return json.dumps(value, indent=1, ensure_ascii=False).encode()


def game_to_csv(game: Game) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["place", "player", "round 1", "round 2", "round 3", "total"])
    for standing in game.standings:
        # A spreadsheet would run such a name as a formula; the apostrophe marks it as text.
        name = "'" + standing.player if standing.player.startswith(("=", "+", "-", "@")) else standing.player
        writer.writerow([standing.place, name, *standing.rounds, standing.total])
    return text.getvalue().encode("utf-8-sig")  # the mark makes Excel read accents
