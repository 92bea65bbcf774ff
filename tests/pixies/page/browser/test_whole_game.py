import csv
import json

from pixies.storage.store import Store
from playwright.sync_api import expect

from pixies import load_board, score
from tests.helpers import SAMPLE, STAND_INS, board, write_board
from tests.pixies.page.test_one_tableau import LABEL, TWIN

MARKUP, FORMULA = "**A** <img src=x> [b](c) :red[d]", "=1+1"


def test_three_rounds_to_a_winner_through_a_reload_and_a_killed_server(serve, new_phone):
    server = serve()
    phone = new_phone(server.url)
    phone.start_game(MARKUP, FORMULA, expansions=("Flower Power", "Little Giants"))
    phone.type_total(MARKUP, 1, 30)
    phone.type_total(FORMULA, 1, -4)
    phone.load_round(FORMULA, 2, SAMPLE)
    expect(phone.button(f"{FORMULA}, round 2")).to_contain_text("?")
    phone.page.reload()
    phone.tap(f"{FORMULA}, round 2")
    phone.tap(TWIN)
    points = score(LABEL, 2, True).total

    server.kill()
    serve(port=server.port)
    phone.page.reload()
    phone.sees_total(points)
    phone.tap("Done")
    phone.type_total(MARKUP, 2, points)
    phone.type_total(MARKUP, 3, 10)
    expect(phone.page.locator(".winner")).to_have_count(0)
    phone.type_total(FORMULA, 3, 44)
    phone.sees(f"{MARKUP} and {FORMULA} share the win")
    phone.type_total(FORMULA, 1, -5)
    phone.sees(f"{MARKUP} wins")

    rows = list(csv.reader(phone.download("Export CSV").read_text("utf-8-sig").splitlines()))
    assert rows[1][1] == MARKUP
    assert rows[2] == ["2", f"'{FORMULA}", "-5", str(points), "44", str(points + 39)]
    assert json.loads(phone.download("Export JSON").read_text())["winners"] == [MARKUP]

    phone.tap("Home")
    phone.tap(phone.page.get_by_role("button", name=MARKUP))
    phone.tap(phone.page.get_by_text("Expansions and deleting"))
    phone.tap("Delete game")
    assert Store().games() == []


def test_checks_across_the_table(phone, tmp_path):
    phone.start_game("A", "B" * 40)
    phone.load_round("A", 1, write_board(tmp_path / "a.json", board("red-1-s3*", "red-5", "red-9", facedown="234678")))
    more = board("blue-1-s6*", "red-5*", facedown="2346789")
    phone.load_round("B" * 40, 1, write_board(tmp_path / "b.json", more))
    phone.sees("A holds a card fewer than")
    phone.tap("The 9 is validated")
    expect(phone.page.get_by_text("a card fewer")).to_have_count(0)
    phone.sees("show the same card, red-5")
    expect(phone.button(f"Change {'B' * 40}'s card")).to_be_visible()
    phone.tap("Change A's card")
    phone.tap("blue 5")
    phone.tap("Done")
    expect(phone.page.locator(".notice")).to_have_count(0)


def test_two_phones_keep_their_work_and_a_stale_one_is_told(phone, new_phone):
    phone.start_game("A", "B")
    other = new_phone(phone.page.url)
    other.tap("B, round 1")
    other.page.get_by_label("Total counted by hand").fill("22")
    phone.type_total("A", 1, 11)
    other.page.wait_for_timeout(2500)  # long enough to be redrawn while half typed
    other.tap("Save total")
    expect(other.button("A, round 1")).to_have_text("11")
    expect(phone.button("B, round 1")).to_have_text("22")

    other.tap("A, round 2")
    phone.type_total("A", 2, 33)
    other.upload(SAMPLE)
    other.sees("changed on another phone")
    other.sees_total(33)


def test_six_photos_at_once_each_get_their_own_board(phone, new_phone):
    phone.start_game(*"ABCDEF")
    phones = [phone, *(new_phone(phone.page.url) for _ in range(5))]
    photos = sorted(STAND_INS.glob("*.jpg"))[:6]
    for each, player in zip(phones, "ABCDEF", strict=True):
        each.tap(f"{player}, round 1")
    for each, photo in zip(phones, photos, strict=True):
        each.page.locator("input[type=file]").set_input_files(photo)
    for each in phones:
        each.sees("Largest zone")
    read = [entry.sheet.board.faceup for entry in Store().games()[0].round(1).values()]
    assert read == [load_board(photo.with_suffix(".json")).faceup for photo in photos]
