"""Photos through a relay that delays and cuts the connection: `python -m benchmarks.uploads --help`."""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.rig.chromium import launch
from benchmarks.rig.photos import STAND_INS
from benchmarks.rig.relay import Relay
from benchmarks.rig.server import Server
from pixies import recognize
from pixies.storage import seats
from pixies.storage.folder import DataFolder

_FAULTS = ("none", "cut while the camera is open", "cut on the way", "answer lost")


def _upload(page: Page, relay: Relay, photo: Path, fault: str, lasting_ms: float) -> str:
    """Returns the id of the board that it ends on."""
    before = page.url
    with page.expect_file_chooser() as chooser:
        page.locator("#shutter").click()
    if fault == "cut while the camera is open":
        relay.cut()
    relay.deaf = fault == "answer lost"
    chooser.value.set_files(photo)
    if fault != "none":
        page.wait_for_timeout(lasting_ms)
        relay.cut()
        page.wait_for_timeout(lasting_ms / 2)
        relay.restore()
    expect(page).not_to_have_url(before, timeout=60_000)
    page.locator("#pixies:not([aria-busy]) .total").wait_for()
    page.wait_for_timeout(300)  # it must stay there
    return page.url.partition("board=")[2]


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the uploads that end on their own board, once.")
    parser.add_argument("--count", type=int, default=200)
    count, rng, right = parser.parse_args().count, random.Random(0), 0
    expected = {photo: recognize(photo, taught=False).board for photo in STAND_INS}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        server = Server(Path(scratch, "home"))
        try:
            relay, database = Relay(server.port), DataFolder(server.home).database
            page = launch(playwright).new_page(viewport={"width": 360, "height": 740})
            for index in range(count):
                if index == 0 or page.locator(".ask").count():  # its camera would be for a closer photo
                    page.get_by_role("link", name="Home").click() if index else page.goto(relay.url + server.as_owner)
                    page.get_by_text("New game").wait_for()
                photo = STAND_INS[index % len(STAND_INS)]
                board_id = _upload(page, relay, photo, rng.choice(_FAULTS), rng.uniform(20, 900))
                with database.transaction() as db:
                    shown, stored = seats.find(db, board_id), len(seats.singles(db))
                right += bool(shown and shown.result.board == expected[photo] and stored == index + 1)
        finally:
            server.kill()
    print(f"{right} of {count} uploads ended on their own board, stored once.")
    sys.exit(right != count)


if __name__ == "__main__":
    main()
