import json
import re

from pixies.service import scorekeeper
from pixies.storage import games, history
from tests.helpers import FIXTURES
from tests.pixies.page.routes.playing import finish, place, start, totals
from tests.pixies.stored import game, read


def test_loading_the_export_of_a_game_that_was_edited_since_asks_which_to_keep(visitor):
    game_id = start(visitor, "A", "B")
    finish(visitor, game_id, A=(1, 1, 1), B=(2, 2, 2))
    export = visitor.client.get(f"/files/game/{game_id}.json").content
    visitor.do("type_total", **place(game_id, "A"), total="9")
    asked = visitor.send("receive", export, name="game.json")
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
