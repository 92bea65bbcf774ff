"""What a release stored must open, whole, in every later one. Never regenerate these fixtures."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest
from msgspec.structs import replace

from pixies import load_board, recognize
from pixies.measuring import drafts
from pixies.play.game_export import game_to_json
from pixies.storage import games, label_progress, seats
from pixies.storage.folder import DataFolder
from pixies.workbench.stored_list import file_name
from tests.decks import PLAYED, TWINS, stored_gallery
from tests.helpers import FIXTURES, board
from tests.pixies.stored import game, lessons, read, result, singles, target
from vision.networks import SHIPPED, Networks
from vision.old_models import RETIRED

STORED = FIXTURES / "release-0.1"
GIANT = "giant-column-red-no-spirals"


@pytest.fixture(autouse=True)
def stored_home(home):
    shutil.copytree(STORED / "home", home)


def test_board_file():
    assert load_board(STORED / "board.json") == board("red-1-s3*", "blue-5", facedown="2", top2=GIANT)


def holds_all_of(value, earlier):
    """An export may have gained keys."""
    if isinstance(earlier, dict):
        return all(holds_all_of(value[key], was) for key, was in earlier.items())
    if isinstance(earlier, list):
        return len(value) == len(earlier) and all(map(holds_all_of, value, earlier))
    return value == earlier


def north():
    return game(*read(games.all_ids)).round(1)["North"]


def test_games_with_their_questions_crops_and_undo(visitor):
    first = north()
    exported, stored = json.loads(game_to_json(game(first.game_id))), json.loads((STORED / "game.json").read_bytes())
    assert {key: exported[key] for key in stored} == stored
    pictures = set(re.findall(r'src="(pictures/[^"]*)"', visitor.screen(f"?board={first.id}")))
    each_card_and_the_photo = len(first.result.board.contents) + 1
    assert [visitor.client.get(picture).status_code for picture in pictures] == [200] * each_card_and_the_photo
    assert "North" in visitor.screen(f"?game={first.game_id}")
    assert (first.result.board["top2"], first.result.questions) == (GIANT, ())
    visitor.do("undo", board=first.id)
    assert [question.space for question in north().result.questions] == ["top2"]
    visitor.do("redo", board=first.id)
    assert north().result == first.result
    assert [(single.round_number, single.result.total) for single in singles()] == [(2, 4)]


@pytest.mark.parametrize("release", ["release-0.1", "release-0.2"])
def test_a_game_export_loads(visitor, release):
    path = FIXTURES / release / "game.json"
    loaded = game(visitor.upload(path.read_bytes(), path.name))
    assert {row.player: row.total for row in loaded.standings} == json.loads(path.read_bytes())["totals"]


def test_taught_card_and_saved_example(home, cli):
    (photo,) = home.glob("examples/*.jpg")
    reading = recognize(photo)
    assert (reading.board["top2"], reading.warnings) == (GIANT, ())
    assert (lessons(), reading.spaces["top2"].contents[GIANT] > 0.8) == ([GIANT], True)
    assert ([*home.glob("replaced/taught/*")] != [], stored_gallery().problems) == (True, [])
    assert cli("eval", photo.parent, "--min-cards", 1).status == 0


def test_a_board_of_version_1_is_corrected_in_a_database_of_version_8(home, visitor):
    first = north()
    visitor.do("set_card", board=first.id, seen=first.revision, space="5", content="blue-5")
    assert north().result.board == first.result.board.place("5", "blue-5")
    with closing(sqlite3.connect(home / "games.sqlite3")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (8,)


def test_a_group_of_release_0_2_opens_whole(home, public):
    shutil.copytree(FIXTURES / "release-0.2" / "groups", home / "groups")
    (folder,) = (home / "groups").iterdir()
    visitor = public()
    visitor.do("join_group", invitation=folder.name + json.loads((folder / "group.json").read_bytes())["invite"])
    assert "North" in visitor.screen()
    with DataFolder(folder).database.transaction() as db:
        (single,), stored = seats.singles(db), games.get(db, *games.all_ids(db))
    assert json.loads(game_to_json(stored)) == json.loads((FIXTURES / "release-0.2" / "game.json").read_bytes())
    assert lessons(folder) == [GIANT]
    assert visitor.client.get(f"/pictures/{single.result.photo}/card/0.jpg").status_code == 200
    visitor.do("set_card", board=single.id, seen=single.revision, space="top2", content="empty")
    assert lessons(folder) == []
    visitor.do("undo", board=single.id)
    with DataFolder(folder).database.transaction() as db:
        again = seats.get(db, single.id).result
    # Undo decodes the stored evidence anew, so today's decoder gives the chances.
    assert again == replace(
        single.result, stack_chances=again.stack_chances, ranking=again.ranking, relies_on=again.relies_on
    )
    likeliest = {space: ranked[0] for space, ranked in single.result.ranking.items()} | {"top2": GIANT}
    assert {space: ranked[0] for space, ranked in again.ranking.items()} == likeliest
    assert {s: again.stack_chances[s] for s in again.board.faceup} == pytest.approx(
        {s: single.result.stack_chances[s] for s in again.board.faceup}, abs=0.01
    )


def test_the_weights_of_decoding_of_format_2(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "models")
    stored = json.loads(Path(shutil.copy(FIXTURES / "release-0.2" / "decoding.json", folder)).read_bytes())
    in_use = {name: value for name, value in stored["weights"].items() if name not in RETIRED[2]}
    assert asdict(Networks.load(folder).weights).items() >= in_use.items()


def test_a_database_of_version_3_keeps_its_causes_and_both_photos(home, visitor):
    shutil.copy(FIXTURES / "release-0.3" / "games.sqlite3", home)
    (single,) = singles()
    assert "Something covers this space." in visitor.screen(f"?board={single.id}")
    visitor.do("set_card", board=single.id, seen=single.revision, space="5", content="facedown")
    assert (singles()[0].result.board["4"], singles()[0].result.board["5"]) == ("blue-4-special", "facedown")


def test_the_weights_of_decoding_of_format_3(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "models")
    stored = json.loads(Path(shutil.copy(FIXTURES / "release-0.3" / "decoding.json", folder)).read_bytes())
    in_use = {name: value for name, value in stored["weights"].items() if name not in RETIRED[3]}
    assert asdict(Networks.load(folder).weights).items() >= in_use.items()


def test_a_journal_of_version_4(home, visitor):
    shutil.rmtree(home)
    shutil.copytree(FIXTURES / "release-0.3" / "journal", home)
    stored, (single,) = game(*read(games.all_ids)), singles()
    assert holds_all_of(json.loads(game_to_json(stored)), json.loads((home / "game.json").read_bytes()))
    assert sorted(stored.avatars.values()) == [0, 1]
    assert (single.round_number, lessons()) == (2, [single.result.board["top1"]])
    visitor.client.headers["Pixies-Author"] = "first.tab"
    for board_id in (north().id, single.id, single.id):
        visitor.do("undo", board=board_id)
    assert (list(north().result.board.giants), north().result.asks_about_stacks, lessons()) == (["top1"], True, [])
    assert game(stored.id).dismissed == stored.dismissed != ()


def test_a_database_of_version_5_keeps_its_looks_and_what_was_waiting(home, visitor):
    shutil.copy(FIXTURES / "release-0.3" / "looks" / "games.sqlite3", home)
    stored = game(*read(games.all_ids))
    assert stored.avatars == {"North": 2, "South": 1}
    assert all(part in visitor.screen(f"?game={stored.id}") for part in ("waiting for its seats", "for its player"))
    assert "Tap 2 more validated cards" in visitor.screen(f"?game={stored.id}&round=1")


def test_a_game_that_was_final_in_version_5_needs_no_look(home, visitor):
    shutil.copy(FIXTURES / "release-0.3" / "finished" / "games.sqlite3", home)
    (game_id,) = read(games.all_ids)
    assert (game(game_id).is_final, north().result.total) == (True, 4)
    visitor.do("rename_players", game=game_id, names={"South": "East"})
    visitor.do("type_total", **target(game(game_id).round(1)["East"].id), total="10")
    assert game(game_id).is_final


def test_a_database_of_version_6_keeps_what_is_unseen_and_a_removed_player(home, visitor):
    shutil.copy(FIXTURES / "release-0.4" / "games.sqlite3", home)
    (game_id,) = read(games.all_ids)
    assert [question.space for question in north().result.unseen] == ["5", "9"]
    assert {row.player: row.total for row in game(game_id).standings} == {"East": 24, "North": 15}
    visitor.client.headers["Pixies-Author"] = "ee5c9162.tab"
    for _ in range(2):
        visitor.do("undo", game=game_id)
    assert {row.player: row.total for row in game(game_id).standings} == {"South": 24, "North": 15, "West": 6}


def test_labelling_of_format_1_goes_on_where_it_was_left(home):
    shutil.rmtree(home)
    shutil.copytree(FIXTURES / "release-0.3" / "workbench", home)
    (single,), progress = singles(), label_progress.load(home, Path("/photos"))
    assert read(file_name, single.id) == "mine.json"
    assert (label_progress.last_folder(home), progress.current) == (Path("/photos"), "open.jpg")
    assert [(name, bool(saved.checked), bool(saved.problem)) for name, saved in progress.photos.items()] == [
        ("done.jpg", True, False),
        ("open.jpg", False, False),
        ("torn.jpg", False, True),
    ]
    first, _ = drafts.Draft(home, Path("/photos/open.jpg"), None).results
    assert (first.board, first.questions) == (single.result.board.place("8", "facedown"), ())


def test_a_deck_and_a_lesson_of_release_0_3_become_one_gallery(home, visitor):
    shutil.rmtree(home)
    shutil.copytree(FIXTURES / "release-0.3" / "deck-and-lesson", home)
    blue, before = "giant-row-blue-color", north().result
    assert (lessons(), before.board, [*before.matched]) == (sorted([*TWINS, blue, "red-5"]), PLAYED, ["top2"])
    visitor.do("name_card", picture=before.matched["top2"], giant=TWINS[0])
    assert [question.cause for question in north().result.questions] == ["renamed"]
    for _ in range(2):
        visitor.do("undo_learning")  # as a phone of that release may still send it
    assert (lessons(), game(north().game_id).is_final, north().result.total) == ([blue], True, before.total)
    visitor.do("set_card", **target(north().id), space="left2", content="empty")
    assert (lessons(), north().result.board["top2"], [*home.glob("deck/*")] != []) == ([], TWINS[1], True)


def test_an_archive_with_them_is_restored_whole(home, cli, tmp_path):
    shutil.rmtree(home)
    archive = shutil.make_archive(tmp_path / "archive", "zip", FIXTURES / "release-0.3" / "deck-and-lesson")
    assert cli("restore", archive).status == 0
    assert (len(stored_gallery().known_jpegs), stored_gallery().problems, north().result.board) == (4, [], PLAYED)


def test_a_gallery_of_version_7_and_a_draft_of_format_2(home, visitor):
    shutil.rmtree(home)
    shutil.copytree(FIXTURES / "release-0.4" / "gallery", home)
    (single,), draft = singles(), drafts.Draft(home, Path("/photos/open.jpg"), None)
    assert (lessons(), single.result.board) == (sorted([*TWINS, "giant-row-blue-color"]), PLAYED)
    visitor.do("undo", deck=True)
    visitor.do("name_card", picture=single.result.matched["top2"], giant=TWINS[0])
    assert ("red-5-x1" in lessons(), singles()[0].result.board["top2"]) == (True, TWINS[0])
    assert [draft.results[0].board[space] == "facedown" for space in "89"] == [True, False]
    draft.step(back=False)
    assert drafts.Draft(home, draft.photo, None).results[0].board["9"] == "facedown"


def test_a_database_of_version_8_and_a_board_file_with_an_undecided_twin(home, visitor):
    shutil.copy(FIXTURES / "release-0.5" / "games.sqlite3", home)
    (single,) = singles()
    assert (single.result.total, single.result.undecided, single.result.validated) == (26, ("top2",), ("1", "6"))
    visitor.do("tick", **target(single.id), space="9", checked=True)
    after = singles()[0].result
    assert ([(question.space, question.cause) for question in after.questions], after.total) == (
        [("left2", "astray")],
        35,
    )
    loaded = visitor.upload((FIXTURES / "release-0.5" / "board.json").read_bytes(), "board.json")
    assert (result(loaded).board, result(loaded).undecided) == (single.result.board, ("top2",))


def test_a_group_file_of_format_2(home, site):
    (folder := home / "groups" / ("a" * 24)).mkdir(parents=True)
    shutil.copy(FIXTURES / "release-0.5" / "group.json", folder)
    access = site.groups.access(folder.name)
    assert (access.name, access.phones, access.shut_out) == ("Tuesdays", ["1" * 32], {"2" * 32: "Mondays"})
