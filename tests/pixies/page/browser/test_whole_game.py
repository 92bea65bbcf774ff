import csv
import json
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from pixies.words.translator import Translator
from scoring.text import Plural, Text
from tests.helpers import table_photo
from tests.pixies.page.browser.answering import answer_all, labels_by_seat
from tests.pixies.page.routes.playing import place, start
from tests.pixies.page.routes.test_questions import HIDDEN, PLAIN
from tests.pixies.stored import game, photographed, result, target
from tests.vision.factories import MUG, SINGLE, seen_board
from training.generate import make_studio

MARKUP, FORMULA = "**A** <img src=x> [b](c) :red[d].{n}", "=1+1"
NAMES = ["Alder", "Birch", "Cedar", "Dogwood"]


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """Of the whole table, and of each of its tableaux, with their boards."""
    folder, (table, boards) = tmp_path_factory.mktemp("photos"), table_photo(11)
    studio = replace(make_studio(None, None, for_training=False), habits=("fanned",), sleeves=("none",), sharp=True)
    (folder / "table.jpg").write_bytes(table)
    for index, board in enumerate(boards):
        (folder / f"{index}.jpg").write_bytes(studio.scene([7, index], board).jpeg)
    return folder, boards


def _translating(language):
    say = Translator(language)
    return say, lambda *message, **fields: say(Text(*message, **fields))


def type_names(phone, _):
    phone.page.get_by_role("textbox", name=_("Player {number}", number=1)).tap()
    phone.page.keyboard.type("\n".join(NAMES))


def the_game(phone):
    return parse_qs(urlsplit(phone.page.url).query)["game"][0]


def check_round(phone, say, number, boards):
    """Answers, and returns each player's board."""
    labels = labels_by_seat(the_game(phone), number, boards)
    answer_all(phone, say, labels)
    seats = game(the_game(phone)).round(number)
    assert [(seat.result.board, seat.result.provisional) for seat in seats.values()] == [
        (label, False) for label in labels.values()
    ]
    return {player: seat.result.board for player, seat in seats.items()}


@pytest.mark.parametrize(("language", "camera_first"), [("en", True), ("fr", False)])
def test_a_game_of_four_by_table_photos_takes_at_most_10_taps_besides_answers(
    server, new_phone, tables, language, camera_first
):
    say, _ = _translating(language)
    phone = new_phone(server.url, locale=language)
    phone.photograph(tables[0][0]) if camera_first else phone.tap(_("New game"))
    type_names(phone, _)
    phone.tap(_("Start the game"))
    for number, (photo, boards) in enumerate(tables, 1):
        if number > 1 or not camera_first:
            phone.photograph(photo, _("Photograph round {number}", number=number))
        if number == 2:  # the photographer has moved
            phone.tap(_("No"))
        if number == 2 or (number == 1 and not camera_first):
            for tableau in range(3) if number == 1 else [number]:
                phone.sees(_("{player}, tap your cards", player=NAMES[tableau * (number == 1)]))
                phone.tap(phone.page.locator(".mark").nth(tableau))
        check_round(phone, say, number, boards)
        if number < 3:
            expect(phone.page.locator(".mark bdi").nth(number * (number > 1))).to_have_text(NAMES[0])
    assert phone.taps == (6 if camera_first else 10)

    played = game(the_game(phone))
    phone.sees(say(Plural("{players} wins", "{players} share the win", n=1, players=played.winners[0])))
    plain = Image.open(phone.download(_("Share the result")))
    phone.page.get_by_label(_("Share it with the table's photo")).check()
    with_photo = Image.open(phone.download(_("Share the result")))
    assert (plain.width, with_photo.height > plain.height + 400) == (1080, True)
    assert len(with_photo.crop((0, plain.height, 1080, with_photo.height)).getcolors(10**6)) > 10_000


def test_a_round_player_by_player(phone, photos):
    (folder, boards), say = photos, Translator("en")
    phone.start_game(*NAMES, expansions=["Little Giants"])
    game_id, phone.taps = the_game(phone), 0
    for index, name in enumerate(NAMES):
        phone.photograph(folder / f"{index}.jpg", f"Photograph {name}" if index else "Photograph round 1")
        if not index:
            phone.tap(name)
        answer_all(phone, say, labels_by_seat(game_id, 1, boards))
    assert phone.taps == len(NAMES) + 1
    phone.tap(phone.page.locator("footer .primary"))
    assert [*check_round(phone, say, 1, boards).values()] == boards

    phone.tap("Back to the game")
    phone.tap("Home")
    phone.sees("Game in progress")
    phone.tap("New game")
    phone.tap("Cedar")
    expect(phone.page.get_by_label("Player 1")).to_have_value("Cedar")
    expect(phone.page.get_by_label("Little Giants")).to_be_checked()


