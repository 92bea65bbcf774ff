"""What a release stored must open, whole, in every later one. Never regenerate these fixtures."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest
from pixies.storage.store import Store

from pixies import load_board, recognize
from pixies.play.game_export import game_to_json
from tests.helpers import FIXTURES, board
from vision.networks import SHIPPED, Networks

STORED = FIXTURES / "release-0.1"
GIANT = "giant-column-red-no-spirals"


@pytest.fixture(autouse=True)
def stored_home(home):
    shutil.copytree(STORED / "home", home)


def test_board_file():
    assert load_board(STORED / "board.json") == board("red-1-s3*", "blue-5", facedown="2", top2=GIANT)


def test_games_with_their_questions_crops_and_undo():
    store = Store()
    (game,) = store.games()
    exported, stored = json.loads(game_to_json(game)), json.loads((STORED / "game.json").read_bytes())
    assert {key: exported[key] for key in stored} == stored
    entry = game.round(1)["North"]
    assert set(store.crops(entry)) >= {*entry.sheet.board.contents, "face-top2"}
    assert (entry.sheet.board["top2"], entry.sheet.questions) == (GIANT, ())
    store.undo(entry.id, entry.revision)
    assert [question.space for question in store.entry(entry.id).sheet.questions] == ["top2"]
    assert [(single.sheet.round_number, single.sheet.total) for single in store.single_entries()] == [(2, 4)]


def test_taught_card_and_saved_example(home, cli):
    (photo,) = home.glob("examples/*.jpg")
    reading = recognize(photo)
    assert (reading.board["top2"], reading.warnings) == (GIANT, ())
    assert "top2" not in [question.space for question in reading.questions]
    assert cli("eval", photo.parent, "--min-cards", 1).status == 0


def test_a_board_of_version_1_is_corrected_in_a_database_of_version_2(home):
    store = Store()
    entry = store.games()[0].round(1)["North"]
    store.save(entry.id, entry.revision, entry.sheet.with_card("5", "blue-5"))
    assert Store().entry(entry.id).sheet.board == entry.sheet.board.place("5", "blue-5")
    with closing(sqlite3.connect(home / "games.sqlite3")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)


def test_the_evidence_of_version_2_still_takes_answers(home):
    shutil.copy(FIXTURES / "release-0.2" / "games.sqlite3", home)
    (entry,) = Store().single_entries()
    assert entry.sheet.board["5"] == "facedown"
    answered = entry.sheet.with_card("5", "red-5")
    assert answered.board == entry.sheet.board.place("5", "red-5").validate("5")


def test_the_weights_of_decoding_of_format_2(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "models")
    stored = json.loads(Path(shutil.copy(FIXTURES / "release-0.2" / "decoding.json", folder)).read_bytes())
    assert asdict(Networks.load(folder).weights).items() >= stored["weights"].items()
