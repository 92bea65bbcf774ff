import json

import pytest
from PIL import Image

import pixies
from tests.helpers import SAMPLE, board, encoded, sample_image, table_photo, write_board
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
    assert " ".join(line["tableaux"][0]) == "input board score explanation questions unseen final warnings"
    assert {pixies.board_from_dict(own["board"]) for own in line["tableaux"]} == set(table_photo()[1])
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
    assert [own["input"] for own in line["tableaux"]] == [str(table)] * 3 + [str(tmp_path / "close.jpg")]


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


def test_without_the_flag_one_tableau_is_read_whole_with_a_warning(cli, table):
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
