import csv
import json
import re
from urllib.parse import unquote

import pytest

from tests.helpers import board, board_bytes
from tests.pixies.page.routes.playing import ELEVEN, TEN, finish, move, place, start, tap
from tests.pixies.stored import game, photographed, result, singles, target, written
from tests.vision.factories import SINGLE, dropped, seen_board


def test_a_winner_is_provisional_while_a_check_is_open_in_the_exports_too(visitor):
    game_id = start(visitor, "A", "B")
    finish(visitor, game_id, A=(50, 50), B=(1, 1))
    visitor.upload(board_bytes(TEN), "a.json", **place(game_id, "A"))
    visitor.upload(board_bytes(ELEVEN), "b.json", **place(game_id, "B"))
    screen = visitor.screen(f"?game={game_id}")
    assert all(words in screen for words in ("A leads", "1 question left"))
    assert visitor.client.get(f"/files/game/{game_id}.json").json()["provisional"]
    assert "provisional" in visitor.client.get(f"/files/game/{game_id}.csv").text
    assert "Average" not in visitor.screen("?view=all")

    for player, warning, space in (("A", "a card fewer than B", "9"), ("B", "a stack too many", "5")):
        screen = visitor.screen(f"?board={place(game_id, player)['board']}")
        assert (warning in screen, "total provisional" in screen) == (True, True)
        visitor.do("tick", **place(game_id, player), space=space, checked=player == "A")
        assert "A wins" in visitor.screen(f"?game={game_id}")
        visitor.do("undo", board=place(game_id, player)["board"])
    tap(visitor, f"?game={game_id}&round=1", "It was a misplay")
    assert not visitor.client.get(f"/files/game/{game_id}.json").json()["provisional"]
    assert "Average" in visitor.screen("?view=all")


def test_the_same_card_twice_and_a_wrong_expansion_have_their_remedies(visitor):
    game_id = start(visitor, "A", "B")
    visitor.upload(board_bytes(TEN), "a.json", **place(game_id, "A"))
    visitor.upload(board_bytes(board("red-5*", "blue-red-7", facedown="1234689")), "b.json", **place(game_id, "B"))
    assert "show the same card (red 5)" in visitor.screen(f"?game={game_id}&round=1")
    tap(visitor, f"?game={game_id}&round=1", "Space 5: red 5, ")
    assert game(game_id).provisional
    tap(visitor, f"?game={game_id}&round=1", "Turn Flower Power on")
    assert (game(game_id).flower_power, game(game_id).provisional) == (True, False)


def test_the_last_board_settles_an_earlier_doubt_and_says_so_but_never_overrules_a_player(visitor):
    mine = board("red-1-s3*", "red-4", "red-5*", "red-8*", facedown="23679")
    theirs = board("blue-1-s6*", "blue-4*", "blue-5*", facedown="236789")
    third = board("green-1-s5*", "green-2-s3*", "green-6-x1*", facedown="345789")
    game_id = start(visitor, "A", "B", "C")
    stacks = {"1": dropped(), "8": dropped(), "5": dropped(-1.8)}
    first = photographed(seen_board(mine, beneath=stacks), place(game_id, "A")["board"])
    assert (result(first).board.validated, result(first).provisional) == ({"1", "8"}, True)
    photographed(seen_board(theirs), place(game_id, "B")["board"])
    photographed(seen_board(third), place(game_id, "C")["board"])
    assert result(first).board == mine
    assert "cards settled space 5: red 5, validated." in visitor.screen(f"?board={first}")
    visitor.do("confirm_stacks", **target(first), validated={"1": True, "4": False, "5": False, "8": True})
    assert result(first).board.validated == {"1", "8"}
    assert "a card fewer than B" in visitor.screen(f"?game={game_id}&round=1")


def test_squared_stacks_are_one_question(visitor):
    board_id = photographed(seen_board(TEN, beneath={"1": SINGLE}))
    assert visitor.screen(f"?board={board_id}").count("squarely under another") == 1
    visitor.do("tick", **target(board_id), space="1", checked=True)
    assert result(board_id).asks_about_stacks
    visitor.do("confirm_stacks", **target(board_id), validated={"1": True, "5": False, "9": False})
    assert (result(board_id).board, result(board_id).asks_about_stacks) == (TEN, False)


def test_an_emptied_board_is_no_round_of_nought(visitor):
    game_id = start(visitor, "A", "B")
    finish(visitor, game_id, A=(1, 1, 1), B=(5, 5))
    for content in ("empty", "red-5", "empty"):
        visitor.do("set_card", **place(game_id, "B"), space="5", content=content)
    assert (game(game_id).current_round, game(game_id).winners) == (1, [])


