import io
import json
from pathlib import Path

import pytest
from PIL import Image, ImageOps

import pixies
from pixies.commands.score_report import place_in_words
from tests.helpers import SAMPLE, SAMPLE_LABEL, board, encoded, sample_image, table_photo, write_board
from training.generate import make_studio


@pytest.fixture
def table(tmp_path):
    (tmp_path / "table.jpg").write_bytes(table_photo()[0])
    return tmp_path / "table.jpg"


def codes(line):
    return [warning["code"] for warning in line["warnings"]]


def test_the_json_line(cli, table, tmp_path):
    run = cli(
        "score", "--table", "--json", "--round", 2, table, tmp_path / "missing.jpg", "--annotate", tmp_path / "out"
    )
    (line,) = run.lines
    assert list(line) == ["inputs", "round", "flower_power", "tableaux", "warnings", "errors"]
    assert " ".join(line["tableaux"][0]) == "input board score explanation questions unseen final warnings center"
    assert {pixies.board_from_dict(tableau["board"]) for tableau in line["tableaux"]} == set(table_photo()[1])
    assert (run.status, line["round"], [list(error) for error in line["errors"]]) == (1, 2, [["input", "error"]])
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["table.annotated.jpg"]


def test_the_tableaux_go_clockwise(table):
    def middle(reading):
        corners = [space.corners_xy for space in reading.spaces.values() if space.corners_xy is not None]
        return complex(*sum(corners).mean(0)) / len(corners)

    seats = [middle(reading) for reading in pixies.recognize_table(table).tableaux]
    seats = [seat - sum(seats) / 4 for seat in seats]
    assert all((seats[index] / seats[index - 1]).imag > 0 for index in range(4))


def test_a_tableau_in_two_photos_counts_once_and_the_closer_one_is_read(cli, table, tmp_path):
    (tmp_path / "close.jpg").write_bytes(make_studio(None, None, for_training=False).scene(2, table_photo()[1][0]).jpeg)
    (line,) = cli("score", "--table", "--json", table, tmp_path / "close.jpg").lines
    assert [tableau["input"] for tableau in line["tableaux"]] == [str(table)] * 3 + [str(tmp_path / "close.jpg")]


def test_board_files_are_checked_together_and_flower_power_is_guessed_once(cli, tmp_path):
    first = write_board(tmp_path / "a.json", board("red-1-s3*", facedown="23456789"))
    second = write_board(tmp_path / "b.json", board("red-1-s3*", "green-red-5*", facedown="2346789"))
    (line,) = cli("score", "--table", "--json", first, second).lines
    assert (line["flower_power"], line["tableaux"][0]["score"]["facedown"]) == (True, 40)
    assert codes(line) == ["fewer_cards", "more_cards", "same_card"]
    assert "Warning: Tableau 1 holds a card fewer than Tableau 2" in cli("score", "--table", first, second).out


def test_a_tableau_that_the_frame_cuts_is_named(table):
    readings, image = pixies.recognize_table(table).tableaux, Image.open(table)
    right = max(s.corners_xy[:, 0].mean() for r in readings for s in r.spaces.values() if s.corners_xy is not None)
    cut = image.crop((0, 0, round(right * image.width / readings[0].photo.shape[1]), image.height))
    warnings = pixies.recognize_table(encoded(cut, quality=92)).warnings
    assert any(w.code == "out_of_frame" and w.message.startswith("Tableau ") for w in warnings)


def test_without_the_flag_the_line_keeps_the_keys_of_the_central_tableau(cli, table):
    (line,) = cli("score", "--json", table).lines
    assert pixies.board_from_dict(line["board"]).faceup in [label.faceup for label in table_photo()[1]]
    assert "several_tableaux" in codes(line)


