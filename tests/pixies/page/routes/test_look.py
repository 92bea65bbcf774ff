"""One look settles a tableau."""

import json

from pixies import board_to_dict
from pixies.play.asks import asks_of_round
from tests.helpers import board
from tests.pixies.page.routes.playing import button, look, place, start, tap, words
from tests.pixies.stored import game, photographed, result, target
from tests.vision.decode.test_unseen import AS_MANY, MINE, TOP_CUT_OFF
from tests.vision.factories import SINGLE, seen_board

GIANT = "giant-column-blue-validated"
RIGHT = "The board is right"
KNOWN = MINE.place("3", "green-red-3")


def cut_off(seat_id=None, cards=KNOWN):
    return photographed(seen_board(cards, TOP_CUT_OFF), seat_id, view=TOP_CUT_OFF)


def test_one_tap_makes_a_tableau_final_and_undo_takes_it_back(visitor):
    board_id = cut_off()
    assert all(
        part in words(visitor, f"?board={board_id}")
        for part in ("provisional", "1 left", "places are out of the photo")
    )
    tap(visitor, f"?board={board_id}", RIGHT)
    assert (result(board_id).board, result(board_id).provisional) == (KNOWN, False)
    visitor.do("undo", board=board_id)
    assert result(board_id).unseen_giants == ["top1", "top2", "top3"]


def test_a_hidden_stack_and_a_giant_out_of_the_frame_are_added_in_the_look(visitor):
    board_id = cut_off()
    visitor.do("tick", **target(board_id), space="9", checked=True)
    visitor.do("set_card", **target(board_id), space="top2", content=GIANT)
    assert result(board_id).provisional
    tap(visitor, f"?board={board_id}", RIGHT)
    assert (result(board_id).board, result(board_id).provisional) == (KNOWN.validate("9").place("top2", GIANT), False)


def test_a_look_takes_no_giant_away_that_another_phone_or_a_later_photo_brings(visitor, new_visitor):
    board_id = cut_off()
    waiting = button(visitor, f"?board={board_id}", RIGHT)
    new_visitor().do("set_card", **target(board_id), space="top1", content=GIANT)
    visitor.do(**waiting)
    assert result(board_id).board["top1"] == GIANT
    later = look(visitor, cut_off())
    photographed(seen_board(KNOWN.place("top3", GIANT)), later)
    assert result(later).board["top3"] == GIANT


def test_without_little_giants_no_place_is_unseen(visitor):
    visitor.do("set_board_expansion", **target(board_id := cut_off()), expansion="little_giants", on=False)
    assert {question.kind for question in result(board_id).unseen} == {"validated"}
    assert "places are out of the photo" not in words(visitor, f"?board={board_id}")


def test_the_first_board_of_a_round_leads_on_to_the_next_which_vouches_for_it(visitor):
    game_id = start(visitor, "A", "B")
    first = photographed(seen_board(MINE), place(game_id, "A")["board"])
    shown = words(visitor, f"?board={first}")
    assert ("provisional until the other players" in shown, RIGHT in shown) == (True, False)
    assert "All is right" in words(visitor, f"?game={game_id}&round=1")
    photographed(seen_board(AS_MANY), place(game_id, "B")["board"])
    assert not game(game_id).provisional


def test_beside_a_typed_total_a_tableau_takes_its_look(visitor):
    game_id = start(visitor, "A", "B")
    first = photographed(seen_board(MINE, beneath={"4": SINGLE}), place(game_id, "A")["board"])
    visitor.do("type_total", **place(game_id, "B"), total="30")
    assert [ask.kind for ask in asks_of_round(game(game_id), 1)] == ["look"]
    visitor.do("tick", **target(first), space="4", checked=True)
    tap(visitor, f"?board={first}", RIGHT)
    assert (result(first).board, game(game_id).provisional) == (MINE, False)


def test_files_keep_what_is_unseen(visitor, cli, tmp_path):
    game_id = start(visitor, "A", "B", flower_power=True, little_giants=True)
    original = result(board_id := cut_off(place(game_id, "A")["board"]))
    (file := tmp_path / "board.json").write_bytes(visitor.client.get(f"/files/board/{board_id}.json").content)
    loaded = visitor.upload(file.read_bytes(), "board.json")
    assert result(loaded).unseen == original.unseen
    tap(visitor, f"?board={loaded}", RIGHT)
    assert not result(loaded).provisional

    (line,) = cli("score", file, "--json").lines
    assert (line["unseen"], line["final"]) == (json.loads(file.read_bytes())["unseen"], False)
    assert all(part in cli("score", file).out for part in ("provisional", "squarely under 3, 5, 9", "above column 1"))
    assert "Giant may lie" not in cli("score", file, "--no-little-giants").out
    (other := tmp_path / "other.json").write_text(json.dumps(board_to_dict(AS_MANY)))
    assert [tableau["final"] for tableau in cli("score", "--table", file, other, "--json").lines[0]["tableaux"]] == [
        True
    ] * 2

    export = visitor.client.get(f"/files/game/{game_id}.json").content
    visitor.do("delete_game", game=game_id)
    again = game(visitor.upload(export, "game.json")).round(1)["A"].result
    assert (again.unseen, again.warnings) == (original.unseen, {})


def test_a_wrong_unseen_is_named(cli, tmp_path):
    (file := tmp_path / "board.json").write_text(json.dumps(board_to_dict(board("red-5")) | {"unseen": [{"a": 1}]}))
    assert '"unseen" must list' in cli("score", file).err
