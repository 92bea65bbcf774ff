import io
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from pixies import load_board, score
from pixies.storage import deleted
from scoring.cards import CARDS, DECK
from scoring.spaces import SPACES, contents_for
from tests.helpers import SAMPLE_LABEL, STAND_INS, board, board_bytes, dealt_boards, encoded, photo_bytes, sample_image
from tests.pixies.page.routes.playing import look
from tests.pixies.stored import photographed, result, singles, target, written
from tests.vision.factories import MUG, fanned, seen, seen_board

A, B = "giant-column-red-validated", "giant-column-red-no-spirals"
PLAYED = board("red-1-s3*", "blue-4*", "red-6*", "red-9", facedown="2378")
LABEL = load_board(SAMPLE_LABEL)
corrections = st.sampled_from(SPACES).flatmap(lambda s: st.tuples(st.just(s), st.sampled_from(contents_for(s))))


def test_a_request_that_arrives_twice_is_done_once(visitor):
    replies = [visitor.send("photograph", photo_bytes(), id="once", name="a.jpg").json() for _ in range(2)]
    assert replies[0] == replies[1]
    (single,) = singles()
    for space in "19":
        visitor.do("tick", **target(single.id), space=space, checked=True)
    for _ in range(2):
        visitor.do("undo", id="twice", board=single.id)
    assert result(single.id).board.validated == LABEL.validated | {"1"}


def test_two_phones_on_one_board(visitor, new_visitor):
    other, looked = new_visitor(), target(written(PLAYED))
    visitor.do("set_card", **looked, space="5", content="red-5")
    other.do("tick", **looked, space="9", checked=True)
    assert result(looked["board"]).board == PLAYED.place("5", "red-5").validate("9")
    assert other.send("set_card", **looked, space="5", content="red-5").status_code == 200
    other.do("undo", board=looked["board"])

    conflict = other.send("set_card", **looked, space="5", content="blue-5")
    assert (conflict.status_code, "space 5: red 5" in conflict.json()["error"]) == (409, True)
    other.do("set_card", **looked, space="5", content="blue-5", overrule=True)
    assert result(looked["board"]).board["5"] == "blue-5"


def test_undo_and_redo_take_only_this_phones_changes(visitor, new_visitor):
    other, board_id = new_visitor(), written(PLAYED)
    visitor.do("set_card", **target(board_id), space="5", content="red-5")
    other.do("tick", **target(board_id), space="9", checked=True)
    for _ in range(2):
        visitor.do("undo", board=board_id)
        assert result(board_id).board == PLAYED.validate("9")
    visitor.do("redo", board=board_id)
    assert result(board_id).board == PLAYED.validate("9").place("5", "red-5")
    other.upload(photo_bytes(), **target(board_id))
    visitor.do("undo", board=board_id)
    assert result(board_id).board.faceup == LABEL.faceup


def test_a_twin_that_is_moved_on_a_photo_leaves_its_place_empty(visitor):
    board_id = photographed(seen_board(PLAYED.place("top1", A)))
    visitor.do("set_card", **target(board_id), space="top3", content=result(board_id).board["top1"])
    assert (result(board_id).board.giants.keys(), result(board_id).questions) == ({"top3"}, ())


def test_picking_the_numbered_card_keeps_its_stack(visitor):
    doubtful = seen("red-5", "5", kinds={"back": 0.9999, "numbered": 0.0001}, beneath=fanned())
    board_id = photographed([*seen_board(PLAYED), doubtful])
    assert result(board_id).board["5"] == "facedown"
    visitor.do("set_card", **target(board_id), space="5", content="red-5")
    shown = result(board_id)
    assert (shown.board, shown.questions) == (PLAYED.place("5", "red-5").validate("5"), ())


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(dealt_boards, st.lists(st.tuples(corrections, st.booleans()), max_size=5))
def test_what_a_player_said_stands_whatever_the_photo_showed(visitor, cards, steps):
    board_id, said = photographed(seen_board(cards)), {}
    for (space, content), validated in steps:
        visitor.do("set_card", **target(board_id), space=space, content=content)
        said = {s: c for s, c in said.items() if c != content or c not in DECK} | {space: content}
        if content in CARDS:
            visitor.do("set_validated", **target(board_id), space=space, validated=validated)
        shown = result(board_id)
        assert (space in shown.board.validated) == (validated and content in CARDS)
        assert {space: shown.board[space] for space in said} == said
        assert not said.keys() & {question.space for question in shown.questions}
    assert 'class="board' in visitor.screen(f"?board={board_id}")


def test_a_downloaded_board_loads_with_the_same_total(visitor):
    board_id = visitor.upload(board_bytes(PLAYED), "board.json")
    visitor.do("set_round", **target(board_id), number=3)
    visitor.do("set_board_expansion", **target(board_id), expansion="flower_power", on=True)
    again = visitor.upload(visitor.client.get(f"/files/board/{board_id}.json").content, "pixies-board.json")
    assert result(again).score == result(board_id).score != score(PLAYED)


