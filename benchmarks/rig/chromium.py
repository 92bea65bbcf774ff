"""The machine's own Chromium, driven by Playwright."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

#: The shell is the same engine with no window round it, which opens a tab in half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def chromium_path() -> str | None:
    found = filter(None, map(shutil.which, _PROGRAMS))
    return os.environ.get("PIXIES_CHROMIUM") or next(found, None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-gpu", "--disable-quic"])
