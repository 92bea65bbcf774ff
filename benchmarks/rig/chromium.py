"""The machine's own Chromium, driven by Playwright."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Playwright

#: The shell is the same engine with no window round it, which opens a tab in half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_ARGUMENTS = ("--disable-gpu", "--disable-quic")
#: For short visits to the phone alone, where optimising its WebAssembly takes more time than it saves.
OPTIMISE_LESS = "--js-flags=--wasm-tiering-budget=200000000"


def chromium_path() -> str | None:
    found = filter(None, map(shutil.which, _PROGRAMS))
    return os.environ.get("PIXIES_CHROMIUM") or next(found, None)


def launch(playwright: Playwright, *more_arguments: str) -> Browser:
    return playwright.chromium.launch(executable_path=chromium_path(), args=(*_ARGUMENTS, *more_arguments))


def launch_with(profile: Path, playwright: Playwright, *more_arguments: str) -> BrowserContext:
    """At phone size. It keeps what sites store in this folder, for the next launch."""
    return playwright.chromium.launch_persistent_context(
        profile,
        executable_path=chromium_path(),
        args=(*_ARGUMENTS, *more_arguments),
        viewport={"width": 360, "height": 740},
        has_touch=True,
    )
