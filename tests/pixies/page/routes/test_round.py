"""A round on one screen: proposed seats, marked boards, and one confirmation."""

import json
from dataclasses import replace

import numpy as np
import pytest
from msgspec.structs import replace as with_fields
from PIL import Image

from pixies import recognize
from pixies.service.placing import Target, place_photo
from pixies.service.reading_process import Read
from pixies.storage import games
from tests.decks import photo_of
from tests.helpers import board, board_bytes, encoded, photo_bytes, table_photo
from tests.pixies.page.routes.playing import ELEVEN, TEN, button, finish, place, start, tap, totals, words
from tests.pixies.page.routes.test_camera import LATER
from tests.pixies.page.routes.test_table_photos import THREE, boards
from tests.pixies.stored import (
    game,
    keeping_score,
    lessons,
    made_up_photo,
    photographed,
    result,
    singles,
    target,
    through_the_camera,
    written,
)
from tests.vision.factories import SINGLE, dropped, seen, seen_board

VALIDATED, NO_SPIRALS = "giant-column-red-validated", "giant-column-red-no-spirals"
MIDDLES = [(0.5, 0.8), (0.2, 0.3), (0.8, 0.3)]
SEATS = "Is each name on the right cards?"


def in_round(game_id, number=1):
    return f"?game={game_id}&round={number}"


def stacked(cards, habit=None):
    return seen_board(cards, beneath=dict.fromkeys(cards.validated, habit) if habit else ())


def seated(visitor, habits=(None,) * 3):
    game_id = start(visitor, "A", "B", "C")
    table = through_the_camera(game_id, *map(stacked, THREE, habits), middles=MIDDLES)["table"]
    tap(visitor, f"?table={table}&seats=012", "Score the round")
    return game_id


def test_a_question_waits_until_the_names_are_confirmed(visitor):
    game_id = seated(visitor)
    visitor.do("set_game_expansion", game=game_id, expansion="little_giants", on=True)
    with_a_giant = LATER[1].place("top2", NO_SPIRALS)
    through_the_camera(game_id, *map(seen_board, (LATER[0], with_a_giant, LATER[2])), middles=MIDDLES)
    for is_confirmed in (False, True):
        shown = words(visitor, in_round(game_id, 2))
        assert (f"{SEATS} Yes No" not in shown, "What lies here?" in shown) == (is_confirmed, is_confirmed)
        tap(visitor, in_round(game_id, 2), "Undo" if is_confirmed else "Yes")
    assert SEATS in words(visitor, in_round(game_id, 2))


def test_a_doubtful_tick_is_marked_until_it_is_tapped_and_never_with_a_question_mark(visitor):
    board_id = photographed(seen_board(TEN, beneath={"5": dropped(0)}))
    address = f"?board={board_id}"
    assert (visitor.screen(address).count("stack unsure"), 'class="doubt"' in visitor.screen(address)) == (1, False)
    assert "Tap a card to change it." in words(visitor, address)
    visitor.do("tick", **target(board_id), space="5", checked=True)
    assert "stack unsure" not in visitor.screen(address)


def test_the_next_round_is_seated_as_the_last_and_is_not_final_until_confirmed(visitor):
    game_id = seated(visitor)
    go = through_the_camera(game_id, *map(seen_board, LATER), middles=[*MIDDLES[1:], MIDDLES[0]])
    assert (go, boards(game_id, 2)) == ({"game": game_id, "round": 2}, [LATER[2], *LATER[:2]])
    shown = words(visitor, in_round(game_id, 2))
    assert (SEATS in shown, "Leave the cards on the table" in shown, game(game_id).provisional) == (True, True, True)
    exported = json.loads(visitor.client.get(f"/files/game/{game_id}.json").content)
    assert [row["provisional"] for row in exported["rounds"]] == [False] * 3 + [True] * 3 + [False] * 3

    tap(visitor, in_round(game_id, 2), "Yes")
    assert (game(game_id).provisional, "Leave the cards" in words(visitor, in_round(game_id, 2))) == (False, False)
    for step, provisional in (("Undo", True), ("Redo", False), ("Undo", True), ("Redo", False), ("Redo", False)):
        tap(visitor, in_round(game_id, 2), step)
        assert game(game_id).provisional == provisional
    visitor.do("type_total", **place(game_id, "A", 2), total="3")
    assert not game(game_id).provisional


