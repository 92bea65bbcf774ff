"""One question at a time, and one message for each cause."""

import io
import re

import numpy as np
import pytest
from PIL import Image

from pixies import recognize, recognize_table
from pixies.play.asks import asks_of_round
from pixies.storage import photos
from tests.helpers import board, board_bytes, photo_bytes, table_photo
from tests.pixies.page.routes.playing import ELEVEN, TEN, button, look, place, start, tap, totals, words
from tests.pixies.stored import game, photographed, read, result, target
from tests.vision.factories import MUG, SINGLE, seen_board

TWIN = "giant-column-red-validated"
HIDDEN = board("red-1-s3*", "red-4*", "red-5*", "red-8", "red-9", facedown="2367")
PLAIN = board("blue-1-s6*", "blue-4*", "blue-5*", facedown="236789")


def sheet(visitor, address):
    screen = visitor.screen(address)
    assert screen.count('<section id="ask-') == 1
    return screen.partition('<section id="ask-')[2]


def test_a_round_asks_in_the_order_of_the_reading(visitor):
    game_id = start(visitor, *"ABCD", flower_power=True, little_giants=True)
    table = visitor.upload(table_photo()[0], game=game_id)
    tap(visitor, f"?table={table}&seats=0123", "Score the round")
    expected = [
        ("ABCD"[question.tableau], question.space)
        for question in recognize_table(table_photo()[0]).questions
        if question.kind == "card"
    ]
    asks = asks_of_round(game(game_id), 1)
    assert [(ask.seat.player, ask.question.space) for ask in asks if ask.kind == "card"] == expected != []
    asks = [ask for ask in asks if not ask.is_a_glance]
    assert len(asks) > 1
    for skipped, ask in enumerate(asks):
        shown = sheet(visitor, f"?game={game_id}&round=1&skip={skipped}")
        assert shown.startswith(ask.id)
        assert all(part in shown for part in (f"{len(asks)} left", "Another card"))


def test_hidden_stacks_are_one_task_that_counts_down(visitor):
    game_id = start(visitor, "A", "B", "C")
    photographed(seen_board(HIDDEN, beneath=dict.fromkeys("145", SINGLE)), place(game_id, "A")["board"])
    photographed(seen_board(PLAIN), place(game_id, "B")["board"])
    photographed(
        seen_board(board("green-1-s5*", "green-2-s3*", "green-6-x1*", facedown="345789")), place(game_id, "C")["board"]
    )
    for task, space in (("3", "1"), ("2 more", "4"), ("1 more", "5")):
        shown = visitor.screen(f"?game={game_id}&round=1")
        assert all(part in shown for part in (f"Tap {task} validated card", 'data-count="3"', 'data-unchecked=""'))
        assert shown.count('class="panel marked"') == 1
        visitor.do("tick", **place(game_id, "A"), space=space, checked=True)


def test_a_tableau_alone_gives_no_count(visitor):
    assert "data-count" not in sheet(
        visitor, f"?board={photographed(seen_board(HIDDEN, beneath=dict.fromkeys('145', SINGLE)))}"
    )


@pytest.mark.parametrize("players", ["AB", "ABC"])
def test_one_tableau_at_several_seats_is_one_message_with_one_remedy(visitor, players):
    game_id = start(visitor, "A", "B", "C", flower_power=True, little_giants=True)
    for player in players:
        visitor.upload(photo_bytes(), **place(game_id, player))
    address = f"?game={game_id}&round=1"
    assert "were given the same cards. Whose is it?" in words(visitor, address)
    assert ("1 left" in sheet(visitor, address), sheet(visitor, address).count("<button")) == (True, len(players) + 3)
    tap(visitor, address, "<bdi>B</bdi>")
    assert [total is not None for total in totals(game_id)] == [False, True, False]
    visitor.do("undo", game=game_id, number=1)
    tap(visitor, address, "Leave it")
    assert game(game_id).checks == []


