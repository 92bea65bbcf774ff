"""Nothing that a player said is lost, and nothing is said for them."""

import json

import pytest

from pixies import load_board
from pixies.storage import replies
from pixies.storage.files import StorageError
from scoring.cards import twin_of
from tests.decks import played
from tests.helpers import SAMPLE_LABEL, SHARED, board, board_bytes, needs_shared, photo_bytes
from tests.pixies.page.routes.playing import TEN, button, look, place, start, tap, totals
from tests.pixies.stored import game, lessons, photographed, result, target, written
from tests.vision.factories import MUG, SINGLE, dropped, fanned, seen, seen_board
from vision.load import encode_jpeg, load_photo

A, B = "giant-column-red-validated", "giant-column-red-no-spirals"
BLUE = "giant-column-blue-validated"


def name(visitor, board_id, giant, space="top2"):
    visitor.do("set_card", **target(board_id), space=space, content=giant)
    return board_id


def asked(board_id):
    return [question.space for question in result(board_id).questions]


def files(home):
    return {path.name: path.read_bytes() for path in home.glob("*/*")}


def test_undoing_a_tick_keeps_the_stacks_that_the_other_players_count_settled(visitor):
    mine = board("red-1-s3*", "red-4*", "red-5*", "red-8", "red-9", facedown="2367")
    theirs = board("blue-1-s6*", "blue-4*", "blue-5*", facedown="236789")
    game_id = start(visitor, "A", "B")
    stacks = {"1": dropped(), "4": dropped(-1), "5": dropped(-2), "8": dropped(-4)}
    first = photographed(seen_board(mine, beneath=stacks), place(game_id, "A")["board"])
    alone = result(first)
    photographed(seen_board(theirs), place(game_id, "B")["board"])
    states = [result(first)]
    assert (states[0].asks_about_stacks, states[0].total > alone.total) == (True, True)
    for space in "98":
        visitor.do("tick", **target(first), space=space, checked=True)
        states.append(result(first))
    assert states[-1].board == states[0].board.validate("9").validate("8")
    for before in states[-2::-1]:
        visitor.do("undo", board=first)
        assert result(first) == before


def test_a_twin_moved_onto_an_occupied_place_leaves_a_question_and_teaches_no_twin(visitor):
    board_id = photographed(seen_board(TEN.place("top1", A).place("top3", BLUE)), teaches=True)
    moved = result(board_id).board["top1"]
    name(visitor, board_id, moved, "top3")
    assert (result(board_id).board, asked(board_id), lessons()) == (TEN.place("top3", moved), ["top1"], [moved])
    assert "card/" in visitor.screen(f"?board={board_id}").partition('class="subject"')[2].partition("<h2")[0]
    name(visitor, board_id, BLUE, "top1")
    assert (result(board_id).board, asked(board_id)) == (TEN.place("top3", moved).place("top1", BLUE), [])


@needs_shared
@pytest.mark.parametrize(("photo", "origin", "to"), [("10", "top1", "top3"), ("13", "left1", "left3")])
def test_no_twin_is_invented_on_the_traced_photos(visitor, photo, origin, to):
    board_id = visitor.upload((SHARED / f"photos/traced/fanned/{photo}.jpg").read_bytes())
    moved = result(board_id).board[origin]
    name(visitor, board_id, moved, to)
    assert twin_of(moved)
    assert (result(board_id).board[origin], origin in asked(board_id), lessons()) == ("empty", True, [moved])


def test_naming_a_covered_twin_does_not_empty_the_other_without_a_question(visitor):
    board_id = photographed(seen_board(TEN.place("top1", A)), spaces={"top3": MUG})
    assert "top3" in asked(board_id)
    name(visitor, board_id, result(board_id).board["top1"], "top3")
    assert asked(board_id) == ["top1"]


def test_a_stack_invents_no_card_once_its_card_is_undone(visitor, new_visitor):
    board_id = photographed(seen_board(TEN.place("9", "empty")))
    visitor.do("set_card", **target(board_id), space="9", content="red-9")
    new_visitor().do("set_validated", **target(board_id), space="9", validated=True)
    visitor.do("undo", board=board_id)
    assert result(board_id).board == TEN.place("9", "empty")
    visitor.do("redo", board=board_id)
    assert result(board_id).board == TEN.validate("9")


@pytest.mark.parametrize("how", ["undo", "forget", "overrule"])
def test_a_game_under_way_follows_the_answers_that_named_its_twin(visitor, how):
    taught, _ = (name(visitor, visitor.upload(played(twin)), said) for twin, said in ((B, A), (A, B)))
    game_id = start(visitor, "A", "B", little_giants=True)
    misled = visitor.upload(played(B), **place(game_id, "A"))
    before = result(misled)
    assert (before.board["top2"], "top2" in asked(misled)) == (A, False)
    if how == "overrule":
        taught = name(visitor, visitor.upload(encode_jpeg(load_photo(played(B)), 70)), B)
    else:
        visitor.do("undo", board=taught) if how == "undo" else visitor.do("forget_giant", giant=A)
    assert (result(misled).board["top2"], "top2" in asked(misled)) == (B, how != "overrule")
    if how != "forget":
        visitor.do("redo" if how == "undo" else "undo", board=taught)
        assert (result(misled).board, result(misled).questions) == (before.board, before.questions)


