"""Gathers what each screen shows. The address says which screen that is."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pixies.game_export import game_to_csv, game_to_json
from pixies.page.visit import Visit
from pixies.storage import taught
from pixies.storage.files import StorageError
from scoring.board_file import board_to_dict
from scoring.round_score import ROUNDS
from vision.load import encode_jpeg

_RECENT = 5


@dataclass(frozen=True)
class Screen:
    """The template's `above` and `below` blocks stand either side of the uploader, where there is one."""

    template: str
    values: dict[str, Any]
    upload_label: str | None = None


def screen_for(visit: Visit, address: Mapping[str, str]) -> Screen:
    if "board" in address:
        return _board(visit, address["board"])
    visit.shown = None
    if "game" in address:
        return _game(visit, address["game"])
    if address.get("view") == "new-game":
        return Screen("new_game.html", {})
    if address.get("view") == "giants":
        return Screen("giants.html", {"lessons": [_lesson(giant) for giant in taught.taught_ids()]})
    limit = -1 if address.get("view") == "all" else _RECENT
    games, boards = visit.store.games(limit), visit.store.single_entries(limit)
    values = {"games": games, "boards": boards, "more": limit in (len(games), len(boards))}
    return Screen("home.html", values, "Take or choose a photo")


def _board(visit: Visit, entry_id: str) -> Screen:
    entry = visit.store.entry(entry_id)
    sheet = entry.sheet
    if not visit.shown or visit.shown[0] != entry.id:
        visit.shown = (entry.id, entry.revision)
    values = {
        "entry": entry,
        "sheet": sheet,
        "board": sheet.board,
        "score": sheet.score,
        "seen": (entry.id, entry.revision),
        "crops": visit.store.crops(entry),
        "picking": visit.picking,
        "photo": visit.photo if visit.photo and visit.photo.id == sheet.photo_id else None,
        "board_file": sheet.board and json.dumps(board_to_dict(sheet.board), indent=1).encode(),
    }
    if sheet.board is None:
        return Screen("no_board.html", values, "Take or choose a photo")
    return Screen("board.html", values, "Replace with another photo")


def _game(visit: Visit, game_id: str) -> Screen:
    game = visit.store.game(game_id)
    notices = [(number, notice) for number in ROUNDS for notice in game.table_notices(number)]
    concerned = [game.round(number)[player] for number, notice in notices for player in notice.spaces]
    values = {
        "game": game,
        "notices": notices,
        "crops": {entry.id: visit.store.crops(entry) for entry in concerned},
        "json_file": game_to_json(game),
        "csv_file": game_to_csv(game),
    }
    return Screen("game.html", values)


def _lesson(giant: str) -> dict[str, Any]:
    try:
        return {"id": giant, "jpeg": encode_jpeg(taught.load_lesson(giant)[..., :3]), "problem": None}
    except StorageError as error:
        return {"id": giant, "jpeg": None, "problem": str(error)}
