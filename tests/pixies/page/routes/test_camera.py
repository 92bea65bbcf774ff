"""One button takes every photo."""

import html
import re

import numpy as np
import pytest
from PIL import Image

from pixies import recognize
from tests.helpers import STAND_INS, board, encoded, photo_bytes, table_photo
from tests.pixies.page.routes.playing import TEN, button, finish, place, start, tap, totals, words
from tests.pixies.page.routes.test_table_photos import BLUE, GREEN, THREE, boards
from tests.pixies.stored import game, result, singles, target, through_the_camera
from tests.vision.factories import seen_board

YELLOW = board("yellow-1-s4*", "yellow-5", "yellow-9-x2", facedown="234678")
LATER = [YELLOW, board("red-4*", "red-8", facedown="1235679"), board("blue-9-x6*", "green-5", facedown="1234678")]


@pytest.fixture
def game_id(visitor):
    return start(visitor, "A", "B", "C")


def photograph(visitor, game_id, *cards):
    """With the button as this phone shows it. Returns the address that it leads to."""
    turn = button(visitor, f"?game={game_id}", "Photograph").get("turn")
    go = through_the_camera(game_id, *map(seen_board, cards), turn=turn, author=visitor.client.headers["Pixies-Author"])
    return "?" + "&".join(f"{name}={value}" for name, value in go.items())


def give(visitor, address, player):
    assert "Whose cards are these?" in words(visitor, address)
    tap(visitor, address, f"<bdi>{player}</bdi>")


def test_the_home_screen_has_one_camera_which_tells_a_table_from_a_tableau(visitor):
    assert visitor.screen().count('data-source="camera"') == 1
    replies = [visitor.send("photograph", photo, name="a.jpg").json() for photo in (photo_bytes(), table_photo()[0])]
    assert ["Largest zone" in words(visitor, reply["go"]) for reply in replies] == [True, False]
    assert "Who is playing?" in words(visitor, replies[1]["go"])


def test_a_phone_that_goes_round_the_table_is_asked_once(visitor, game_id):
    give(visitor, photograph(visitor, game_id, BLUE), "B")
    for player, cards in zip("CABCA", [GREEN, TEN, *LATER], strict=True):
        assert f"Photograph {player}" in words(visitor, f"?game={game_id}")
        photograph(visitor, game_id, cards)
    assert (boards(game_id), boards(game_id, 2), singles()) == (THREE, [LATER[2], *LATER[:2]], [])


def test_each_phone_keeps_to_its_own_player(new_visitor, game_id):
    phones = [new_visitor() for _ in "ABC"]
    for phone, player, cards in zip(phones, "CA", (GREEN, TEN), strict=False):
        give(phone, photograph(phone, game_id, cards), player)
    photograph(phones[2], game_id, BLUE)
    for phone, cards in zip(phones, LATER, strict=True):
        photograph(phone, game_id, cards)
    assert (boards(game_id), boards(game_id, 2)) == (THREE, [*LATER[1:], LATER[0]])


def test_a_photo_whose_turn_was_taken_meanwhile_asks_and_waits(visitor, game_id):
    turn = place(game_id, "A")
    visitor.do("type_total", **turn, total="5")
    single = through_the_camera(game_id, seen_board(BLUE), turn=turn["board"])["board"]
    assert (totals(game_id), "1 photo is waiting" in words(visitor, f"?game={game_id}")) == ([5, None, None], True)
    tap(visitor, f"?board={single}", "not from this game")
    assert ("Largest zone" in words(visitor, f"?board={single}"), "waiting" in words(visitor, f"?game={game_id}")) == (
        True,
        False,
    )


def test_undoing_whose_they_are_asks_again(visitor, game_id):
    give(visitor, address := photograph(visitor, game_id, BLUE), "A")
    visitor.do("undo", board=place(game_id, "A")["board"])
    give(visitor, address, "B")
    assert (totals(game_id)[0], boards(game_id)[1], singles()) == (None, BLUE, [])


def test_the_same_cards_again_are_a_retake_and_never_the_next_players(visitor, game_id):
    give(visitor, photograph(visitor, game_id, TEN), "A")
    photograph(visitor, game_id, TEN)
    assert [len(seat.result.photos) for seat in game(game_id).round(1).values()] == [2, 0, 0]
    for cards in (BLUE, GREEN):
        photograph(visitor, game_id, cards)
    tap(visitor, photograph(visitor, game_id, GREEN), "C&#39;s of round 1, again")
    assert (len(result(place(game_id, "C")["board"]).photos), totals(game_id, 2), singles()) == (2, [None] * 3, [])


def test_players_pick_their_tableaux_and_later_one_tap_does(visitor, game_id):
    address = photograph(visitor, game_id, GREEN, TEN, BLUE)
    assert "A, tap your cards" in words(visitor, address)
    assert "B, tap your cards" in words(visitor, f"{address}&seats=x0x")
    tap(visitor, f"{address}&seats=x0x", "Board 3")
    photograph(visitor, game_id, *LATER)
    address = f"?table={game(game_id).table_of(2).table}&seats=turned"
    assert "A, tap your cards" in words(visitor, address)
    tap(visitor, f"{address}&who=1", "Board 1")
    assert (boards(game_id), boards(game_id, 2)) == (THREE, [LATER[2], *LATER[:2]])


