import csv
import json
import re
from urllib.parse import unquote

import pytest
from msgspec.structs import replace

from pixies.play.game_export import game_to_csv
from pixies.service import scorekeeper
from pixies.storage import games, history
from pixies.storage.upgrades import old_exports
from tests.helpers import FIXTURES, board_bytes
from tests.pixies.page.routes.playing import TEN, finish, place, start, totals
from tests.pixies.stored import game, read


def test_loading_the_export_of_a_game_that_was_edited_since_asks_which_to_keep(visitor):
    game_id = start(visitor, "A", "B")
    finish(visitor, game_id, A=(1, 1, 1), B=(2, 2, 2))
    export = visitor.client.get(f"/files/game/{game_id}.json").content
    visitor.do("type_total", **place(game_id, "A"), total="9")
    asked = visitor.send("photograph", export, name="game.json")
    assert (asked.status_code, asked.json()["mine"], totals(game_id)) == (409, "Use the file", [9, 2])
    assert visitor.upload(export, "game.json", overrule=True) == game_id
    assert (totals(game_id), read(games.all_ids)) == ([1, 2], [game_id])
    assert [career.games for career in read(history.careers, 9)] == [1, 1]


def test_a_loaded_game_leaves_the_one_in_progress_on_the_home_screen(visitor):
    game_id, old = start(visitor, "A", "B"), json.loads((FIXTURES / "release-0.2" / "game.json").read_bytes())
    for created in ("2020-01-01T20:00:00+01:00", "2999-01-01T20:00:00+01:00"):
        visitor.upload(json.dumps({**old, "id": None, "created": created}).encode(), "game.json")
        assert re.search(r'class="panel playing" href="\?game=(\w+)', visitor.screen())[1] == game_id
    assert read(games.all_ids)[1] == game_id


def test_a_later_correction_leaves_the_date_for_bg_stats(visitor, monkeypatch):
    def play_date():
        return re.search(r"playDate%22%3A(.*?)%2C", visitor.screen(f"?game={game_id}"))[1]

    game_id = start(visitor, "A", "B")
    finish(visitor, game_id, A=(1, 1, 1), B=(2, 2, 2))
    before = play_date(), game(game_id).ended
    monkeypatch.setattr(scorekeeper, "now", lambda: "2999-01-01T20:00:00+01:00")
    visitor.do("clear_board", **place(game_id, "A"))
    assert "Not finished" in visitor.screen("?view=all")
    visitor.do("type_total", **place(game_id, "A"), total="9")
    assert (play_date(), game(game_id).ended) == before


def test_the_bg_stats_link_has_each_field_that_the_app_requires(visitor, monkeypatch):
    monkeypatch.setattr(scorekeeper, "now", lambda: "2026-03-02T00:30:00+02:00")
    visitor.client.headers["Pixies-Zone"] = "120"
    finish(visitor, game_id := start(visitor, "A", "B"), A=(1, 1, 1), B=(2, 2, 2))
    play = json.loads(unquote(re.search(r'createPlay.html\?data=([^"]*)', visitor.screen(f"?game={game_id}"))[1]))
    assert (play["playDate"], play["sourceName"], play["sourcePlayId"]) == (
        "2026-03-01 22:30:00",
        "Pixies Scorer",
        game_id,
    )
    assert play["game"].keys() >= {"name", "sourceGameId", "highestWins", "noPoints"}
    said = [
        (player["name"], player["startPlayer"], player["winner"], bool(player["sourcePlayerId"]))
        for player in play["players"]
    ]
    assert said == [("B", False, True, True), ("A", False, False, True)]


def test_no_name_reaches_a_spreadsheet_as_a_formula(visitor):
    stored = game(start(visitor, "\x01 =1+1", "B"))
    assert stored.players == ("=1+1", "B")
    kept_earlier = (" =1+1", "\u200b@A1", "\t-1", "\uff1dA1")
    for name in kept_earlier:
        seats = tuple(replace(seat, player=name) if seat.player == "B" else seat for seat in stored.seats)
        rows = game_to_csv(replace(stored, players=("=1+1", name), seats=seats), str).decode().splitlines()[1:]
        assert [row[1] for row in csv.reader(rows)] == ["'=1+1", "'" + name]