def test_players_stay_in_seat_order_until_the_round_ends(visitor):
    def order():
        return re.findall(r'aria-label="(\w), round 1"', visitor.screen(f"?game={game_id}"))

    game_id = start(visitor, "A", "B", "C")
    for player, total, expected in (("C", 9, "ABC"), ("B", 5, "ABC"), ("A", 1, "CBA")):
        visitor.do("type_total", **place(game_id, player), total=str(total))
        assert order() == list(expected)


def test_boards_are_moved_swapped_cleared_and_brought_in(visitor):
    def totals():
        return {row.player: row.rounds for row in game(game_id).standings}

    game_id = start(visitor, "A", "B")
    move(visitor, target(written(board("red-4", "red-5"))), place(game_id, "A"))
    visitor.do("type_total", **place(game_id, "B"), subtotals={"validated": "20", "crosses": "3"})
    assert (totals(), singles()) == ({"A": (4, None, None), "B": (17, None, None)}, [])
    move(visitor, place(game_id, "A"), place(game_id, "A", 3))
    move(visitor, place(game_id, "A", 3), place(game_id, "B"))
    assert totals() == {"A": (None, None, 17), "B": (4, None, None)}
    visitor.do("undo", board=place(game_id, "B")["board"])
    visitor.do("clear_board", **place(game_id, "B"))
    assert totals() == {"A": (None, None, 8), "B": (None, None, None)}


def test_players_are_renamed_added_and_removed(visitor):
    game_id = start(visitor, "A", "B")
    finish(visitor, game_id, A=(1, 1, 1), B=(2, 2, 2))
    assert "same name" in visitor.send("rename_players", game=game_id, names={"A": "b"}).json()["error"]
    visitor.do("rename_players", game=game_id, names={"A": "B", "B": "A"}, added=" C ")
    assert [(row.player, row.total) for row in game(game_id).standings] == [("A", 6), ("B", 3), ("C", 0)]
    assert game(game_id).winners == []
    visitor.do("delete_player", game=game_id, name="C")
    assert game(game_id).winners == ["A"]
    assert visitor.send("delete_player", game=game_id, name="B").status_code == 400


def test_exports_history_and_loading_a_game_again(visitor):
    game_id = start(visitor, "=1+1", "Zoë & <b>", little_giants=True)
    finish(visitor, game_id, **{"=1+1": (10, 20, -5), "Zoë & <b>": (1, 2, 30)})
    rows = list(csv.reader(visitor.client.get(f"/files/game/{game_id}.csv").content.decode("utf-8-sig").splitlines()))
    assert rows[1:] == [["1", "Zoë & <b>", "30", "2", "1", "33"], ["2", "'=1+1", "-5", "20", "10", "25"]]
    link = re.search(r'"https://app.bgstatsapp.com/createPlay.html\?data=([^"]*)"', visitor.screen(f"?game={game_id}"))
    play = json.loads(unquote(link[1]))
    assert (play["sourcePlayId"], play["game"]["bggId"]) == (game_id, 411875)
    assert [(p["name"], p["score"], p["winner"]) for p in play["players"]] == [
        ("Zoë & <b>", 33, True),
        ("=1+1", 25, False),
    ]
    figures = re.sub(r"<[^>]*>", " ", visitor.screen("?view=all")).split()
    assert "&lt;b&gt; 1 1 33.0 30 =1+1 1 0 25.0 20" in " ".join(figures)
    assert 'name="little_giants" checked' in visitor.screen("?view=new-game")

    export = visitor.client.get(f"/files/game/{game_id}.json").content
    assert "already here" in visitor.send("photograph", export, name="game.json").json()["say"]
    visitor.do("delete_game", game=game_id)
    assert visitor.upload(export.decode().encode("utf-16"), "game.txt") == game_id
    assert visitor.client.get(f"/files/game/{game_id}.json").content == export
    for spoilt, cause in (
        (export.replace(b'"format": 1', b'"format": 2', 1), "newer"),
        (export[:-40], "not valid JSON"),
    ):
        assert cause in visitor.send("photograph", spoilt, name="game.json").json()["error"]


@pytest.mark.parametrize(
    "query",
    [
        "&round=1&skip=99&pick=5&of=x",
        "&round=9",
        "&round=²",
        "&show=x",
        "&show=players",
        "&table=x",
        "&board=",
        "&page=-1",
    ],
)
def test_any_address_gives_a_screen(visitor, query):
    assert "<h1" in visitor.screen(f"?game={start(visitor, 'A', 'B')}{query}")
    assert "<h1" in visitor.screen(f"?view=all{query}")
