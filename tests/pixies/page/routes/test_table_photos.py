import re

import pytest

from pixies.storage import photos
from scoring.round_score import score
from tests.helpers import board, table_photo
from tests.pixies.page.routes.playing import TEN, button, finish, look, move, place, start, tap, totals
from tests.pixies.stored import game, photographed, photographed_table, read, result, singles, target
from tests.vision.factories import seen_board

BLUE = board("blue-1-s6*", "blue-5", "blue-4", facedown="236789")
GREEN = board("green-1-s5*", "green-2-s3", "green-6-x1", facedown="345789")
THREE = [TEN, BLUE, GREEN]


def seating(visitor, table, seats, number=1):
    return button(visitor, f"?table={table}&round={number}&seats={seats}", "Score the round")


def boards(game_id, number=1):
    return [seat.result.board for seat in game(game_id).round(number).values()]


@pytest.fixture
def game_id(visitor):
    return start(visitor, "A", "B", "C")


@pytest.fixture
def table(visitor, game_id):
    table = photographed_table(game_id, 1, map(seen_board, THREE))
    visitor.do(**seating(visitor, table, "012"))
    return table


def test_changing_the_seats_keeps_every_answer_and_retake(visitor, game_id, table):
    visitor.do("set_card", **place(game_id, "A"), space="9", content="blue-9-x6")
    photographed(seen_board(BLUE), place(game_id, "B")["board"])
    visitor.do("type_total", **place(game_id, "C"), total="7")
    before = [seat.result for seat in game(game_id).round(1).values()]
    assert (before[0].board["9"], len(before[1].photos), before[2].total) == ("blue-9-x6", 2, 7)
    for seats, order in (("120", (2, 0, 1)), ("021", (0, 2, 1)), ("012", (0, 1, 2))):
        assert "This replaces" not in visitor.screen(f"?table={table}&seats={seats}")
        visitor.do(**seating(visitor, table, seats))
        after = [seat.result for seat in game(game_id).round(1).values()]
        assert [(shown.tableau, shown.board, shown.total) for shown in after] == [
            (before[n].tableau, before[n].board, before[n].total) for n in order
        ]


def test_one_board_is_never_at_two_seats(visitor, game_id, table):
    first, second, _ = (seat.id for seat in game(game_id).round(1).values())
    assert visitor.send("seat_table", table=table, seated={0: first, 1: first}, seen={}).status_code == 400
    visitor.do("seat_table", table=table, seated={0: second, 1: None, 2: None}, seen={})
    assert totals(game_id) == [None, score(TEN).total, None]


def test_a_stale_score_the_round_keeps_the_answers(visitor, new_visitor, game_id):
    other, table = new_visitor(), photographed_table(game_id, 1, map(seen_board, THREE))
    same, differing = seating(other, table, "012"), seating(other, table, "102")
    visitor.do(**seating(visitor, table, "012"))
    visitor.do("set_card", **place(game_id, "A"), space="9", content="blue-9-x6")
    answered = TEN.place("9", "blue-9-x6")
    other.do(**same)
    assert (other.send(**differing).status_code, boards(game_id)) == (409, [answered, BLUE, GREEN])
    other.do(**differing, overrule=True)
    assert boards(game_id) == [BLUE, answered, GREEN]


def test_a_second_photo_of_the_table_finds_each_tableau_wherever_it_is_seated(visitor, game_id, table):
    visitor.do("set_card", **place(game_id, "A"), space="9", content="blue-9-x6")
    again = photographed_table(game_id, 1, map(seen_board, THREE[::-1]))
    visitor.do(**seating(visitor, again, "012"))
    assert boards(game_id) == [GREEN, BLUE, TEN.place("9", "blue-9-x6")]
    visitor.do("undo", board=place(game_id, "B")["board"])
    assert (boards(game_id)[0], game(game_id).table_of(1).table) == (TEN.place("9", "blue-9-x6"), table)


@pytest.mark.parametrize("mend", ["undo", "take back", "move"])
def test_a_photo_for_the_wrong_round_gives_that_round_its_scores_back(visitor, game_id, mend):
    for player, total in zip("ABC", "123", strict=True):
        visitor.do("type_total", **place(game_id, player), total=total)
    table = photographed_table(game_id, 1, map(seen_board, THREE))
    visitor.do(**seating(visitor, table, "012"))
    if mend == "undo":
        visitor.do("undo", board=place(game_id, "C")["board"])
    else:
        visitor.do("set_card", **place(game_id, "A"), space="9", content="facedown")
    if mend == "take back":
        tap(visitor, f"?game={game_id}&round=1&show=menu", "Take the photo back")
    if mend != "move":
        assert (totals(game_id), "waiting for its seats" in visitor.screen(f"?game={game_id}")) == ([1, 2, 3], True)
    visitor.do(**seating(visitor, table, "012", 2))
    first = TEN if mend == "undo" else TEN.place("9", "facedown")
    assert (totals(game_id), boards(game_id, 2)) == ([1, 2, 3], [first, BLUE, GREEN])
    assert ["table-photo" in visitor.screen(f"?game={game_id}&round={n}") for n in (1, 2)] == [False, True]


