"""When a labelled photo's regression test fails."""

import json
import re

import pytest

from benchmarks.datasets import labelled_photos, record_all, recorded, worse_than_recorded
from pixies import board_to_dict, load_board
from tests.helpers import SAMPLE_LABEL, SHARED, needs_shared, photo_bytes, table_photo, write_board

LABEL = load_board(SAMPLE_LABEL)


@pytest.fixture
def photo(tmp_path):
    (tmp_path / "a" / "b").mkdir(parents=True)
    (tmp_path / "a" / "b" / "mine.jpg").write_bytes(photo_bytes())
    return tmp_path / "a" / "b" / "mine.jpg"


def test_photos_are_found_at_any_depth_and_only_with_a_label(tmp_path, photo):
    assert labelled_photos(tmp_path) == []
    (top := tmp_path / "top.PNG").write_bytes(b"")
    for label in (photo.with_suffix(".json"), top.with_suffix(".JSON")):
        write_board(label, LABEL)
    assert labelled_photos(tmp_path) == [photo, top]


def test_a_wrong_space_fails_until_it_is_recorded_and_a_better_reading_passes(tmp_path, photo):
    write_board(photo.with_suffix(".json"), wrong := LABEL.place("5", "facedown"))
    (line,) = worse_than_recorded(photo, None)
    assert re.fullmatch("space 5: expected facedown, read red-5-x1.*, not asked", line)
    record_all(tmp_path)
    record = recorded(tmp_path)["a/b/mine.jpg"]
    assert worse_than_recorded(photo, record) == []
    write_board(photo.with_suffix(".json"), wrong.place("9", "facedown"))
    assert [line[:7] for line in worse_than_recorded(photo, record)] == ["space 9"]
    write_board(photo.with_suffix(".json"), LABEL)
    assert worse_than_recorded(photo, record) == worse_than_recorded(photo, {}) == []


def test_a_table_names_the_tableau_and_a_damaged_label_its_fault(photo):
    jpeg, boards = table_photo()
    photo.write_bytes(jpeg)
    space = min(boards[1].faceup)
    labels = [boards[0], boards[1].place(space, "facedown"), *boards[2:]]
    photo.with_suffix(".json").write_text(json.dumps({"tableaux": [*map(board_to_dict, labels)]}))
    assert [line.partition(":")[0] for line in worse_than_recorded(photo, None)] == [f"tableau 2, space {space}"]
    photo.with_suffix(".json").write_text("{")
    assert "cut off" in worse_than_recorded(photo, {})[0]


def test_with_no_record_what_the_look_settles_passes_and_a_wrong_giant_fails(photo):
    write_board(photo.with_suffix(".json"), LABEL.validate("9", True))
    assert worse_than_recorded(photo, None) == []
    write_board(photo.with_suffix(".json"), LABEL.place("left1", "giant-row-red-color"))
    assert [line.partition(":")[0] for line in worse_than_recorded(photo, None)] == ["space left1"]


def test_a_label_that_cannot_be_used_is_a_wrong_board_but_no_silent_one(cli, photo):
    photo.with_suffix(".json").write_text("{")
    run = cli("eval", photo.parent, "--json")
    found = {name: (measure["count"], measure["out_of"]) for name, measure in run.lines[0]["measures"].items()}
    assert (run.status, found["right_in_the_end"], found["silently_wrong"]) == (1, (0, 1), (0, 1))


@needs_shared
@pytest.mark.parametrize("name", ["reprints/unseen/errcw--a", "reprints/unseen/pclewis--set3", "mishaps/mug-2"])
def test_a_true_label_passes_whatever_is_hidden(name):
    assert worse_than_recorded(SHARED / "photos" / f"{name}.jpg", None) == []