def test_the_picture_has_no_metadata_and_an_example_follows_corrections(visitor, new_visitor, home, cli):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[2] = (48.0, 51.0, 30.0)
    board_id = visitor.upload(encoded(sample_image(), exif=exif, comment="private", quality=92))
    assert "no open question" in visitor.send("save_example", board=board_id).json()["error"]
    visitor.do("set_card", **target(board_id), space="top2", content=A)
    assert "no open question" in visitor.send("save_example", board=board_id).json()["error"]
    new_visitor().do("save_example", board=look(visitor, board_id))
    visitor.do("set_card", **target(board_id), space="top2", content=B)
    (saved,) = home.glob("examples/*.jpg")
    assert [name for name, _ in Image.open(saved).applist] == ["APP0"]
    assert b"private" not in (home / "games.sqlite3").read_bytes()
    assert load_board(saved.with_suffix(".json")) == LABEL
    assert cli("eval", saved.parent, "--min-exact", 1).status == 0
    archive = ZipFile(io.BytesIO(visitor.client.get("/files/examples.zip").content))
    assert archive.namelist() == [f"examples/{saved.name}", f"examples/{saved.stem}.json"]


def test_deleting_a_board_deletes_its_picture_and_gives_the_space_back(visitor, home, monkeypatch):
    monkeypatch.setattr(deleted, "UNDO_SECONDS", 0)
    written(PLAYED)
    before = (home / "games.sqlite3").stat().st_size
    board_id = visitor.upload(photo_bytes())
    picture = f"/pictures/{result(board_id).photo}/whole.jpg"
    assert "immutable" in visitor.client.get(picture).headers["cache-control"]
    visitor.do("delete_board", board=board_id)
    assert "it may have been deleted" in visitor.screen(f"?board={board_id}")
    assert visitor.client.get(picture).status_code == 404
    assert (home / "games.sqlite3").stat().st_size <= before + 8192


def test_a_photo_for_a_board_that_has_gone_is_kept(visitor):
    reply = visitor.send("photograph", photo_bytes(), name="a.jpg", board="gone").json()
    assert ("kept as a single board" in reply["say"], reply["go"]) == (True, f"?board={singles()[0].id}")


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("no_such_action", {}),
        ("tick", {"space": "5"}),
        ("tick", {"space": "5", "checked": "yes"}),
        ("tick", {"space": "2", "checked": True}),
        ("set_card", {"space": "0", "content": "red-5"}),
        ("set_card", {"space": "4", "content": "red-5"}),
        ("set_round", {"number": 4}),
        ("set_round", {"number": True}),
        ("set_board_expansion", {"expansion": "flowerpower", "on": False}),
        ("type_total", {"total": "4.5"}),
        ("type_total", {"total": "10", "subtotals": {"zone": "4"}}),
    ],
)
def test_a_request_that_makes_no_sense_is_refused_and_changes_nothing(visitor, action, arguments):
    board_id = written(PLAYED)
    response = visitor.send(action, **target(board_id), **arguments)
    assert (response.status_code, result(board_id).board) == (400, PLAYED)
    assert response.json()["error"].endswith(".")


def test_a_damaged_database_is_explained(visitor, home):
    written(PLAYED)
    with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as db:
        db.execute("UPDATE seats SET seat = '{'")
    assert "is damaged and was left as it is" in visitor.screen()
    (home / "games.sqlite3").write_bytes(b"junk" * 999)
    assert "is damaged and was left as it is" in visitor.screen()
    assert visitor.send("try_sample").status_code == 507
    assert (home / "games.sqlite3").read_bytes() == b"junk" * 999


@pytest.mark.parametrize(
    ("language", "words"), [("en", "Something covers this space."), ("fr", "Quelque chose recouvre cette case.")]
)
def test_a_question_about_a_covered_space_says_so(visitor, language, words):
    visitor.client.headers["Accept-Language"] = language
    assert words in visitor.screen(f"?board={photographed(seen_board(PLAYED), spaces={'5': MUG})}")


def test_a_second_photo_keeps_the_answers_and_what_the_first_showed(visitor):
    doubtful = seen("red-5-x1", "5", rival="red-5", beneath=fanned(0))
    board_id = photographed([*seen_board(PLAYED), doubtful, seen(A, "top1")])
    visitor.do("set_card", **target(board_id), space="top1", content=B)
    closer = [*seen_board(PLAYED.place("9", "empty")), seen("red-5", "5", beneath=fanned()), seen(A, "top1")]
    shown = result(photographed(closer, board_id, spaces={"9": MUG}))
    assert (shown.board, shown.questions) == (PLAYED.place("5", "red-5").validate("5").place("top1", B), ())


def test_an_uploaded_retake_keeps_the_answers_and_another_tableau_starts_afresh(visitor):
    board_id = visitor.upload(photo_bytes())
    visitor.do("set_validated", **target(board_id), space="5", validated=True)
    visitor.upload(photo_bytes(90), **target(board_id))
    assert result(board_id).board.validated == LABEL.validated | {"5"}
    visitor.upload(min(STAND_INS.glob("*.jpg")).read_bytes(), **target(board_id))
    assert result(board_id).answered_stacks == ()
    visitor.do("undo", board=board_id)
    assert result(board_id).board.validated == LABEL.validated | {"5"}