def test_a_table_needs_no_names(phone, photos):
    phone.photograph(photos[0] / "table.jpg")
    phone.page.get_by_role("textbox", name="Player 3").fill("Cedar")
    phone.tap("Start the game")
    answer_all(phone, Translator("en"), labels_by_seat(the_game(phone), 1, photos[1]))
    expect(phone.page.locator(".mark bdi")).to_have_text(["Player 1", "Player 2", "Cedar", "Player 4"])
    phone.tap(phone.page.locator(".mark", has_text="Cedar"))
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Cedar")
    phone.sees("Largest zone")
    phone.go_to("?view=new-game")
    expect(phone.page.locator("[data-name]")).to_have_text(["Cedar"])


def test_hidden_stacks_end_by_themselves_and_the_other_phone_follows(server, new_phone, new_visitor):
    game_id = start(new_visitor(), "A", "B")
    mine = photographed(seen_board(HIDDEN, beneath=dict.fromkeys("145", SINGLE)), place(game_id, "A")["board"])
    photographed(seen_board(PLAIN), place(game_id, "B")["board"])
    phone, other = (new_phone(f"{server.url}?game={game_id}&round=1") for _ in range(2))
    phone.sees("Tap 3 validated cards")
    phone.page.wait_for_function("!document.getAnimations().length")
    places = [phone.tile(space).bounding_box() for space in "189"]
    for space in "1994":
        expect(phone.page.locator("#shield")).to_have_count(0)  # or Playwright scrolls to get round it
        phone.tap(phone.stack(space))
    assert [phone.tile(space).bounding_box() for space in "189"] == places
    for space in "85":  # the first is a slip
        other.sees("Tap 1 more validated card")
        phone.tap(phone.stack(space))
        expect(other.page.locator(".marked")).to_have_count(0)
        if space == "8":
            phone.tap("Undo")
    assert (result(mine).board, game(game_id).provisional) == (HIDDEN, False)


def test_a_tap_does_not_land_on_a_question_that_another_phone_has_just_brought_up(server, new_phone, new_visitor):
    other = new_visitor()
    board_id = photographed(seen_board(HIDDEN.place("8", "empty").place("9", "empty")), spaces={"8": MUG, "9": MUG})
    phone = new_phone(f"{server.url}?board={board_id}")
    asked = phone.page.locator(".ask").get_attribute("id")
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    other.do("set_card", **target(board_id), space=asked[-1], content="facedown")
    expect(phone.page.locator(f"#{asked}")).to_have_count(0)
    box, before = phone.page.locator(".ask .options button").first.bounding_box(), result(board_id)
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    phone.page.clock.resume()
    phone.tap("Menu")
    assert result(board_id) == before


def test_names_stay_text_and_can_be_mended(phone):
    phone.start_game(MARKUP, "Brich")
    phone.tap("Menu")
    phone.tap("Players")
    phone.page.get_by_label("Player 2").fill(FORMULA)
    phone.tap("Save")
    for number in (1, 2, 3):
        phone.type_total(MARKUP, number, 10)
        phone.type_total(FORMULA, number, 10)
    phone.sees(f"{MARKUP} and {FORMULA} share the win")
    finished = phone.page.url
    phone.tap("Rematch")
    assert (phone.page.url != finished, game(the_game(phone)).players) == (True, (MARKUP, FORMULA))
    phone.page.go_back()
    phone.sees("share the win")
    phone.tap("Menu")
    phone.open_files()
    rows = list(csv.reader(phone.download("Export as CSV").read_text("utf-8-sig").splitlines()))
    assert [row[1] for row in rows[1:]] == [MARKUP, f"'{FORMULA}"]
    assert json.loads(phone.download("Export as JSON").read_text())["winners"] == [MARKUP, FORMULA]
    phone.tap("Français")
    phone.sees("gagnent ex æquo")
    phone.page.reload()
    phone.tap("Supprimer la partie")
    phone.sees("Nouvelle partie")


@pytest.mark.parametrize(("choice", "total"), [("Keep the one here", "12"), ("Use the file", "11")])
def test_loading_an_export_that_differs_asks_which_to_keep(phone, choice, total):
    phone.start_game("A", "B")
    phone.type_total("A", 1, 11)
    phone.tap("Menu")
    phone.open_files()
    export, address = phone.download("Export as JSON"), phone.page.url.partition("&")[0]
    phone.tap("Close")
    phone.type_total("A", 1, 12)
    phone.tap("Home")
    phone.upload(export, phone.page.locator("#gallery"))
    phone.tap(choice)
    phone.page.goto(address)
    expect(phone.button("A, round 1")).to_have_text(total)