def test_a_phone_that_was_still_picking_is_shown_the_seats_that_another_chose(visitor, new_visitor, game_id):
    other, address = new_visitor(), photograph(visitor, game_id, *THREE)
    begun = html.unescape(re.search(r'id="mark-3"[^>]*href="([^"]*)', other.screen(address))[1])
    tap(visitor, f"{address}&seats=012", "Score the round")
    for screen in (address, begun):
        assert "tap your cards" not in words(other, screen)
        tap(other, screen, "Score the round")
        assert boards(game_id) == THREE


def test_a_close_up_of_some_cards_takes_nothing_from_the_board(visitor):
    board_id, reading = visitor.upload(photo_bytes()), recognize(photo_bytes())
    before, corners = result(board_id), np.concatenate([reading.spaces[space].corners_xy for space in "456789"])
    close_up = Image.fromarray(reading.photo).crop((*(corners.min(0) - 15), *(corners.max(0) + 15)))
    visitor.do("photograph", encoded(close_up, quality=92), closer=True, name="a.jpg", **target(board_id))
    after = result(board_id)
    assert (after.board, after.questions, after.notices) == (before.board, before.questions, before.notices)
    assert (len(after.photos), after.photo, after.cards) == (2, before.photo, before.cards)


def test_a_closer_photo_finds_its_tableau_among_others(visitor):
    game_id = start(visitor, *"ABCD", little_giants=True)
    tap(visitor, f"?table={visitor.upload(table_photo()[0], game=game_id)}&seats=0123", "Score the round")
    visitor.do("photograph", table_photo()[0], closer=True, name="a.jpg", **place(game_id, "C"))
    results = [seat.result for seat in game(game_id).round(1).values()]
    assert ([len(shown.photos) for shown in results], "several_tableaux" in results[2].warnings) == (
        [1, 1, 2, 1],
        False,
    )


def test_a_table_that_shows_a_round_again_joins_it(visitor, game_id):
    visitor.do(**button(visitor, photograph(visitor, game_id, *THREE) + "&seats=012", "Score the round"))
    address = photograph(visitor, game_id, *THREE[::-1])
    assert "the cards of round 1 again" in words(visitor, address)
    tap(visitor, address, "Score the round")
    assert (boards(game_id), totals(game_id, 2)) == (THREE, [None] * 3)


def test_tables_that_come_together_after_an_outage_take_the_rounds_in_order(visitor, game_id):
    addresses = [photograph(visitor, game_id, *cards) for cards in (THREE, LATER)]
    for address in addresses:
        assert address in visitor.screen(f"?game={game_id}")
        tap(visitor, f"{address}&seats=012", "Score the round")
    assert (boards(game_id), boards(game_id, 2), "waiting" in words(visitor, f"?game={game_id}")) == (
        THREE,
        LATER,
        False,
    )


def test_a_photo_of_part_of_the_table_seats_those_who_are_in_it(visitor, game_id):
    address = photograph(visitor, game_id, BLUE, GREEN)
    assert "No cards were found for A;" in words(visitor, f"{address}&seats=12")
    tap(visitor, f"{address}&seats=1x", "The others are not in the photo")
    assert [bool(cards.contents) for cards in boards(game_id)] == [False, True, False]


def test_a_table_taken_for_an_old_game_can_start_a_new_one(visitor, game_id):
    form = visitor.screen(photograph(visitor, game_id, *THREE) + "&new=1")
    table = form.partition("tables/")[2].partition(".")[0]
    new = visitor.do("start_game", names=dict(enumerate("DEF")), flower_power=False, little_giants=False, table=table)
    assert (boards(new), "waiting" in words(visitor, f"?game={game_id}")) == (THREE, False)


def test_a_photo_for_a_game_that_has_ended_is_no_part_of_it(visitor, game_id):
    finish(visitor, game_id, **dict.fromkeys("ABC", (1, 1, 1)))
    table = through_the_camera(game_id, *map(seen_board, THREE))["table"]
    assert "Who is playing?" in words(visitor, f"?table={table}")


def test_a_single_board_can_start_a_game(visitor):
    single = through_the_camera(None, seen_board(TEN))["board"]
    game_id = visitor.do("start_game", names={0: "A", 1: "B"}, flower_power=False, little_giants=False, board=single)
    assert (boards(game_id)[0], singles()) == (TEN, [])


def test_a_closer_photo_adds_to_its_board_and_other_cards_ask_first(visitor):
    board_id, other = visitor.upload(photo_bytes()), min(STAND_INS.glob("*.jpg")).read_bytes()
    assert visitor.do("photograph", photo_bytes(90), closer=True, name="a.jpg", **target(board_id)) == ""
    before = result(board_id)
    refused = visitor.send("photograph", other, closer=True, name="a.jpg", **target(board_id))
    assert (refused.status_code, result(board_id), len(before.photos)) == (409, before, 2)
    visitor.do("photograph", other, closer=True, name="a.jpg", **target(board_id), overrule=True)
    assert result(board_id).board != before.board
