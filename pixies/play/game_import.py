"""Reads a game's JSON export back."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from pixies.play.game import Entry, Game
from pixies.play.game_export import FORMAT
from pixies.play.sheet import Sheet
from pixies.play.typed import typed_sheet
from scoring.board_file import board_from_dict
from scoring.checks import Notice, check_tableau
from scoring.errors import GameError, PixiesError
from scoring.game import check_players, tidy_name
from scoring.round_score import ROUNDS
from scoring.text import Text

UNCHECKED = Notice("unchecked", Text("This board was still provisional when its game was exported; check it."))
_YEARS = range(2000, 3000)


def is_game(value: object) -> bool:
    return isinstance(value, dict) and "rounds" in value and "grid" not in value


def game_from_dict(value: dict[str, Any]) -> Game:
    """Its entries have no ids yet. Raises `GameError` or `BoardError`."""
    try:
        if value["format"] > FORMAT:
            raise GameError(Text("This game was exported by a newer version; update Pixies Scorer."))
        players = check_players(_typed(value["players"], list))
        if any("\N{REPLACEMENT CHARACTER}" in player for player in players):
            raise GameError(Text("The names in this file are garbled; save it as UTF-8, or export it again."))
        rules = Sheet(None, None, 1, _typed(value["flower_power"], bool), _typed(value["little_giants"], bool))
        given = {(row["round"], tidy_name(row["player"])): row for row in value["rounds"]}
        if len(given) < len(value["rounds"]) or given.keys() - {(n, player) for n in ROUNDS for player in players}:
            raise GameError(Text("A round in this file stands twice, or belongs to none of its players."))
        dismissed = tuple(_typed(key, str) for key in value.get("dismissed", ()))
        created, ended = _date(value["created"]), value.get("ended") and _date(value["ended"])
        entries = tuple(
            Entry("", created, None, player, 0, _sheet(given.get((n, player), {}), replace(rules, round_number=n)))
            for n in ROUNDS
            for player in players
        )
        flower_power, game_id = bool(rules.flower_power), str(value.get("id", ""))
        return Game(game_id, created, players, flower_power, rules.little_giants, entries, (), dismissed, ended)
    except PixiesError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise GameError(Text("This game file is incomplete or damaged; export the game again.")) from error


def _typed(value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _date(text: str) -> str:
    date = datetime.fromisoformat(text)
    if date.year not in _YEARS:
        raise ValueError(text)
    return date.isoformat(timespec="seconds")


def _sheet(row: dict[str, Any], rules: Sheet) -> Sheet:
    if row.get("board"):
        board = board_from_dict(row["board"])
        sheet = rules.restarted(board)
        if not row.get("provisional"):  # whatever it was warned of had been dismissed
            return replace(sheet, dismissed=tuple(notice.code for notice in check_tableau(board)))
        return replace(sheet, warnings=(UNCHECKED,))
    if row.get("total") is None:
        return rules
    return typed_sheet(rules, str(row["total"]), {part: str(n) for part, n in row.get("subtotals", {}).items()})
