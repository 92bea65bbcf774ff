import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pixies import score
from pixies.words.translator import Translator
from scoring.names import card_name
from scoring.text import Plural, Text
from tests.helpers import table_photo
from tests.pixies.stored import game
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


def answer(phone, say, game_id, number, truths):
    """Answers whatever the screen asks as a player who sees the cards would, and counts none of those taps."""
    taps, asks = phone.taps, phone.page.locator(".question, .stacks, .notice[id^=notice-] .options")
    labels = {seat.id: truths[player] for player, seat in game(game_id).round(number).items()}
    while asks.count():
        kind, seat_id, *space = (asks.first.get_attribute("id") or "notice-").split("-")
        if kind == "question":
            phone.tap(
                asks.first.get_by_role("button", name=say.capitalized(card_name(labels[seat_id][space[0]])), exact=True)
            )
        elif kind == "stacks":
            for space in labels[seat_id].faceup:
                box = phone.page.locator(f"#stack-{seat_id}-{space}")
                if box.is_checked() != (space in labels[seat_id].validated):
                    phone.tap(box)
            phone.tap(phone.page.locator(f"#confirm-{seat_id}"))
        else:
            phone.tap(asks.first.get_by_role("button").last)
    phone.taps = taps


@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_evening(relay, new_phone, photos, language):
    (folder, boards), say = photos, Translator(language)
    phone, truths = new_phone(relay.url, locale=language), dict(zip(NAMES, boards, strict=True))

    def _(*message, **fields):
        return say(Text(*message, **fields))

    phone.tap(_("New game"))
    phone.page.get_by_label(_("Player {number}", number=1)).tap()
    for name in NAMES:
        phone.page.keyboard.type(name + "\n")
    for expansion in ("Flower Power", "Little Giants"):
        phone.page.get_by_label(expansion).check()
    phone.tap(_("Start the game"))
    game_id = phone.page.url.partition("game=")[2]

    phone.taps = 0
    for index, name in enumerate(NAMES):
        phone.photograph(folder / f"{index}.jpg", _("Photograph {player}", player=name))
        answer(phone, say, game_id, 1, truths)
    phone.tap(_("See the standings"))
    assert phone.taps == len(NAMES) + 1

    phone.photograph(folder / "table.jpg", _("Photograph the table"))
    totals = [int(text.strip("?")) for text in phone.page.locator(".mark b").all_text_contents()]
    clockwise = [min(NAMES, key=lambda name: abs(score(truths[name], 2, True).total - total)) for total in totals]
    for name in clockwise[:-1]:
        phone.tap(name)
    phone.tap(_("Score the round"))
    answer(phone, say, game_id, 2, truths)
    phone.tap(_("See the standings"))

    # The photographer has moved round by one seat.
    truths = {clockwise[(index + 1) % 4]: truths[name] for index, name in enumerate(clockwise)}
    phone.taps = 0
    phone.photograph(folder / "table.jpg", _("Photograph the table"))
    phone.tap(_("Turn"))
    phone.tap(_("Score the round"))
    answer(phone, say, game_id, 3, truths)
    assert phone.taps == 3
    phone.tap(_("See the standings"))

    played = game(game_id)
    for number, labels in ((1, dict(zip(NAMES, boards, strict=True))), (3, truths)):
        assert {player: seat.result.board for player, seat in played.round(number).items()} == labels
    assert not played.provisional
    phone.sees(say(Plural("{players} wins", "{players} share the win", n=1, players=played.winners[0])))
    poster = Image.open(phone.download(_("Share the result")))
    assert (poster.width, len(np.unique(poster)) > 100) == (1080, True)

    phone.tap(_("Rematch"))
    assert game(phone.page.url.partition("game=")[2]).players == tuple(NAMES)
    phone.tap(_("Home"))
    phone.sees(_("Game in progress"))
    phone.tap(_("New game"))
    phone.tap("Cedar")
    expect(phone.page.get_by_label(_("Player {number}", number=1))).to_have_value("Cedar")
    expect(phone.page.get_by_label("Flower Power")).to_be_checked()


def test_a_table_photo_from_home_offers_a_game(phone, photos):
    phone.photograph(photos[0] / "table.jpg")
    phone.tap("Start a game with these 4 players")
    for number, name in enumerate(NAMES, 1):
        phone.page.get_by_role("textbox", name=f"Player {number}").fill(name)
    phone.tap("Start the game")
    expect(phone.page.locator(".mark bdi")).to_have_text(NAMES)
    phone.tap(phone.page.locator(".mark", has_text="Cedar"))
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Cedar")
    phone.sees("Largest zone")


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
    phone.tap("Menu")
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
    export, address = phone.download("Export as JSON"), phone.page.url.partition("&")[0]
    phone.tap("Close")
    phone.type_total("A", 1, 12)
    phone.tap("Home")
    phone.upload(export, phone.page.locator("#gallery"))
    phone.tap(choice)
    phone.page.goto(address)
    expect(phone.button("A, round 1")).to_have_text(total)
