"""The machine's own Chromium, driven by Playwright."""

import os
import shutil

from playwright.sync_api import Browser, Playwright


def chromium_path() -> str | None:
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return os.environ.get("PIXIES_CHROMIUM") or next(found, None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-gpu", "--disable-quic"])
