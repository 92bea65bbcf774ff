"""A request of an earlier release, which may still be waiting on a phone, has the effect that it had."""

from pixies.storage import tables
from tests.helpers import board_bytes, photo_bytes
from tests.pixies.page.routes.playing import ELEVEN, TEN, place, start, totals
from tests.pixies.stored import game, read, result, singles, target, written


def test_undo_and_redo_in_a_round_and_in_a_game(visitor):
    game_id = start(visitor, "A", "B")
    visitor.do("receive", board_bytes(TEN), name="a.json", **place(game_id, "A"))
    scored = totals(game_id)
    visitor.do("undo_in_round", game=game_id, number=1)
    assert totals(game_id) != scored
    visitor.do("redo_in_round", game=game_id, number=1)
    assert totals(game_id) == scored
    visitor.do("rename_players", game=game_id, names={"A": "C"})
    visitor.do("undo_in_game", game=game_id)
    assert (game(game_id).players, totals(game_id)) == (("A", "B"), scored)


def test_bringing_back_a_board_that_was_replaced_or_deleted(visitor):
    board_id = written(TEN)
    first = result(board_id).tableau
    visitor.upload(board_bytes(ELEVEN), "a.json", **target(board_id))
    visitor.do("bring_back", tableau=first, **target(board_id))
    visitor.do("delete_board", board=board_id)
    assert singles() == []
    visitor.do("undo_deleting", subject=board_id)
    assert result(board_id).board == TEN


def test_a_photo_for_a_game_is_of_its_first_round_unless_it_names_another(visitor):
    game_id = start(visitor, "A", "B")
    for given, number in (({}, 1), ({"round": 3}, 3)):
        table = visitor.do("receive", photo_bytes(), name="a.jpg", game=game_id, **given)
        assert read(tables.get, table).round == number


def test_a_closer_photo_still_asks_before_it_replaces_other_cards(visitor):
    board_id = written(TEN)
    assert visitor.send("photograph_closer", photo_bytes(), name="a.jpg", **target(board_id)).status_code == 409


def test_a_request_that_has_lost_its_meaning_is_let_through(visitor):
    assert visitor.send("come_home", invitation="0" * 56).json() == {"go": None, "say": None}
