"""A real server and a real browser at phone size, over loopback."""

import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.helpers import ROOT

expect.set_options(timeout=30_000)

# Streamlit scrolls inside its own main element, and the screens lie in shadow roots.
_TOO_WIDE = """() => {
  const all = [...document.querySelectorAll("*")].flatMap((e) => [e, ...(e.shadowRoot?.querySelectorAll("*") ?? [])]);
  const scrolls = (e) => e === document.documentElement || /auto|scroll/.test(getComputedStyle(e).overflowX);
  return all.filter((e) => scrolls(e) && e.scrollWidth > e.clientWidth).map((e) => e.outerHTML.slice(0, 80));
}"""


class Server:
    def __init__(self, *flags, port=None, checkout=False, cwd=ROOT):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = port or free.getsockname()[1]
        command = ["pixies", "serve", "--port", str(self.port), *flags]
        if checkout:
            command = ["streamlit", "run", "app.py", f"--server.port={self.port}", "--server.headless=true"]
        self.process = subprocess.Popen(
            [sys.executable, "-u", "-m", *command], cwd=cwd, stdout=subprocess.PIPE, text=True
        )
        self.url = next(match[0] for line in self.process.stdout if (match := re.search(r"http://127\S+", line)))
        for _ in range(300):
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.1)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Phone:
    def __init__(self, browser, url, size=(360, 740), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.page = browser.new_context(
            viewport=viewport, has_touch=True, is_mobile=size[0] < 700, **options
        ).new_page()
        self.outside_requests = []
        self.page.on("request", self._note)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.response = self.page.goto(url)

    def _note(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            self.outside_requests.append(request.url)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, target):
        """Taps a button by its name, or any locator, and waits for the answer."""
        (self.button(target) if isinstance(target, str) else target).tap()
        expect(self.page.locator("[aria-busy].screen")).to_have_count(0)
        self.check_fits()

    def tile(self, space):
        return self.page.locator(f"#tile-{space}")

    def upload(self, path):
        with self.page.expect_file_chooser() as chooser:
            # A spent uploader may linger for a moment below its successor.
            self.page.get_by_test_id("stFileUploaderDropzone").first.tap()
        chooser.value.set_files(path)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()
        self.check_fits()

    def sees_total(self, total, provisional=False):
        label = "provisional" if provisional else "points"
        expect(self.page.get_by_role("status", name="Total", exact=True)).to_have_text(
            re.compile(rf"^\s*{total}\s*{label}\s*$")
        )
        self.check_fits()

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=name).tap()
        return download.value.path()

    def check_fits(self):
        assert self.page.evaluate(_TOO_WIDE) == []
        assert self.page.evaluate("innerWidth") == self.page.viewport_size["width"]

    def start_game(self, *names, expansions=()):
        self.tap("New game")
        for number, name in enumerate(names, 1):
            self.page.get_by_label(f"Player {number}").fill(name)
        for expansion in expansions:
            self.page.get_by_label(expansion).check()
        self.tap("Start game")
        self.sees("Standings")

    def type_total(self, player, round_number, total):
        self.tap(f"{player}, round {round_number}")
        self.page.get_by_label("Total counted by hand").fill(str(total))
        self.tap("Save total")
        expect(self.button(f"{player}, round {round_number}")).to_have_text(str(total))

    def load_round(self, player, round_number, path):
        self.tap(f"{player}, round {round_number}")
        self.upload(path)
        self.tap("Done")
