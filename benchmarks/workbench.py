"""How long a click on the workbench takes, with few photos and with many: `python -m benchmarks.workbench`."""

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

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.rig.chromium import launch
from benchmarks.rig.photos import STAND_INS
from benchmarks.rig.server import Server
from scoring.board_file import board_to_dict, load_board
from scoring.spaces import EMPTY

_COUNTS, _CLICKS = (10, 200), 20
_READING_MS = 200_000
_IDLE = "[data-test-script-state=notRunning]"
#: Milliseconds from a click on an element until the text of another has changed, and the script has ended.
_TIMED_CLICK = """(target, [watched, idle]) => new Promise((resolve, reject) => {
  const text = () => document.querySelector(watched)?.textContent;
  const [before, start] = [text(), performance.now()];
  const observer = new MutationObserver(() => {
    if (!text() || text() === before || !document.querySelector(idle)) return;
    resolve(performance.now() - start);
    observer.disconnect();
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  setTimeout(() => reject(new Error(`${watched} did not change`)), 30_000);
  target.click();
})"""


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
        page.locator(_IDLE).wait_for()


def _compare(
    name: str, pages: list[Page], target: Callable[[Page, int], Locator], watched: str, clicks: int = _CLICKS
) -> None:
    """The pages take turns, since a machine's speed drifts."""
    times: list[list[float]] = [[] for _ in pages]
    for turn in range(clicks):
        for page, own in zip(pages, times, strict=True):
            own.append(target(page, turn).evaluate(_TIMED_CLICK, [watched, _IDLE]))
            _settle(page)
    few, many = map(statistics.median, times)
    print(f"{name:<32}{few:6.0f} ms {many:6.0f} ms   {many / few:.2f} times", flush=True)


def _open(page: Page, screen: str, folder: Path) -> None:
    page.get_by_role("link", name=screen).first.click()
    _settle(page)
    if screen == "Label":
        page.get_by_text("A folder", exact=True).click()
        page.get_by_role("textbox", name="Folder").fill(str(folder))
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Skip").wait_for(timeout=_READING_MS)
    else:
        page.get_by_role("button", name="Measure").click()
        page.get_by_text("Failures:").wait_for(timeout=_READING_MS)
    _settle(page)


def _first_stack(page: Page, _turn: int) -> Locator:
    return page.locator("[class*=st-key-stack-] input").first


def _other_page(page: Page, turn: int) -> Locator:
    return page.get_by_role("button", name=f"Page {2 - turn % 2}", exact=True)


def _skip(page: Page, _turn: int) -> Locator:
    return page.get_by_role("button", name="Skip")


def main() -> None:
    argparse.ArgumentParser(description="Time clicks on each screen, with 10 photos and with 200.").parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright, ExitStack() as servers:
        browser, folders = launch(playwright), dict[Page, Path]()
        for count in _COUNTS:
            _fill(folder := Path(scratch, str(count), "photos"), count)
            servers.callback((server := Server(folder.with_name("home"))).kill)
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(f"{server.url}workbench")
            page.locator("input[type=file]").set_input_files(sorted(folder.glob("*.jpg")))
            page.get_by_role("button", name="Undo").wait_for(timeout=_READING_MS)
            _settle(page)
            folders[page] = folder
        pages = [*folders]
        print(f"{'Median click, with photos:':<32}{_COUNTS[0]:9} {_COUNTS[1]:9}")
        _compare("Score: tick a stack", pages, _first_stack, "[data-testid=stBottom] h3")
        for page, folder in folders.items():
            _open(page, "Label", folder)
        _compare("Label: tick a stack", pages, _first_stack, "[data-testid=stBottom] button")
        _compare("Label: go to the next photo", pages, _skip, "h3", clicks=_COUNTS[0] - 1)  # each is read anew
        for page, folder in folders.items():
            _open(page, "Measure", folder)
        _compare("Measure: turn the page", pages, _other_page, "h4")


if __name__ == "__main__":
    main()