def test_hundreds_of_cards_are_refused():
    tile = sample_image().reduce(2)
    many = Image.new("RGB", (tile.width * 6, tile.height * 5))
    for index in range(30):
        many.paste(tile, (index % 6 * tile.width, index // 6 * tile.height))
    with pytest.raises(pixies.PhotoError, match="more cards than a game"):
        pixies.recognize_table(encoded(many))


def test_one_tableau_is_no_table():
    assert [warning.code for warning in pixies.recognize_table(SAMPLE).warnings] == ["player_count"]


@pytest.mark.parametrize(("kept", "extra", "silently_wrong"), [(4, [], 0), (3, [], 1), (4, [board("red-5")], 1)])
def test_eval_pairs_labels_in_any_order_and_counts_a_missing_or_extra_tableau(cli, table, kept, extra, silently_wrong):
    labels = [pixies.board_to_dict(label) for label in table_photo()[1][::-1][:kept] + extra]
    table.with_suffix(".json").write_text(json.dumps({"format": 1, "tableaux": labels}))
    found = cli("eval", table.parent, "--json").lines[0]["measures"]
    assert (found["exact"]["count"], found["silently_wrong"]["count"]) == (kept, silently_wrong)
    assert found["players"]["rate"] == 1 - silently_wrong


def test_a_folder_of_table_photos_gives_every_players_total_and_place(cli, table):
    run = cli("score", table.parent)
    assert (run.status, run.out.count("Total"), run.out.count("Tableau ") >= 4) == (0, 4, True)
    (line,), (as_a_table,) = cli("score", "--json", table).lines, cli("score", "--json", "--table", table).lines
    assert line["tableaux"] == as_a_table["tableaux"]
    assert (line["board"], line["center"]) in [(one["board"], one["center"]) for one in line["tableaux"]]
    for tableau, reading in zip(line["tableaux"], pixies.recognize_table(table).tableaux, strict=True):
        middle = reading.spaces["5"].corners_xy.mean(0) / reading.photo.shape[1::-1]
        assert tableau["center"] == pytest.approx(middle, abs=0.03)
        assert f"table.jpg, {place_in_words(tableau['center'])}:" in run.out


def test_a_place_is_said_in_words_and_as_the_photo_has_it(cli, tmp_path):
    assert [*map(place_in_words, [(0.2, 0.2), (0.5, 0.5), (0.8, 0.5), (0.5, 0.9)])] == [
        "top left",
        "middle",
        "right",
        "bottom",
    ]
    wide = Image.new("RGB", (3 * sample_image().width, sample_image().height), "sienna")
    wide.paste(sample_image())
    for name, image in (("left", wide), ("right", ImageOps.mirror(wide))):
        image.save(tmp_path / "a.jpg", quality=92)
        assert f"a.jpg, {name}:" in cli("score", tmp_path / "a.jpg").out


def test_the_photos_of_several_rounds_are_no_table(cli, table, tmp_path):
    (tmp_path / "next.jpg").write_bytes(table_photo(11)[0])
    run = cli("score", "--table", table, tmp_path / "next.jpg")
    assert (run.status, "Total" in run.out, "8 tableaux, and a table has at most 6" in run.err) == (1, False, True)


def test_a_tables_label_and_a_folder_of_board_files_are_scored(cli, tmp_path):
    boards = [board("red-1-s3*", "red-5", facedown="2346789"), board("blue-1-s6*", "blue-5", facedown="2346789")]
    (tmp_path / "table.JSON").write_text(json.dumps({"tableaux": [*map(pixies.board_to_dict, boards)]}))
    write_board(tmp_path / "one.json", boards[0])
    one, both = cli("score", "--json", tmp_path).lines
    totals = [pixies.score(each).total for each in boards]
    assert [one["score"]["total"], *(each["score"]["total"] for each in both["tableaux"])] == [totals[0], *totals]
    assert len(cli("score", "--json", "--table", tmp_path / "table.JSON").lines[0]["tableaux"]) == 2
    (tmp_path / "one.jpg").write_bytes(SAMPLE.read_bytes())
    (tmp_path / "one.jpg.json").write_text('{"title": "from a photo app"}')
    run = cli("score", "--json", tmp_path)
    assert (run.status, [Path(line["input"]).name for line in run.lines]) == (0, ["one.jpg", "table.JSON"])


@pytest.mark.parametrize(("typed", "is_final"), [("what?\n 2.\r\n\n", True), ("2\n", False), ("", False)])
def test_ask_puts_the_questions_in_the_terminal(cli, monkeypatch, typed, is_final):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    run = cli("score", "--ask", "--json", SAMPLE)
    assert (run.status, run.lines[0]["final"], "Which of the two twin Giants" in run.err) == (0, is_final, True)
    assert (pixies.board_from_dict(run.lines[0]["board"]) == pixies.load_board(SAMPLE_LABEL)) == bool(typed)


def test_ask_takes_other_ticks_and_a_giant_out_of_the_frame(cli, monkeypatch, tmp_path):
    unseen = [{"space": "top1", "kind": "card", "options": ["empty"]}]
    cards = board("red-1-s3*", "red-5", "red-9", facedown="234678")
    (tmp_path / "a.json").write_text(json.dumps(pixies.board_to_dict(cards) | {"unseen": unseen}))
    monkeypatch.setattr("sys.stdin", io.StringIO("2\n5, 9\nYes\ngiant-column-blue-validated\n"))
    run = cli("score", "--ask", "--json", tmp_path / "a.json")
    meant = board("red-1-s3", "red-5*", "red-9*", facedown="234678", top1="giant-column-blue-validated")
    assert (pixies.board_from_dict(run.lines[0]["board"]), run.lines[0]["final"]) == (meant, True)
    assert "Only a faceup card" in run.err
