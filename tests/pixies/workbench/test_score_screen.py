import pytest

from benchmarks.datasets import labelled_photos, worse_than_recorded
from pixies import load_board, score
from pixies.measuring import datasets
from pixies.service import boards
from pixies.service.reading_process import ReadingProcess
from pixies.storage import games
from pixies.workbench import desk
from tests.helpers import board, board_bytes, photo_bytes, table_photo
from tests.pixies.stored import game, keeping_score, photographed, read, result, seat, singles, target, written
from tests.pixies.workbench.bench import LABEL, LOOK, TWIN, UNANSWERED, Bench, shown
from tests.vision.factories import seen, seen_board


def total(cards, *rules):
    return str(score(cards, *rules).total)


def test_a_board_is_corrected_with_no_new_reading_and_outlives_a_reload(monkeypatch):
    bench = Bench().click("Try the sample")
    monkeypatch.delattr(ReadingProcess, "read")
    assert (bench.title, bench.total) == ("The sample", total(UNANSWERED) + "?")
    assert bench.click(TWIN).total == total(LABEL) + "?"
    assert bench.click(LOOK).total == total(LABEL)
    assert bench.choose("8", "facedown").total == total(corrected := LABEL.place("8", "facedown"))
    assert bench.tick("9").total == str(int(total(corrected)) + 9)
    assert sum(int(points.strip("*")) for points in bench.app.table[0].value.iloc[:, 1]) == int(bench.total)

    reloaded = Bench(**bench.app.query_params)
    assert reloaded.total == bench.total
    assert reloaded.click("Undo").click("Undo").total == total(LABEL)
    assert reloaded.click("Redo").total == total(corrected)
    reloaded.run(reloaded.widget("button_group", "round-").set_value(3))
    reloaded.run(reloaded.widget("toggle", "flower_power-").set_value(False))
    assert reloaded.total == total(corrected, 3, False) + "?"
    assert reloaded.click("Turn Flower Power on").total == total(corrected, 3, True)


def test_the_likeliest_cards_come_first():
    cards = [*seen_board(LABEL.place("8", "empty")), seen("red-8", "8", rival="blue-8-x3")]
    menu = Bench(board=photographed(cards)).widget("menu_button", "card-*-8")
    assert menu.options[:2] == ["Red 8", "Blue 8, 3 crosses"]
    assert {"Empty", "Facedown"} < {*menu.options}


def test_a_bad_file_gets_the_commands_message_and_the_others_go_on(cli, folder, monkeypatch):
    bad = {"cut.jpg": photo_bytes()[:9000], "board.json": b'{"grid": [', "notes.txt": b"hello"}
    bench = Bench().drop({**bad, "good.jpg": photo_bytes(), "good.json": board_bytes(LABEL)})
    monkeypatch.chdir(folder)
    for name, data in bad.items():
        (folder / name).write_bytes(data)
    assert bench.said("error") == cli("score", *bad).err.splitlines()
    assert (bench.title, len(singles())) == ("good.jpg", 2)
    assert bench.click("New photo").click("good.json").total == total(LABEL)
    assert bench.click("New photo").drop({"again.json": board_bytes(LABEL)}).said("error") == []


def test_a_table_has_a_tab_for_each_player_and_shows_on_the_phone(visitor):
    bench = Bench().drop({"table.jpg": table_photo()[0]})
    stored = game(*read(games.all_ids))
    assert [tab.label for tab in bench.app.tabs] == ["Player 1", "Player 2", "Player 3", "Player 4"]
    bench.widget("text_input", "name-").set_value("**Oak** :smile:")
    bench.click("Rename")
    assert shown(bench.app.tabs[0].label) == "**Oak** :smile:" != bench.app.tabs[0].label
    assert "**Oak** :smile:" in visitor.screen(f"?game={stored.id}")

    boards_then = [own.result.board for own in stored.round(1).values()]
    bench.run(bench.widget("button_group", "round-").set_value(2))
    moved = [*game(stored.id).round(2).values()]
    assert [own.result.board for own in moved] == boards_then
    assert Bench(board=moved[2].id).total.rstrip("?") == str(moved[2].result.total)
    bench.click("Undo")
    assert [own.result.board for own in game(stored.id).round(1).values()] == boards_then


def test_a_phones_change_shows_and_is_never_overwritten_unasked(visitor):
    seat_id = written(board("red-1-s3", "blue-5"))
    bench = Bench(board=seat_id)
    visitor.do("set_card", **target(seat_id), space="5", content="facedown")
    bench.choose("5", "yellow-5")
    assert (result(seat_id).board["5"], "changed this meanwhile" in bench.said("warning")[0]) == ("facedown", True)
    bench.click("Use mine")
    assert (result(seat_id).board["5"], bench.said("warning")) == ("yellow-5", [])
    with keeping_score() as keeper:
        boards.tick(keeper, seat_id, seat(seat_id).revision, "1", True)
    assert bench.run().widget("checkbox", "stack-*-1").value is True


def test_a_double_click_does_not_answer_the_next_question(monkeypatch):
    monkeypatch.setattr(desk, "DOUBLE_CLICK_SECONDS", 10**4)
    seat_id = photographed(seen_board(LABEL.place("left2", "giant-row-blue-color")))
    bench, before = Bench(board=seat_id), len(result(seat_id).card_questions)
    for _ in range(2):
        bench.run(bench.widget("button", "answer-").click())
    assert len(result(seat_id).card_questions) == before - 1 > 0


def test_a_photo_is_saved_as_an_example_once_nothing_is_in_doubt(home):
    bench = Bench().drop({"mine.jpg": photo_bytes()})
    assert "no open question" in bench.click("Save as an example").said("error")[0]
    bench.click(TWIN).click(LOOK).click("Save as an example")
    assert [load_board(label) for label in home.glob("examples/*.json")] == [LABEL]
    bench.click("Delete the example")
    assert not list(home.glob("examples/*"))


@pytest.mark.parametrize("address", [{"board": "gone"}, {"game": "gone"}])
def test_an_address_of_nothing(address):
    assert "is not here" in Bench(**address).said("warning")[0]


def test_a_refusal_goes_once_it_no_longer_holds():
    bench = Bench().drop({"mine.jpg": photo_bytes()}).click("Save as an example")
    assert bench.said("error") == bench.run().said("error") != []
    assert bench.click(TWIN).said("error") == []


def test_a_corrected_photo_becomes_a_regression_test(monkeypatch, tmp_path, headers):
    monkeypatch.setattr(datasets, "DATASETS", tmp_path)
    bench = Bench().drop({"my photo!.jpg": photo_bytes()})
    assert "questions first" in bench.click("Add to datasets").said("error")[0]
    bench.click(TWIN).click(LOOK).click("Add to datasets")
    (photo,) = labelled_photos(tmp_path / "own")
    assert (photo.name[:9], load_board(photo.with_suffix(".json"))) == ("my-photo-", LABEL)
    assert worse_than_recorded(photo, None) == []
    headers.clear()
    assert "Add to datasets" not in [button.label for button in bench.run().app.button]