def test_seats_mended_by_a_swap_are_proposed_for_the_next_round_and_the_rematch(visitor, game_id, table):
    move(visitor, place(game_id, "A"), place(game_id, "B"))
    visitor.do("rename_players", game=game_id, names={"C": "D"})
    later = photographed_table(game_id, 2, map(seen_board, THREE))
    assert "A, tap your cards" in visitor.screen(f"?table={later}")
    tap(visitor, f"?table={later}", "Board 2")
    assert boards(game_id, 2) == [BLUE, TEN, GREEN]
    assert game(visitor.do("rematch", game=game_id)).clockwise == ("B", "A", "D")


def test_a_game_started_from_a_single_board_takes_its_answers_along(visitor):
    single = visitor.do("score_the_middle", table=visitor.upload(table_photo()[0]))
    space = next(iter(result(single).board.faceup))
    visitor.do("set_card", **target(single), space=space, content="facedown")
    corrected, table = result(single).board, re.search(r"\?table=(\w+)", visitor.screen(f"?board={single}"))[1]
    game_id = visitor.do(
        "start_game", names=dict(enumerate("ABCD")), flower_power=True, little_giants=True, table=table
    )
    assert corrected.contents in [cards.contents for cards in boards(game_id)]
    assert (singles(), "several players" in visitor.screen(f"?game={game_id}&round=1")) == ([], False)


def test_a_finished_game_keeps_only_the_pictures_that_it_shows(visitor, game_id, table):
    first = [seat.result.photo for seat in game(game_id).round(1).values()]
    again = photographed_table(game_id, 1, map(seen_board, THREE))
    visitor.do(**seating(visitor, again, "012"))
    shown = [seat.result.photo for seat in game(game_id).round(1).values()]
    finish(visitor, game_id, A=(1, 1), B=(2, 2), C=(3,))
    assert all(read(photos.has_picture, photo) for photo in first)
    finish(visitor, game_id, C=(3, 3))
    assert [read(photos.has_picture, photo) for photo in first + shown] == [False] * 3 + [True] * 3
    assert [visitor.client.get(f"/tables/{photo}.jpg").status_code for photo in (table, again)] == [404, 200]
    visitor.do("undo", board=place(game_id, "A")["board"])
    assert (boards(game_id), "pictures/" in visitor.screen(f"?board={place(game_id, 'A')['board']}")) == (THREE, False)


def test_a_single_board_keeps_its_earlier_pictures_until_it_is_final(visitor):
    board_id, taken = None, []
    for cards in THREE:
        taken.append(result(board_id := photographed(seen_board(cards.place("3", "green-red-3")), board_id)).photo)
    assert all(read(photos.has_picture, photo) for photo in taken)
    look(visitor, board_id)
    assert [read(photos.has_picture, photo) for photo in taken] == [False, False, True]


@pytest.mark.parametrize("mend", ["move it back", "take it back", "move it on"])
@pytest.mark.parametrize("scored_by", ["typing", "a photo"])
def test_a_round_that_was_scored_later_gets_its_scores_back_too(visitor, game_id, scored_by, mend):
    table = photographed_table(game_id, 2, map(seen_board, THREE))
    visitor.do(**seating(visitor, table, "012", 2))
    finish(visitor, game_id, A=(1,), B=(2,), C=(3,))
    if scored_by == "a photo":
        last = photographed_table(game_id, 3, map(seen_board, THREE[::-1]))
        visitor.do(**seating(visitor, last, "012", 3))
    before = totals(game_id, 3), game(game_id).table_of(3)
    visitor.do(**seating(visitor, table, "012", 3))
    if mend != "take it back":  # a typed total moves with the photo, but stays when that is taken back
        visitor.do("type_total", **place(game_id, "C", 3), total="7")
    visitor.do(**seating(visitor, table, "102", 3))
    if mend == "take it back":
        tap(visitor, f"?game={game_id}&round=3&show=menu", "Take the photo back")
    else:
        visitor.do(**seating(visitor, table, "012", number := 2 if mend == "move it back" else 1))
        assert (boards(game_id, number)[:2], totals(game_id, number)[2]) == ([TEN, BLUE], 7)
    assert (totals(game_id, 3), game(game_id).table_of(3)) == before
