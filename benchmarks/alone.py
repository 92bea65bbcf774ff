"""Times and weighs the phone alone, beside a server in the same run: `python -m benchmarks.alone --help`."""

import argparse
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.image_sets import SHARED
from benchmarks.rig.chromium import launch
from benchmarks.rig.photos import as_phone_photo
from benchmarks.rig.player import SETTLED
from benchmarks.rig.relay import Relay
from benchmarks.rig.server import ROOT, Server
from benchmarks.rig.static_host import StaticHost, build_site

#: Notes when the player last chose a photo or tapped, and when the next screen was drawn after that.
_STOPWATCH = """
addEventListener("change", ({ target }) => target.files && ([window.began, window.drawn] = [performance.now()]), true);
addEventListener("click", () => ([window.began, window.drawn] = [performance.now()]), true);
addEventListener("shown", () => (window.drawn ??= performance.now()), true);
"""
_FIRST_SCREEN = """
new MutationObserver(() => {
  const bytes = performance.getEntries().reduce((sum, { transferSize }) => sum + (transferSize ?? 0), 0);
  if (document.querySelector(".screen")) window.firstScreenBytes ??= bytes;
}).observe(document, { childList: true, subtree: true });
"""
#: A player looks at the result before the next photo or tap. Its pictures load meanwhile.
_PAUSE_SECONDS = 0.8


def _opened(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    page.add_init_script(_STOPWATCH)
    page.goto(url)
    page.locator(".home").wait_for()
    return page


def _seconds(page: Page) -> float:
    page.wait_for_function(f"window.drawn && {SETTLED}")
    time.sleep(_PAUSE_SECONDS)
    return float(page.evaluate("drawn - began")) / 1000


def _choose(page: Page, photo: Path) -> None:
    with page.expect_file_chooser() as chooser:
        page.locator("#shutter").tap()
    chooser.value.set_files(photo)


def _photo_seconds(page: Page, photo: Path) -> float:
    page.evaluate("history.pushState(null, '', './'); dispatchEvent(new Event('popstate'))")
    page.locator(".home").wait_for()
    time.sleep(_PAUSE_SECONDS)
    _choose(page, photo)
    return _seconds(page)


def _tap_seconds(page: Page) -> float:
    page.locator(".tile input[type=checkbox]").first.tap()
    return _seconds(page)


def _times(page: Page, tableau: Path, table: Path, runs: int) -> dict[str, float]:
    times = {"A tableau": median(_photo_seconds(page, tableau) for _ in range(runs))}
    times["A tap on a single board"] = median(_tap_seconds(page) for _ in range(3 * runs))
    times["A table of four"] = median(_photo_seconds(page, table) for _ in range(runs))
    page.locator("footer .primary").tap()
    _seconds(page)
    page.locator("main a[href*='board=']").first.tap()
    _seconds(page)
    return times | {"A tap in a game of four": median(_tap_seconds(page) for _ in range(3 * runs))}


def _later_visit(page: Page, url: str, tableau: Path) -> tuple[float, float]:
    """Until the home screen, and until the total of a photo that is chosen at once."""
    page.goto(url)
    page.locator(".home").wait_for()
    until_home = page.evaluate("drawn")
    page.goto(url)
    _choose(page, tableau)
    page.locator(".total").wait_for()
    return until_home / 1000, page.evaluate("performance.now()") / 1000


def _downloads(browser: Browser, host: StaticHost) -> tuple[int, int]:
    """The bytes before the first screen, and in all. Python's file server compresses nothing."""
    relay, page = Relay(host.port, delay=0), browser.new_page()
    page.add_init_script(_FIRST_SCREEN)
    page.goto(relay.url + host.url.split("/", 3)[3])
    page.locator(".home").wait_for()
    relay.close()
    return page.evaluate("firstScreenBytes"), relay.received_bytes


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the phone alone with a server, in Chromium.")
    parser.add_argument("--site", type=Path, help="one that is built already")
    parser.add_argument("--table", type=Path, default=SHARED / "photos/traced/tables/00.jpg", help="a table of four")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright, ExitStack() as running:
        scratch, browser = Path(name), launch(playwright)
        (tableau := scratch / "tableau.jpg").write_bytes(as_phone_photo(ROOT / "pixies" / "sample.jpg"))
        (table := scratch / "table.jpg").write_bytes(as_phone_photo(args.table))
        running.callback((server := Server(scratch / "home")).kill)
        running.callback((host := StaticHost(args.site or build_site(scratch / "site"), scratch / "log")).kill)
        served = _times(page := _opened(browser, server.url), tableau, table, args.runs)
        page.close()
        alone = _times(page := _opened(browser, host.url), tableau, table, args.runs)
        print(f"{'':26}{'server':>9}{'alone':>9}{'ratio':>7}")
        for what, seconds in alone.items():
            print(f"{what:26}{served[what]:8.3f}s{seconds:8.3f}s{seconds / served[what]:7.1f}")
        page.close()
        page = _opened(browser, host.url)
        visits = [_later_visit(page, host.url, tableau) for _ in range(args.runs)]
        until_home, until_total = map(median, zip(*visits, strict=True))
        until_read = until_total - alone["A tableau"]
        print(f"A later visit: {until_home:.1f} s until the home screen, {until_total:.1f} s until a photo's total")
        print(f"That is a wait of {until_read:.1f} s, or {until_read / alone['A tableau']:.1f} times a tableau")
        first, whole = _downloads(browser, host)
        print(f"Download: {first / 1e3:.0f} KB for the first screen, {whole / 1e6:.1f} MB in all")


if __name__ == "__main__":
    main()
