import json

from benchmarks.datasets import labelled_photos, worse_than_recorded
from pixies import load_board, score
from pixies.measuring import datasets
from pixies.storage import games
from tests.decks import answer_all, photo_of
from tests.helpers import board_bytes, photo_bytes, table_photo
from tests.pixies.page.routes.playing import finish, start, totals
from tests.pixies.stored import game, read, singles
from tests.pixies.workbench.bench import LABEL, LOOK, TWIN, UNANSWERED, Bench, at_the_workbench, shown


def rows(bench, container):
    keys = {"dropped": "dropped-", "stored": "open-"}
    return [shown(button.label) for button in bench.app.button if (button.key or "").startswith(keys[container])]


def told_of(bench, files):
    """Sends them as the component does, and tells Streamlit what came of each."""
    replies = {name: bench.visitor.send("photograph", data, name=name).json() for name, data in files.items()}
    dropped = [{"name": name, "go": reply.get("go"), "problem": reply.get("error")} for name, reply in replies.items()]
    bench.app.session_state["view"] = {"news": json.dumps({"dropped": [*dropped, {"name": "on its way.jpg"}]})}
    return bench.run()


def test_a_board_is_listed_by_its_files_name_and_opened_again():
    bench = Bench().drop("*mine*.jpg", photo_bytes()).click("New photo")
    assert rows(bench, "stored") == [f"*mine*.jpg · **{score(UNANSWERED).total}?** points"]
    bench.click("*mine*.jpg").tap(TWIN).tap(LOOK)
    assert (bench.said("markdown")[0], singles()[0].result.board) == ("***mine*.jpg**", LABEL)
    assert rows(bench.click("New photo"), "stored") == [f"*mine*.jpg · **{score(LABEL).total}** points"]


def test_several_files_are_each_listed_with_a_total_or_with_the_commands_message(cli, folder, monkeypatch):
    bad = {"cut.jpg": photo_bytes()[:9000], "board.json": b'{"grid": [', "notes.txt": b"hello"}
    good = {"good.jpg": photo_bytes(), "good.json": board_bytes(LABEL), "table.jpg": table_photo()[0]}
    bench = told_of(Bench(), bad | good)
    monkeypatch.chdir(folder)
    for name, data in bad.items():
        (folder / name).write_bytes(data)
    assert bench.said("error") == cli("score", *bad).err.splitlines()
    photo, file, table = rows(bench, "dropped")
    assert photo == f"good.jpg · **{score(UNANSWERED).total}?** points"
    assert file == f"good.json · **{score(LABEL).total}** points"
    assert (table.count("?**"), table.endswith("waiting for its players")) == (4, True)
    assert bench.app.get("progress")[0].proto.text == "6 of 7 read"


def test_a_table_asks_for_the_names_and_the_next_one_is_the_next_round():
    bench = Bench().drop("1.jpg", table_photo(11)[0])
    assert "Who is playing?" in bench.words
    names = dict(enumerate(["**Oak** :smile:", "B", "C", "D"]))
    bench.send("start_game", names=names, flower_power=True, little_giants=True, table=bench.app.query_params["table"])
    bench.drop("2.jpg", table_photo(1)[0]).click("New photo").drop("3.jpg", table_photo(8)[0])
    (game_id,) = read(games.all_ids)
    assert (bench.app.query_params["round"], game(game_id).current_round) == ("3", None)
    (table,) = bench.click("New photo").app.table
    standings = {shown(player): [cell.strip("*?") for cell in cells] for player, *cells in table.value.values.tolist()}
    assert standings == {row.player: [*map(str, (*row.rounds, row.total))] for row in game(game_id).standings}
    assert f"{game(game_id).winners[0]} leads" in bench.said("subheader")


def test_rounds_that_came_together_join_the_game_that_the_first_begins():
    bench = Bench()
    first, second = (bench.visitor.do("photograph", table_photo(seed)[0], name="a.jpg") for seed in (11, 1))
    bench.send("start_game", names=dict(enumerate("ABCD")), flower_power=True, little_giants=True, table=first)
    Bench(table=second).tap("It is round 2 of the game of A, B, C and D")
    assert None not in totals(*read(games.all_ids), 2)


def test_a_finished_game_names_its_winner(visitor):
    finish(visitor, game_id := start(visitor, "A", "B"), A=(1, 2, 3), B=(4, 5, 6))
    assert Bench(game=game_id).said("markdown")[0] == "**B wins** · B **15** · A **6**"


def test_a_photo_that_release_0_4_left_waiting_for_the_workbench_is_read():
    at_the_workbench().do("receive_and_seat", photo_bytes(), name="a.jpg")
    assert [seat.result.board for seat in singles()] == [UNANSWERED]


def test_the_views_are_in_english_here():
    bench = Bench()
    bench.visitor.client.headers["Accept-Language"] = "fr"
    assert "Choose files" in bench.words


def test_a_corrected_photo_becomes_a_regression_test(monkeypatch, tmp_path, headers):
    monkeypatch.setattr(datasets, "DATASETS", tmp_path)
    bench = Bench().drop("my photo!.jpg", photo_bytes())
    assert "questions first" in bench.click("Add to datasets").said("error")[0]
    assert bench.said("error") == bench.run().said("error")
    assert bench.tap(TWIN).said("error") == []
    bench.tap(LOOK).click("Add to datasets")
    (photo,) = labelled_photos(tmp_path / "own")
    assert (photo.name[:9], load_board(photo.with_suffix(".json"))) == ("my-photo-", LABEL)
    assert worse_than_recorded(photo, None) == []
    headers.clear()
    assert "Add to datasets" not in [button.label for button in bench.run().app.button]


def test_my_deck_learns_what_is_dropped_on_it():
    bench = Bench("my_deck").drop("giants.jpg", photo_of())
    assert answer_all(lambda picture, giant: bench.visitor.do("name_card", picture=picture, giant=giant)) == 9
    assert bench.run().said("markdown")[0].startswith("**14 of 14** Giants")
