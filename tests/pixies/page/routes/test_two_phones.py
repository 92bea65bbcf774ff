import pytest

from tests.helpers import board_bytes, photo_bytes
from tests.pixies.page.routes.playing import ELEVEN, TEN, finish, move, place, start, tap, totals
from tests.pixies.stored import game, photographed, result, target
from tests.vision.factories import seen_board


@pytest.fixture
def other(new_visitor):
    return new_visitor()


@pytest.fixture
def game_id(visitor):
    return start(visitor, "A", "B")


@pytest.mark.parametrize("same_phone", [False, True])
def test_redoing_a_move_asks_before_it_replaces_a_score(visitor, other, game_id, same_phone):
    visitor.do("type_total", **place(game_id, "A"), total="11")
    move(visitor, place(game_id, "A"), place(game_id, "B"))
    first, second = (place(game_id, player)["board"] for player in "AB")
    visitor.do("undo", board=second)
    (visitor if same_phone else other).do("type_total", **place(game_id, "B"), total="22")
    refused = visitor.send("redo", board=first)
    assert (refused.status_code, "22 points that B" in refused.text, totals(game_id)) == (409, True, [11, 22])
    visitor.do("redo", board=first, overrule=True)
    assert totals(game_id) == [None, 11]
    visitor.do("undo", board=second)
    assert totals(game_id) == [11, 22]


def test_undoing_a_move_asks_where_the_old_place_is_taken(visitor, other, game_id):
    visitor.do("type_total", **place(game_id, "A"), total="11")
    move(visitor, place(game_id, "A"), place(game_id, "B"))
    other.do("type_total", **place(game_id, "A"), total="22")
    assert visitor.send("undo", board=place(game_id, "B")["board"]).status_code == 409
    visitor.do("undo", board=place(game_id, "B")["board"], overrule=True)
    assert totals(game_id) == [11, None]


def test_after_use_mine_either_phone_can_have_the_other_version_back(visitor, other, game_id):
    looked = place(game_id, "A")
    visitor.upload(board_bytes(TEN), "a.json", **looked)
    visitor.do("tick", **place(game_id, "A"), space="9", checked=True)
    theirs = result(looked["board"])
    assert other.send("type_total", **looked, total="50").status_code == 409
    other.do("type_total", **looked, total="50", overrule=True)
    other.do("undo", board=looked["board"])
    assert result(looked["board"]) == theirs
    other.do("redo", board=looked["board"])
    assert "Earlier versions" in visitor.screen(f"?board={looked['board']}&show=menu")
    tap(visitor, f"?board={looked['board']}&show=earlier", f"{theirs.total} points")
    assert result(looked["board"]) == theirs
    tap(other, f"?board={looked['board']}&show=earlier", "50 points")
    assert totals(game_id)[0] == 50


def test_an_equal_typed_total_asks_before_it_replaces_a_photo_and_not_before_its_like(visitor, other, game_id):
    looked = {player: place(game_id, player) for player in "AB"}
    total = result(photographed(seen_board(TEN), looked["A"]["board"])).total
    assert other.send("type_total", **looked["A"], total=str(total)).status_code == 409
    assert [phone.send("type_total", **looked["B"], total="9").status_code for phone in (visitor, other)] == [200, 200]


def test_two_phones_enter_one_board_by_hand(visitor, other, game_id):
    looked = place(game_id, "A")
    visitor.do("set_card", **looked, space="5", content="red-5")
    other.do("set_card", **looked, space="9", content="red-9")
    visitor.do("undo", board=looked["board"])
    assert result(looked["board"]).contents == {"9": "red-9"}


def test_an_answer_follows_its_board_when_another_phone_has_moved_it(visitor, other, game_id):
    for player, cards in zip("AB", (TEN, ELEVEN), strict=True):
        visitor.upload(board_bytes(cards), "a.json", **place(game_id, player))
    looked = place(game_id, "A")
    move(other, place(game_id, "A"), place(game_id, "B"))
    visitor.do("tick", **looked, space="9", checked=True)
    assert [seat.result.board for seat in game(game_id).round(1).values()] == [ELEVEN, TEN.validate("9")]


def test_a_rematch_on_two_phones_is_one_game(visitor, other, game_id):
    again = visitor.do("rematch", game=game_id)
    assert other.do("rematch", game=game_id) == again != game_id
    finish(visitor, again, A=(1, 1, 1), B=(2, 2, 2))
    assert other.do("rematch", game=game_id) != again


def test_saving_the_players_keeps_the_other_phones_change(visitor, other, game_id):
    form = {"game": game_id, "seats_of": game(game_id).first_seats}
    other.do("rename_players", **form, names={"A": "B", "B": "A"}, added="C")
    visitor.do("rename_players", **form, names={"A": "A", "B": "B"}, added="D")
    assert game(game_id).players == ("B", "A", "C", "D")
    refused = visitor.send("rename_players", **form, names={"A": "Ash", "B": "B"})
    assert (refused.status_code, "renamed A to B" in refused.text) == (409, True)
    visitor.do("rename_players", **form, names={"A": "Ash", "B": "B"}, overrule=True)
    assert game(game_id).players == ("Ash", "A", "C", "D")
    assert "renamed or removed Z" in visitor.send("rename_players", game=game_id, names={"Z": "Y"}).text


@pytest.mark.parametrize("since", ["an answer", "a photo", "an answer in another tab"])
def test_undoing_a_photo_asks_first_only_if_another_phone_has_worked_on_its_board(new_visitor, since):
    mine, theirs = new_visitor(), new_visitor()
    mine.client.headers["Pixies-Author"] = "mine.tab"
    theirs.client.headers["Pixies-Author"] = "mine.other" if "tab" in since else "theirs.tab"
    seat = place(start(mine, "A", "B"), "A")["board"]
    mine.upload(photo_bytes(), **target(seat))
    if since == "a photo":
        theirs.upload(photo_bytes(90), **target(seat))
    else:
        theirs.do("set_card", **target(seat), space="5", content="facedown")
    replies = [mine.send("undo", board=seat).status_code for _ in range(2)]
    assert (replies, bool(result(seat).contents)) == (([200, 200], False) if "tab" in since else ([409, 409], True))
