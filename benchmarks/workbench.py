"""How long a tap takes on the workbench and on the phone page: `python -m benchmarks.workbench`."""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Locator, Page, ViewportSize, sync_playwright

from benchmarks.rig.chromium import launch
from benchmarks.rig.photos import STAND_INS
from benchmarks.rig.player import SETTLED
from benchmarks.rig.server import Server
from scoring.board_file import board_to_dict, load_board
from scoring.spaces import EMPTY

_COUNTS, _CLICKS = (10, 200), 20
_READING_MS = 200_000
_LAPTOP: ViewportSize = {"width": 1366, "height": 768}
_IDLE = "[data-test-script-state=notRunning]"
#: Milliseconds from a click on an element until the text of another has changed, and that has been painted.
_TIMED_CLICK = """(target, watched) => new Promise((resolve, reject) => {
  const tree = target.getRootNode();
  const text = () => tree.querySelector(watched)?.textContent;
  const [before, start] = [text(), performance.now()];
  const observer = new MutationObserver(() => {
    if (!text() || text() === before) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  observer.observe(tree, { subtree: true, childList: true, characterData: true });
  setTimeout(() => reject(new Error(`${watched} did not change`)), 30_000);
  target.click();
})"""
#: One click of a series: the element to click on this turn, and the selector of the text that it changes.
Click = Callable[[Page, int], tuple[Locator, str]]


def _fill(folder: Path, count: int) -> None:
    """Every label lacks a card, so that every photo is a failure to show."""
    folder.mkdir(parents=True)
    singles = [photo for photo in STAND_INS if "grid" in json.loads(photo.with_suffix(".json").read_bytes())]
    for number, photo in zip(range(count), cycle(singles[: _COUNTS[0]]), strict=False):
        board = load_board(photo.with_suffix(".json"))
        shutil.copy(photo, folder / f"{number:03}.jpg")
        (folder / f"{number:03}.json").write_text(json.dumps(board_to_dict(board.place(min(board.faceup), EMPTY))))


def _settle(page: Page) -> None:
    for _ in range(3):
        time.sleep(0.2)
        page.wait_for_function(SETTLED)
        if "/workbench" in page.url:
            page.locator(_IDLE).wait_for()


def _compare(name: str, pages: list[Page], click: Click, clicks: int = _CLICKS) -> None:
    """The pages take turns, since a machine's speed drifts."""
    times: list[list[float]] = [[] for _ in pages]
    for turn in range(clicks):
        for page, taken in zip(pages, times, strict=True):
            target, watched = click(page, turn)
            taken.append(target.evaluate(_TIMED_CLICK, watched))
            _settle(page)
    print(f"{name:<28}" + "".join(f"{statistics.median(taken):9.0f} ms" for taken in times), flush=True)


def _open(page: Page, screen: str, folder: Path) -> None:
    page.get_by_role("link", name=screen).first.click()
    _settle(page)
    if screen == "Label":
        page.get_by_text("A folder", exact=True).click()
        page.get_by_role("textbox", name="Folder").fill(str(folder))
        page.keyboard.press("Enter")
        page.locator(".draft").wait_for(timeout=_READING_MS)
    else:
        page.get_by_role("button", name="Measure").click()
        page.get_by_text("Failures:").wait_for(timeout=_READING_MS)
    _settle(page)


def _tick(page: Page, _turn: int) -> tuple[Locator, str]:
    return page.locator(".tile input").first, ".total"


def _pick(page: Page, _turn: int) -> tuple[Locator, str]:
    """In a picker that is open. The choice closes it."""
    page.locator(".tile[data-space='5'] .caption").click()
    _settle(page)
    other = ".choices button:has(.face):not([aria-current=true], :has(.nothing))"
    return page.locator(other).first, ".tile[data-space='5'] .caption"


def _other_page(page: Page, turn: int) -> tuple[Locator, str]:
    return page.get_by_role("button", name=f"Page {2 - turn % 2}", exact=True), "h4"


def _skip(page: Page, _turn: int) -> tuple[Locator, str]:
    return page.locator("[class*=st-key-skip-] button"), ".st-key-toolbar h3"


def _open_a_board(page: Page, server: Server, photos: list[Path]) -> None:
    page.goto(f"{server.url}workbench")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(photos)
    listed = page.locator(".st-key-dropped button")
    listed.nth(len(photos) - 1).wait_for(timeout=_READING_MS)
    _settle(page)
    listed.first.click()
    page.locator(".board").wait_for()
    _settle(page)


def main() -> None:
    argparse.ArgumentParser(description="Time taps on both pages, and with 10 photos and with 200.").parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright, ExitStack() as servers:
        browser, folders = launch(playwright), dict[Page, Path]()
        for count in (*_COUNTS, _COUNTS[0]):
            _fill(folder := Path(scratch, str(len(folders)), "photos"), count)
            servers.callback((server := Server(folder.with_name("home"))).kill)
            _open_a_board(page := browser.new_page(viewport=_LAPTOP), server, sorted(folder.glob("*.jpg")))
            folders[page] = folder
        *benches, phone = folders  # each has a server of its own, so that none draws another's taps
        phone.goto(phone.url.replace("workbench/", ""))
        _settle(phone)
        print(f"{'Median, with photos:':<28}{_COUNTS[0]:12}{_COUNTS[1]:12}  phone page")
        _compare("Score: tick a stack", [*benches, phone], _tick)
        _compare("Score: pick a card", [*benches, phone], _pick)
        for page in benches:
            _open(page, "Label", folders[page])
        _compare("Label: tick a stack", benches, _tick)
        _compare("Label: go to the next photo", benches, _skip, clicks=_COUNTS[0] - 1)  # each is read anew
        for page in benches:
            _open(page, "Measure", folders[page])
        _compare("Measure: turn the page", benches, _other_page)


if __name__ == "__main__":
    main()
