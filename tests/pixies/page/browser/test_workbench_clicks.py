"""With each click, Streamlit's browser half sends every value that it has, even one that is out of date."""

import pytest
from playwright.sync_api import expect

from pixies import load_board, score
from tests.helpers import SAMPLE_LABEL, photo_bytes
from tests.pixies.page.routes.playing import TEN
from tests.pixies.stored import singles, written

IDLE = "[data-test-script-state=notRunning]"
NOTE_SENDING = """
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (data) { send.call(this, data); dispatchEvent(new Event("sent")); };
"""
CLICK_AFTER_SENDING = "(link, ms) => addEventListener('sent', () => setTimeout(() => link.click(), ms), { once: true })"


@pytest.fixture
def page(server, new_phone):
    return new_phone(f"{server.url}workbench", size=(1440, 900)).page


def tick(page, space):
    page.locator(f".st-key-space-{space}").get_by_text("Validated").click()


def test_dropped_photos_are_read_once(page):
    files = [{"name": f"{number}.jpg", "mimeType": "image/jpeg", "buffer": photo_bytes()} for number in range(8)]
    page.locator("input[type=file]").set_input_files(files)
    expect(page.get_by_role("heading", name="0.jpg")).to_be_visible(timeout=60_000)
    page.locator(IDLE).wait_for()
    tick(page, "9")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled(timeout=60_000)
    assert len(singles()) == len(files)


def test_a_second_undo_that_overtakes_the_screen_does_not_tick_again(page):
    page.locator("input[type=file]").set_input_files(SAMPLE_LABEL)
    total, board = page.get_by_role("heading", name="Total"), load_board(SAMPLE_LABEL)
    for space in "89":
        tick(page, space)
        expect(total).to_contain_text(str(score(board := board.validate(space, True)).total))
    # The first Undo's screen is held up on its way, so the second is sent with the old ticks.
    page.get_by_role("button", name="Undo").evaluate("""async button => {
      button.click();
      await new Promise(resolve => setTimeout(resolve));
      for (const start = performance.now(); performance.now() - start < 1000; );
      button.click();
    }""")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert singles()[0].result.board == load_board(SAMPLE_LABEL)


def test_another_screen_opens_while_a_look_for_changes_is_on_its_way(server, relay, new_phone):
    laptop, board_id = new_phone(relay.url + server.as_owner, size=(1440, 900), script=NOTE_SENDING), written(TEN)
    for after_ms in (0, 5, 20):
        laptop.page.goto(f"{relay.url}workbench?board={board_id}")
        expect(laptop.page.get_by_role("heading", name="Total")).to_be_visible()
        laptop.page.locator(IDLE).wait_for()
        laptop.page.get_by_role("link", name="Label").evaluate(CLICK_AFTER_SENDING, after_ms)
        expect(laptop.page.get_by_text("A folder", exact=True)).to_be_visible()
