"""A guess is never stated as a fact, and a player's word changes only what they said."""

import json

import pytest

from benchmarks.datasets import stand_in_digests
from pixies.service.stand_ins import DIGESTS
from pixies.storage.examples import names
from tests.decks import TWINS, played
from tests.helpers import SHARED, STAND_INS, board, board_bytes, needs_shared
from tests.pixies.page.routes.playing import look, place, start
from tests.pixies.stored import game, lessons, photographed, result, target
from tests.vision.factories import dropped, seen_board

#: No card of column 2 is validated, and each shows a spiral, so either twin gives nothing.
EITHER = board("red-1-s3*", "blue-2-s4", "red-4*", "red-6*", "red-9", facedown="37", top2=TWINS[0])
FIRST = board("red-1-s3*", "red-3-s4", "red-4*", "red-6*", "red-9", facedown="2578")
SECOND = board("blue-1-s6*", "blue-4*", "blue-5*", "green-7", "blue-8-x3", facedown="2369")


@pytest.fixture
def undecided(visitor):
    board_id = look(visitor, photographed(seen_board(EITHER), teaches=True))
    visitor.do("set_board_expansion", **target(board_id), expansion="flower_power", on=False)
    assert (result(board_id).undecided, result(board_id).provisional) == (("top2",), False)
    return board_id


def test_the_breakdown_names_neither_twin_until_one_tap_does(visitor, undecided):
    screen = visitor.screen(f"?board={undecided}")
    assert "either twin" in screen
    assert "in its column" not in screen.partition("which-twin")[0]
    visitor.do("set_card", **target(undecided), space="top2", content=TWINS[1])
    assert "either twin" not in visitor.screen(f"?board={undecided}")


def test_a_twin_stays_undecided_in_a_board_file_and_an_export(visitor, undecided, cli, tmp_path):
    (file := tmp_path / "board.json").write_bytes(visitor.client.get(f"/files/board/{undecided}.json").content)
    (line,) = cli("score", file, "--json").lines
    assert (line["board"]["undecided"], line["questions"], line["final"]) == (["top2"], [], True)
    assert "giant-red-?" in cli("score", file).out
    game_id = start(visitor, "North", "South", little_giants=True)
    visitor.upload(file.read_bytes(), "board.json", **place(game_id, "North"))
    export = visitor.client.get(f"/files/game/{game_id}.json").json()
    copy = visitor.upload(json.dumps(export | {"id": "0" * 12}).encode(), "game.json")
    for loaded in (visitor.upload(file.read_bytes(), "board.json"), game(copy).round(1)["North"].id):
        assert (result(loaded).undecided, result(loaded).questions) == (("top2",), ())
        visitor.do("set_card", **target(loaded), space="5", content="red-5")
        assert [{*question.options} for question in result(loaded).questions] == [{*TWINS}]


def test_an_example_asks_about_its_twins_first(visitor, undecided, home):
    address = visitor.send("save_example", board=undecided).json()["go"]
    assert (names(home), "twin-example-top2" in visitor.screen(address)) == ([], True)
    visitor.do("set_card", **target(undecided), space="top2", content=TWINS[1])
    visitor.do("save_example", board=undecided)
    assert json.loads((home / "examples" / f"{names(home)[0]}.json").read_bytes())["top"][1] == TWINS[1]


@pytest.fixture
def settled(visitor):
    """A round of two. Space 3 of the first board shows the faintest sign of a stack, and so does 7 of the second."""
    game_id = start(visitor, "North", "South")
    seats = [game(game_id).round(1)[player].id for player in ("North", "South")]
    for seat, cards, faint in zip(seats, (FIRST, SECOND), "37", strict=True):
        photographed(seen_board(cards, beneath={faint: dropped(-1)}), seat)
    assert [(result(seat).board, result(seat).provisional) for seat in seats] == [(FIRST, False), (SECOND, False)]
    return game_id, *seats


@pytest.mark.parametrize(("space", "checked"), [("4", False), ("9", True)])
def test_a_corrected_tick_moves_no_other_and_the_count_is_a_warning(visitor, settled, space, checked):
    game_id, north, south = settled
    visitor.do("tick", **target(north), space=space, checked=checked)
    assert [result(north).board, result(south).board] == [FIRST.validate(space, checked), SECOND]
    assert ([check.key for check in game(game_id).checks], game(game_id).provisional) == (["1:counts"], True)
    visitor.do("undo", board=north)
    assert (result(north).board, game(game_id).checks) == (FIRST, [])


def test_a_card_that_is_added_on_bare_table_has_no_tick(visitor):
    game_id = start(visitor, "North", "South")
    visitor.upload(board_bytes(SECOND), "board.json", **place(game_id, "South"))
    short = FIRST.place("5", "empty").validate("6", False)
    north = look(visitor, photographed(seen_board(short), game(game_id).round(1)["North"].id))
    visitor.do("set_card", **target(north), space="5", content="red-5")
    assert result(north).board == short.place("5", "red-5")


def test_a_card_that_another_player_holds_is_told_at_once(visitor):
    game_id = start(visitor, "North", "South", "East")
    south = photographed(seen_board(SECOND), game(game_id).round(1)["South"].id)
    north = photographed(seen_board(FIRST.validate("6", False)), game(game_id).round(1)["North"].id)
    assert result(north).needs_a_look
    visitor.do("set_card", **target(north), space="5", content="blue-5")
    assert (result(south).board, result(south).card_questions) == (SECOND, [])
    for address in (f"?board={north}", f"?game={game_id}&round=1"):
        assert "Tap what is really there" in visitor.screen(address)


def test_an_answer_says_when_it_has_taught(visitor):
    boards = [visitor.upload(played(TWINS[1])), photographed(seen_board(EITHER))]
    said = [visitor.send("set_card", **target(cards), space="top2", content=TWINS[1]).json()["say"] for cards in boards]
    assert said == ["My deck has learnt this Giant.", None]


def test_the_projects_own_drawings_never_teach(visitor):
    assert DIGESTS.read_text().split() == stand_in_digests(), "Run python -m benchmarks.datasets."
    board_id = visitor.upload((STAND_INS.parent / "careless" / "giants-opposite.jpg").read_bytes())
    question = result(board_id).card_questions[0]
    visitor.do("set_card", **target(board_id), space=question.space, content=question.options[0])
    assert lessons() == []


@needs_shared
def test_one_taught_giant_lets_no_other_game_into_my_deck(visitor):
    visitor.do("set_card", **target(visitor.upload(played(TWINS[1]))), space="top2", content=TWINS[1])
    for photo in (SHARED / "not-pixies").glob("*.jpg"):
        assert visitor.send("show_cards", photo.read_bytes(), name=photo.name).status_code != 200


@needs_shared
def test_a_slip_about_a_giants_colour_is_asked_about_on_the_next_photo(visitor):
    slipped, fresh = ((SHARED / "photos" / "dealt" / name).read_bytes() for name in ("10.jpg", "09.jpg"))
    visitor.do("set_card", **target(visitor.upload(slipped)), space="left2", content="giant-row-green-color")
    (question,) = (question for question in result(visitor.upload(fresh)).questions if question.cause == "disputed")
    assert {"giant-row-red-color", "giant-row-green-color"} <= {*question.options}