def test_a_players_way_of_stacking_tells_the_seats_when_the_photographer_has_moved(visitor):
    game_id = seated(visitor, [dropped(), None, None])
    through_the_camera(game_id, *map(stacked, LATER, [None, dropped(), None]), middles=MIDDLES)
    assert boards(game_id, 2) == [*LATER[1:], LATER[0]]


def test_no_seats_are_proposed_over_a_score_or_for_fewer_players(visitor):
    game_id = seated(visitor)
    fewer = through_the_camera(game_id, *map(seen_board, LATER[:2]))
    visitor.do("delete_table", **fewer)
    visitor.do("type_total", **place(game_id, "B", 2), total="7")
    assert "table" in through_the_camera(game_id, *map(seen_board, LATER))
    assert totals(game_id, 2) == [None, 7, None]


def doubted(content, space, rival, chance=0.1):
    card = seen(content, space, rival=rival)
    return replace(card, cards=np.where(card.cards == np.log(0.3), np.log(chance / 2), card.cards))


def test_one_button_confirms_every_marked_board_in_one_step_and_leads_to_the_podium(visitor):
    game_id = start(visitor, "A", "B")
    finish(visitor, game_id, A=(1, 2), B=(3, 4))
    cards = [card for card in seen_board(TEN, beneath={"1": dropped(1)}) if card.read_as != "red-9"]
    photographed([*cards, doubted("red-9", "9", "yellow-red-9")], place(game_id, "A")["board"])
    photographed(
        seen_board(board("blue-1-s6*", "blue-5", facedown="2346789"), beneath={"1": dropped(1)}),
        place(game_id, "B")["board"],
    )
    before, screen = game(game_id), visitor.screen(in_round(game_id))
    assert (screen.count('class="panel marked"'), screen.count(" doubted "), 'class="ask ' in screen) == (2, 1, False)

    assert visitor.send(**button(visitor, in_round(game_id), "All is right")).json()["go"] == f"?game={game_id}"
    assert (game(game_id).is_final, boards(game_id)[0]) == (True, TEN)
    tap(visitor, in_round(game_id), "Undo")
    assert [seat.result for seat in game(game_id).seats] == [seat.result for seat in before.seats]


def test_the_one_button_neither_answers_a_twin_nor_overrules_another_phone(visitor, new_visitor):
    game_id = start(visitor, "A", "B", little_giants=True)
    mine = photographed(
        seen_board(TEN.place("top2", VALIDATED), beneath={"1": dropped(1)}), place(game_id, "A")["board"]
    )
    confirming = button(visitor, in_round(game_id), "All is right")
    new_visitor().do("tick", **target(mine), space="9", checked=True)
    assert visitor.send(**confirming).status_code == 409
    tap(visitor, in_round(game_id), "All is right")
    assert [question.between_twins for question in result(mine).questions] == [True]


def test_twins_that_score_the_same_are_asked_about_once_they_do_not(visitor):
    cards = board("red-1-s3", "red-5*", "red-9", facedown="234678", top1=VALIDATED)
    board_id = photographed(seen_board(cards))
    assert (result(board_id).card_questions, "either twin" in words(visitor, f"?board={board_id}")) == ([], True)
    visitor.do("tick", **target(board_id), space="1", checked=True)
    assert [question.between_twins for question in result(board_id).card_questions] == [True]


def test_both_twins_on_one_board_are_scored_either_way_round():
    shown = result(photographed(seen_board(TEN.place("top1", VALIDATED).place("top2", NO_SPIRALS))))
    assert {
        shown.total_with("top1", twin) - shown.total_with("top1", NO_SPIRALS) for twin in (VALIDATED, NO_SPIRALS)
    } == {0, 7}


def test_a_twin_on_a_table_says_once_that_it_may_be_forgotten_and_then_why_it_is_asked_again(visitor):
    game_id, said = start(visitor, *"ABCD", flower_power=True, little_giants=True), []
    tap(visitor, f"?table={visitor.upload(table_photo()[0], game=game_id)}&seats=0123", "Score the round")
    while 'class="ask card' in (screen := visitor.screen(in_round(game_id))):
        assert ('polygon class="asking"' in screen, "Show your 14 Giants once" in screen, "deck/small" in screen) == (
            True,
            True,
            False,
        )
        said.append("you may be asked again" in screen)
        tap(visitor, in_round(game_id), "would-score")
    assert said == [True] + [False] * max(1, len(said) - 1)
    visitor.do("forget_deck")
    for photo, is_again in ((photo_bytes(), False), (photo_bytes(90), True)):
        address = f"?board={visitor.upload(photo)}"
        assert ("Asked again" in words(visitor, address)) == is_again
        tap(visitor, address, "would-score")


