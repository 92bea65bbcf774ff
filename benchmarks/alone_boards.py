"""Compares the boards of the phone alone with the native code's: `python -m benchmarks.alone_boards --help`."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.evenings import Guest, play
from benchmarks.image_sets import IMAGE_SETS, SHARED
from benchmarks.rig.chromium import launch
from benchmarks.rig.player import SETTLED
from benchmarks.rig.static_host import StaticHost, build_site, stored_on
from pixies.recognition import load_networks
from pixies.storage import photos
from vision.decode.sighting import Sighting
from vision.decode.tableaux import decode
from vision.pipeline import read_photo


def _opened(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    page.add_init_script("navigator.storage.persist = async () => true")
    page.goto(url)
    page.locator(".home").wait_for()
    return page


def _boards(sightings: Iterable[Sighting]) -> Counter[str]:
    """As each is first shown: its cards, and which are validated."""
    boards = (decode([sighting])[0].board for sighting in sightings)
    return Counter(str((sorted(board.contents.items()), sorted(board.validated))) for board in boards)


def _compare(what: str, page: Page, files: list[Path]) -> None:
    """With nothing taught. The stored boards are fetched after each photo, as only a few tables may wait."""
    same, count, differing, known = 0, 0, [], set[str]()
    for file in files:
        before = page.url
        page.set_input_files("#from-camera", file)
        page.wait_for_function(f"(before) => location.href !== before && {SETTLED}", arg=before)
        with stored_on(page) as db:
            new = {photo for (photo,) in db.execute("SELECT id FROM photos")} - known
            alone = _boards(photos.sighting(db, photo) for photo in new)
        native, known = _boards(read_photo(file, load_networks(None)).sightings), known | new
        same, count = same + (native & alone).total(), count + native.total()
        differing += [f"{file.parent.name}/{file.name}"] * (native != alone)
    page.close()
    print(f"{what}: {same} of {count} boards the same", *differing, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Read the reprints, and play the evenings, in Chromium.")
    parser.add_argument("--site", type=Path, help="one that is built already")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright, ExitStack() as running:
        running.callback((host := StaticHost(args.site or build_site(Path(name, "site")), Path(name, "log"))).kill)
        browser = launch(playwright)
        _compare("Reprints", _opened(browser, host.url), sorted(SHARED.glob("photos/reprints/*/*.jpg")))
        _compare("Evenings", _opened(browser, host.url), sorted(SHARED.glob("photos/evenings/*/round-*.jpg")))
        for evening in IMAGE_SETS["Evenings"].folders:
            right = play(Guest(page := _opened(browser, host.url)), partial(stored_on, page), evening)
            page.close()
            print(f"Evening {evening.name}: {sum(right)} of {len(right)} totals right and final", flush=True)


if __name__ == "__main__":
    main()
