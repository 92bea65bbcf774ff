"""On the smallest phones, and in the longer language, nothing that a guest needs is hidden or broken."""

import pytest
from playwright.sync_api import expect

from tests.helpers import board, table_photo
from tests.pixies.page.routes.playing import TEN, finish, start
from tests.pixies.stored import photographed, written
from tests.vision.factories import dropped, seen_board
from vision.decoded import Question

NAMES = ("Maximilienne", "Jean-Christophe", "Anne-Charlotte", "Barthélemy", "Gwendoline", "Éléonore")
SMALL = [((375, 553), "en"), ((320, 568), "fr")]
BROKEN_WORDS = """(captions) => captions.flatMap(({ lastChild: text }) =>
  [...text.data.matchAll(/\\p{L}+/gu)].filter((word) => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(String))"""
OVERFLOWING = "(cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.textContent)"


@pytest.mark.parametrize(("size", "locale"), SMALL)
def test_a_question_shows_every_answer_and_its_card_and_a_look_begins_at_the_top(server, new_phone, size, locale):
    colors = ("blue-color", "blue-cancel-crosses", "multi-not-validated", "green-color")
    giants = tuple(f"giant-row-{kind}" for kind in colors)
    asked = written(board("red-5").place("left1", giants[0]), (Question("left1", "card", giants),))
    phone = new_phone(f"{server.url}?board={asked}", size=size, locale=locale, reduced_motion="reduce")
    captions = phone.page.locator(".ask .options button > .grow")
    expect(captions).to_have_count(len(giants))
    phone.settle()
    assert captions.evaluate_all(BROKEN_WORDS) == []
    assert phone.page.locator("footer").evaluate("sheet => sheet.scrollHeight - sheet.clientHeight") == 0
    expect(phone.page.locator("#another")).to_be_in_viewport(ratio=1)
    expect(phone.tile("left1")).to_be_in_viewport(ratio=0.4)

    phone.go_to(f"?board={photographed(seen_board(TEN, beneath={'5': dropped(0)}))}")
    expect(phone.tile("1")).to_be_in_viewport(ratio=1)
    last_card, button = (phone.tile("9").bounding_box(), phone.page.locator("#look-answers").bounding_box())
    assert button["y"] >= last_card["y"] + last_card["height"]


def test_names_stay_whole_and_leave_room_for_the_photo_and_the_fields(server, new_phone, request):
    visitor = request.getfixturevalue("new_visitor")()
    finish(visitor, ended := start(visitor, *NAMES), **{name: (60, 60, 60 - n) for n, name in enumerate(NAMES)})
    playing = start(visitor, *NAMES[:4])
    to_seat, to_name = visitor.upload(table_photo()[0], game=playing), visitor.upload(table_photo()[0])
    phone = new_phone(server.url, size=(320, 568), locale="fr", reduced_motion="reduce")
    expect(phone.page.locator(".screen")).to_be_visible()
    for address in ("?view=all", f"?game={ended}", f"?game={ended}&round=1", f"?game={playing}"):
        phone.go_to(address)
        assert phone.page.locator(".player bdi").evaluate_all(BROKEN_WORDS) == [], address
        assert phone.page.locator("th").evaluate_all(OVERFLOWING) == [], address
    phone.go_to(f"?table={to_seat}")
    expect(phone.page.locator(".table-photo")).to_be_in_viewport(ratio=1)
    phone.go_to(f"?table={to_name}")
    for part in (".table-photo", ".name input"):
        expect(phone.page.locator(part).first).to_be_in_viewport(ratio=1)