def test_clearing_a_round_clears_every_board_and_one_undo_brings_them_back(visitor):
    game_id = seated(visitor)
    through_the_camera(game_id, *map(seen_board, LATER))
    before, address = totals(game_id, 2), in_round(game_id, 2)
    tap(visitor, f"{address}&show=menu", "Clear this round")
    assert (totals(game_id, 2), game(game_id).provisional) == ([None] * 3, False)
    assert "table-photo" not in visitor.screen(address)
    tap(visitor, address, "Undo")
    assert (totals(game_id, 2), SEATS in words(visitor, address)) == (before, True)


def test_a_table_waits_on_the_home_screen_for_its_players_and_leaves_no_board(visitor):
    address = visitor.send("photograph", table_photo()[0], name="a.jpg").json()["go"]
    assert (singles(), f'href="{address}"' in visitor.screen()) == ([], True)
    tap(visitor, address, "Score one player only")
    (single,) = singles()
    assert (single.result.board, "is waiting" in words(visitor)) == (recognize(table_photo()[0]).board, False)
    tap(visitor, visitor.send("photograph", table_photo()[0], name="a.jpg").json()["go"], "Discard the photo")
    assert "is waiting" not in words(visitor)


def close_up(space):
    reading = recognize(photo_bytes())
    corners = reading.spaces[space].corners_xy
    card = Image.fromarray(reading.photo).crop((*(corners.min(0) - 20), *(corners.max(0) + 20)))
    return encoded(card.resize((card.width * 4, card.height * 4)), quality=92), reading.board


def test_a_close_up_of_one_card_settles_that_card_and_no_other(visitor):
    photo, true = close_up("4")
    others = [card for card in seen_board(true) if card.read_as != true["4"] or not card.beneath]
    board_id = photographed([*others, seen("blue-4", "4", rival=true["4"], beneath=SINGLE)])
    before = result(board_id)
    assert before.board["4"] == "blue-4" != true["4"]
    assert (
        "no card that can lie there"
        in visitor.send("photograph", photo, closer=True, name="a", space="2", **target(board_id)).text
    )
    visitor.do("photograph", photo, closer=True, name="a", space="4", **target(board_id))
    after = result(board_id)
    assert (after.board, after.photo) == (before.board.place("4", true["4"]), before.photo)
    assert ([question.space for question in after.card_questions], lessons()) == (["top2"], [])


def test_a_closer_photo_is_of_the_same_cards_though_one_was_set_wrongly():
    board_id = photographed(seen_board(TEN))
    closer = Read(made_up_photo(seen_board(board("red-1-s3*", "red-5-x1", facedown="24"))), None, ())
    to = Target(**target(board_id), is_closer=True)
    with keeping_score() as keeper:
        place_photo(closer, False, to, keeper)
    assert len(result(board_id).photos) == 2


def test_the_giants_laid_out_are_pointed_to_my_deck(visitor):
    for_a_board = target(written(TEN))
    assert "Give this photo to My deck" in visitor.send("photograph", photo_of(), name="a.jpg", **for_a_board).text


def test_a_game_has_one_date_which_is_when_it_ended(visitor):
    game_id = start(visitor, "A", "B")
    finish(visitor, game_id, A=(1, 2, 3), B=(3, 4, 5))
    dates = {"created": "2026-03-06T23:30:00+00:00", "ended": "2026-03-07T00:20:00+00:00"}
    ended = with_fields(game(game_id), **dates)
    with keeping_score() as keeper:
        games.save(keeper.db, ended)
    assert ["Mar 7, 2026" in visitor.screen(address) for address in (f"?game={game_id}", "?view=all")] == [True, True]


@pytest.mark.parametrize(("other", "choice"), [("mine.other", "Leave it"), ("theirs.tab", None)])
def test_only_another_phone_is_called_another_phone(new_visitor, other, choice):
    mine, theirs = new_visitor(), new_visitor()
    mine.client.headers["Pixies-Author"], theirs.client.headers["Pixies-Author"] = "mine.tab", other
    seen_before = place(start(mine, "A", "B"), "A")
    theirs.upload(board_bytes(ELEVEN), "a.json", **seen_before)
    reply = mine.send("type_total", **seen_before, total="3").json()
    assert (reply.get("theirs"), "Another phone" in reply["error"]) == (choice, not choice)