def test_a_failed_save_changes_no_lesson_and_no_example(visitor, home, monkeypatch):
    def full(*_):
        raise StorageError("The disk is full.")

    board_id = name(visitor, look(visitor, visitor.upload(photo_bytes())), A)
    visitor.do("save_example", board=board_id)
    before = files(home), result(board_id)
    monkeypatch.setattr(replies, "add", full)
    assert visitor.send("set_card", **target(board_id), space="top2", content=B).status_code == 507
    assert (files(home), result(board_id)) == before


def test_files_that_could_not_be_written_come_from_the_database_later(visitor, home):
    board_id = visitor.upload(photo_bytes())
    (home / "deck").write_text("in the way")
    assert visitor.send("set_card", **target(board_id), space="top2", content=B).status_code == 507
    (home / "deck").unlink()
    assert (result(board_id).board["top2"], lessons(), (home / "deck").exists()) == (B, [B], False)
    visitor.do("set_round", **target(board_id), number=2)
    assert len([*home.glob("deck/*.jpg")]) == 1


def test_an_example_holds_no_guess_and_can_be_deleted_after_its_board(visitor, home):
    board_id = name(visitor, look(visitor, visitor.upload(photo_bytes())), B)
    visitor.do("save_example", board=board_id)
    saved = files(home)
    visitor.do("undo", board=board_id)
    assert files(home) == {}
    visitor.do("redo", board=board_id)
    (label,) = home.glob("examples/*.json")
    assert (load_board(label), label.read_bytes()) == (load_board(SAMPLE_LABEL), saved[label.name])
    visitor.do("delete_board", board=board_id)
    assert visitor.client.get(f"/examples/{label.stem}.jpg").status_code == 200
    visitor.do("delete_example", name="../games")
    tap(visitor, "?view=examples", "Delete")
    assert (list(home.glob("examples/*")), lessons()) == ([], [B])


def test_the_sample_is_no_example(visitor):
    board_id = name(visitor, look(visitor, visitor.do("try_sample")), B)
    assert "a drawing" in visitor.send("save_example", board=board_id).json()["error"]


def test_a_board_and_a_game_keep_their_open_questions_as_files(visitor, cli, tmp_path):
    game_id = start(visitor, "A", "B", little_giants=True)
    cards = [*seen_board(TEN, beneath={"1": SINGLE}), seen(A, "top2"), seen("red-9", "9", beneath=fanned(0))]
    original = result(photographed(cards, board_id := place(game_id, "A")["board"]))
    assert {question.kind for question in original.questions} == {"card", "validated"}
    (tmp_path / "board.json").write_bytes(file := visitor.client.get(f"/files/board/{board_id}.json").content)
    loaded = visitor.upload(file, "board.json")
    assert (result(loaded).questions, result(loaded).total) == (original.questions, original.total)
    assert cli("score", tmp_path / "board.json", "--json").lines[0]["questions"] == json.loads(file)["questions"]
    name(visitor, loaded, B, "top2")
    visitor.do("confirm_stacks", **target(loaded), validated={"1": True, "5": False, "9": False})
    assert (result(loaded).board, result(loaded).questions) == (TEN.place("top2", B), ())

    export = visitor.client.get(f"/files/game/{game_id}.json").content
    visitor.do("delete_game", game=game_id)
    assert game(visitor.upload(export, "game.json")).round(1)["A"].result.questions == original.questions


@pytest.mark.parametrize(
    "questions",
    [
        "top1",
        [{"space": "5"}],
        [{"space": "0", "kind": "card", "options": []}],
        [{"space": "5", "kind": "card", "options": ["red-5", "red-4"]}],
        [{"space": "5", "kind": "validated", "options": ["true", "false"]}],
    ],
)
def test_questions_that_make_no_sense_are_named(visitor, questions):
    file = json.dumps({**json.loads(board_bytes(TEN)), "questions": questions}).encode()
    assert '"questions" must' in visitor.send("photograph", file, name="a.json").json()["error"]


def test_dismissing_one_card_twice_leaves_another_to_be_checked(visitor):
    game_id = start(visitor, "A", "B")
    visitor.upload(board_bytes(TEN), "a.json", **place(game_id, "A"))
    visitor.upload(board_bytes(board("blue-1-s6*", "red-5", facedown="2346789")), "b.json", **place(game_id, "B"))
    tap(visitor, f"?game={game_id}&round=1", "It was a misplay")
    assert game(game_id).checks == []
    visitor.do("set_card", **place(game_id, "B"), space="9", content="red-9")
    assert button(visitor, f"?game={game_id}&round=1", "It was a misplay")["key"] == "1:same_card:red-9"
    visitor.do("dismiss_check", game=game_id, key="1:same_card")  # as a phone of release 0.2 may still send it
    assert game(game_id).checks == []


def test_typed_facedown_points_count_only_with_flower_power(visitor):
    game_id = start(visitor, "A", "B", flower_power=True)
    visitor.do("type_total", **place(game_id, "A"), subtotals={"validated": "20", "facedown": "10"})
    for on, total in ((False, 20), (True, 30)):
        visitor.do("set_game_expansion", game=game_id, expansion="flower_power", on=on)
        assert (totals(game_id)[0], sum(game(game_id).parts("A", 1).values())) == (total, total)


def test_a_single_board_keeps_its_settings_apart_from_its_answers(visitor):
    board_id = written(TEN)
    visitor.do("set_round", **target(board_id), number=3)
    photographed(seen_board(TEN), board_id)
    assert result(board_id).rules.round_number == 3