def test_too_few_cards_is_one_message_however_many_checks_it_breaks(visitor):
    game_id = start(visitor, "A", "B", "C")
    for player, cards in zip("ABC", (board("green-5", facedown="1234678"), ELEVEN, TEN.validate("5")), strict=True):
        visitor.upload(board_bytes(cards), "a.json", **place(game_id, player))
    address = f"?game={game_id}&round=1"
    assert words(visitor, address).count("cards fewer") == 1
    assert (
        "A holds 3 cards fewer than B and C;" in words(visitor, address),
        "All is right" in words(visitor, address),
    ) == (True, False)
    tap(visitor, address, "It was a misplay")
    assert not game(game_id).provisional
    visitor.do("undo", game=game_id, number=1)
    assert "A holds 3 cards" in words(visitor, address)


def test_undo_in_a_round_goes_back_through_this_phones_answers_at_every_seat(visitor, new_visitor):
    game_id = start(visitor, "A", "B")
    for player, cards in zip("AB", (TEN.place("top1", TWIN), ELEVEN), strict=True):
        new_visitor().upload(board_bytes(cards), "a.json", **place(game_id, player))
    states = [game(game_id)]
    for change in (
        button(visitor, f"?game={game_id}&round=1", "Turn Little Giants on"),
        {"action": "tick", **place(game_id, "A"), "space": "5", "checked": True},
        {"action": "tick", **place(game_id, "B"), "space": "5", "checked": False},
    ):
        visitor.do(**change)
        states.append(game(game_id))
    for before in [*states[-2::-1], states[0]]:
        visitor.do("undo", game=game_id, number=1)
        assert (game(game_id).standings, game(game_id).little_giants) == (before.standings, before.little_giants)


def test_a_covered_space_has_a_picture_too(visitor):
    board_id = photographed(seen_board(TEN.place("5", "empty")), spaces={"5": MUG})
    picture = re.search(r'src="(pictures/\w+/space/5.jpg)"', sheet(visitor, f"?board={board_id}"))[1]
    assert [visitor.client.get(address).status_code for address in (picture, picture.replace("5.jpg", "0.jpg"))] == [
        200,
        404,
    ]


def test_the_picture_of_a_space_shows_what_lies_there(visitor):
    shown = result(visitor.upload(photo_bytes()))
    picture, sighting = read(photos.picture, shown.photo), read(photos.sighting, shown.photo)

    def small(jpeg):
        return np.asarray(Image.open(io.BytesIO(jpeg)).resize((4, 5)), float)

    cards = {space: small(picture.tile(card)) for space, card in shown.cards.items() if space in shown.board.faceup}
    for space in cards:
        here = small(picture.tile_of_space(sighting, space))
        assert min(cards, key=lambda other: np.abs(cards[other] - here).sum()) == space


def test_twins_are_offered_by_what_they_do(visitor):
    (question,) = recognize(photo_bytes(), taught=False).questions
    board_id = visitor.upload(photo_bytes())
    assert sheet(visitor, f"?board={board_id}").count('class="effect ') == len(question.options) == 2
    assert "3 per validated card = 40 +4 4 per card with no spiral = 45" in words(visitor, f"?board={board_id}")
    visitor.do("set_card", **target(board_id), space=question.space, content=TWIN)
    assert 'class="ask card' not in visitor.screen(f"?board={board_id}")


def test_unequal_counts_are_asked_about_where_a_card_is_likeliest_to_hide(visitor):
    game_id = start(visitor, "More", "Fewer")
    for player, cards in (("More", ELEVEN), ("Fewer", TEN)):
        visitor.upload(board_bytes(cards), "board.json", **place(game_id, player))

    def suspect(at=None):
        return asks_of_round(game(game_id), 1, at and game(game_id).round(1)[at])[0].seat.player

    assert (suspect(), suspect("More")) == ("Fewer", "More")
    look(visitor, place(game_id, "Fewer")["board"])
    assert (suspect(), suspect("Fewer")) == ("More", "Fewer")
