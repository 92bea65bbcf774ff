"""The memory of a phone alone's tab, over many photos of a table: `python -m benchmarks.alone_memory --help`."""

import argparse
import re
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.image_sets import SHARED
from benchmarks.rig.chromium import launch_with
from benchmarks.rig.photos import as_phone_photo
from benchmarks.rig.static_host import StaticHost, build_site
from benchmarks.rig.webkit import webkit_driver

_GO_HOME = "history.pushState(null, '', './'), dispatchEvent(new Event('popstate'))"
#: A player looks at each result for at least so long.
_PAUSE_SECONDS = 2


def _megabytes() -> list[int]:
    """The tab's resident memory, its peak, and its private part, which leaves out the browser's code and caches."""
    found = []
    for process in psutil.Process().children(recursive=True):
        if re.search("--type=renderer|WebKitWebProcess", " ".join(process.cmdline())):
            status = dict(re.findall(r"(\w+):\s+(\d+) kB", Path(f"/proc/{process.pid}/status").read_text()))
            found.append([round(int(status[name]) * 1024e-6) for name in ("VmRSS", "VmHWM", "RssAnon")])
    return max(found)


def _measure(browser: str, value_of: Callable[[str], Any], choose: Callable[[], object], photos: int) -> None:
    def wait_for(css: str) -> None:
        while not value_of(f"!!document.querySelector('{css}')"):
            time.sleep(0.1)

    wait_for(".home")
    print(f"{browser}: {_megabytes()[0]} MB at the home screen")
    for number in range(1, photos + 1):
        began = time.monotonic()
        choose()
        wait_for(".screen:not(.home)")
        seconds = time.monotonic() - began
        time.sleep(_PAUSE_SECONDS)
        value_of(_GO_HOME)
        wait_for(".home")
        if number == 1 or number % 5 == 0:
            resident, peak, private = _megabytes()
            print(
                f"  photo {number:2}: {seconds:4.1f} s, then {resident} MB ({private} private), peak {peak}", flush=True
            )


def _in_chromium(url: str, photo: Path, photos: int) -> None:
    """On a second visit, as Playwright keeps a copy of all that the first downloads in the tab."""
    with sync_playwright() as playwright:
        with launch_with(photo.with_name("profile"), playwright) as first_visit:
            first_visit.pages[0].goto(url)
            first_visit.pages[0].locator(".home").wait_for()
        page = launch_with(photo.with_name("profile"), playwright).pages[0]
        page.goto(url)
        _measure("Chromium", page.evaluate, lambda: page.set_input_files("#from-camera", photo), photos)


def _in_webkit(url: str, photo: Path, photos: int) -> None:
    with webkit_driver(photo.parent) as driver:
        driver.get(url)
        _measure(
            "WebKitGTK",
            lambda expression: driver.execute_script(f"return ({expression})"),
            lambda: driver.find_element("id", "from-camera").send_keys(str(photo)),
            photos,
        )


def main() -> None:
    browsers = {"chromium": _in_chromium, "webkit": _in_webkit}
    parser = argparse.ArgumentParser(description="Show the memory of the tab in Chromium and WebKitGTK, on Linux.")
    parser.add_argument("--site", type=Path, help="one that is built already")
    parser.add_argument("--table", type=Path, default=SHARED / "photos/traced/tables/03.jpg", help="a table of six")
    parser.add_argument("--photos", type=int, default=30)
    parser.add_argument("--only", choices=browsers)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, ExitStack() as running:
        (photo := Path(name, "table.jpg")).write_bytes(as_phone_photo(args.table))
        running.callback((host := StaticHost(args.site or build_site(Path(name, "site")), Path(name, "log"))).kill)
        for browser in [args.only] if args.only else browsers:
            browsers[browser](host.url, photo, args.photos)


if __name__ == "__main__":
    main()