def test_an_export_whose_names_look_alike_still_loads(visitor):
    game_id = start(visitor, "Ann", "Bo", "Cy")
    finish(visitor, game_id, Ann=(1, 1, 1), Bo=(2, 2, 2), Cy=(3, 3, 3))
    export = visitor.client.get(f"/files/game/{game_id}.json").text.replace(game_id, "other")
    loaded = visitor.upload(export.replace("Bo", "An\u200bn").replace("Cy", "\u3164").encode(), "game.json")
    assert (game(loaded).players, totals(loaded)) == (("Ann", "Ann 2", "3"), [1, 2, 3])


def test_half_a_character_is_left_out_wherever_it_comes(visitor):
    game_id = start(visitor, "A\ud83d", "\udc00B")
    assert game(game_id).players == ("A", "B")
    assert visitor.upload(board_bytes(TEN), "cut in an emoji \ud83d")
    export = visitor.client.get(f"/files/game/{game_id}.json").json() | {"id": "\ud800", "dismissed": ["\ud800"]}
    assert game(visitor.upload(json.dumps(export).replace('"A"', r'"C\udfff"').encode(), "a.json")).players[0] == "C"


@pytest.mark.parametrize("name", ["a;=2+2;", "a; +2+2", 'a;"=2+2', "=1;@A1;-2", "a,b;=2+2"])
@pytest.mark.parametrize("delimiter", ",;")
def test_nor_where_it_splits_at_semicolons(visitor, name, delimiter):
    export = visitor.client.get(f"/files/game/{start(visitor, name, 'B')}.csv").content.decode("utf-8-sig")
    cells = [cell for row in csv.reader(export.splitlines(), delimiter=delimiter) for cell in row]
    assert [cell for cell in cells if cell.lstrip('" ').startswith(("=", "+", "-", "@"))] == []
    assert name in [row[1].replace("'", "") for row in csv.reader(export.splitlines())]


@pytest.fixture
def export(visitor):
    """Of a finished game whose first row has a board."""
    game_id = start(visitor, "A", "B")
    finish(visitor, game_id, A=(1, 1, 1), B=(2, 2, 2))
    visitor.upload(board_bytes(TEN), "a.json", **place(game_id, "A"))
    return visitor.client.get(f"/files/game/{game_id}.json").json()


def load(visitor, export, **how):
    return visitor.send("photograph", json.dumps(export).encode(), name="game.json", **how)


@pytest.mark.parametrize("is_here", [True, False])
@pytest.mark.parametrize("edited", ["a round", "its score", "the sum"])
def test_an_edited_total_is_said_not_to_count(visitor, export, edited, is_here):
    assert load(visitor, export).json()["say"] == "That game is already here."
    before, first = totals(export["id"]), export["rounds"][0]
    holder, key = {
        "a round": (first, "total"),
        "its score": (first["score"], "total"),
        "the sum": (export["totals"], "A"),
    }[edited]
    holder[key] += 5
    if not is_here:
        visitor.do("delete_game", game=export["id"])
    assert "Totals come from the boards" in load(visitor, export).json()["say"]
    assert totals(export["id"]) == before


@pytest.mark.parametrize("date", ["created", "ended"])
def test_an_edited_date_asks_which_to_keep(visitor, export, date):
    export[date] = "2025-05-06T20:00:00+02:00"
    assert (load(visitor, export).status_code, load(visitor, export, overrule=True).json()["say"]) == (409, None)
    assert getattr(game(export["id"]), date) == export[date]
    assert load(visitor, export).json()["say"] == "That game is already here."


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"players": [f"P{number}" for number in range(1500)]}, "2 to 6 named players, not 1500"),
        ({"players": ["A" + "\u0301\u0323" * 9000, "B"]}, '"players" holds a text of over 200'),
        ({"rounds": [{"round": 1, "player": "A"}] * 7}, "stands twice"),
        ({"dismissed": [*map(str, range(900))]}, '"dismissed" holds a list of over 200'),
    ],
)
def test_counts_and_lengths_are_checked_before_any_work(visitor, export, monkeypatch, changed, cause):
    monkeypatch.delattr(old_exports, "told_apart")
    assert cause in load(visitor, export | changed).json()["error"]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"questions": [{"space": "1", "kind": "validated", "options": [True, False]}] * 900}, "over 200 entries"),
        ({"unseen": [{"space": "1", "kind": "validated", "options": [True] * 900}]}, "over 200 entries"),
        ({"top": ["x" * 900, None, None]}, "over 200 characters"),
        (dict.fromkeys(range(900), 0), "over 200 keys"),
    ],
)
def test_so_are_those_of_a_board(visitor, export, changed, cause):
    export["rounds"][0]["board"] |= changed
    for file in (export, export["rounds"][0]["board"]):
        assert cause in load(visitor, file).json()["error"]
