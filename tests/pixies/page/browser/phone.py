"""A real browser at phone size."""

import re
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.rig.player import SETTLED, VIEWS

expect.set_options(timeout=30_000)

TOO_WIDE = """() => {
  const scrolls = (e) => e === document.documentElement || /auto|scroll/.test(getComputedStyle(e).overflowX);
  const all = [...document.querySelectorAll("html, .stMain"), ...VIEWS.querySelectorAll(".pixies, .pixies *")];
  return all.filter((e) => scrolls(e) && e.scrollWidth > e.clientWidth).map((e) => e.outerHTML.slice(0, 80));
}""".replace("VIEWS", VIEWS)
AXE = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`);
}"""


class Phone:
    """`taps` counts every tap, and `errors` what the page's scripts threw."""

    def __init__(self, browser, url, size=(360, 740), script=None, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(viewport=viewport, has_touch=True, is_mobile=size[0] < 700, **options)
        self.page = context.new_page()
        self.outside_requests, self.errors, self.taps = [], [], 0
        if script:
            self.page.add_init_script(script)
        self.page.on("request", self._note)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.response = self.page.goto(url)

    def _note(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname not in (
            "127.0.0.1",
            "127.0.0.2",
            "localhost",
        ):
            self.outside_requests.append(request.url)

    def button(self, name):
        """Or a link that looks like one. Under a dialog, only the dialog's."""
        found = self.page.get_by_role("button", name=name, exact=True)
        found = found.or_(self.page.get_by_role("link", name=name, exact=True))
        return found.and_(self.page.locator(":not([inert] *)"))

    def tap(self, target, wait=True):
        """Taps a button by its name, or any locator, and waits for the answer."""
        (self.button(target) if isinstance(target, str) else target).tap()
        self.taps += 1
        if wait:
            self.settle()

    def open_files(self):
        """In a menu that is open."""
        self.tap(self.page.locator("#files summary"))

    def settle(self):
        self.page.wait_for_function(SETTLED)
        self.check_fits()

    def tile(self, space):
        return self.page.locator(f".tile[data-space='{space}']")

    def stack(self, space):
        return self.tile(space).get_by_role("checkbox")

    def label(self, space):
        return self.tile(space).get_by_role("link")

    def open_chooser(self, target):
        with self.page.expect_file_chooser() as chooser:
            self.tap(target, wait=False)
        return chooser.value

    def upload(self, path, target=None):
        self.open_chooser(target or self.page.locator("#shutter")).set_files(path)

    def photograph(self, path, target=None):
        """Uploads, and waits for where that leads."""
        before = self.page.url
        self.upload(path, target)
        expect(self.page).not_to_have_url(before)
        self.settle()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()
        self.check_fits()

    def sees_total(self, total, provisional=False):
        label = "provis\\w+" if provisional else "points?"
        expect(self.page.locator(".total")).to_have_text(re.compile(rf"^\s*{total}\s*{label}\s*$"))
        self.check_fits()

    def download(self, name):
        with self.page.expect_download() as download:
            self.tap(name)
        return download.value.path()

    def check_fits(self):
        assert self.page.evaluate(TOO_WIDE) == []
        assert self.page.evaluate("innerWidth") == self.page.viewport_size["width"]

    def findings(self):
        """What axe has against the screen. It takes longer to load than to run, so it stays in the page."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        return self.page.evaluate(AXE)

    def go_to(self, address):
        """With no reload."""
        self.page.evaluate(
            "(to) => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')); }", address
        )
        self.settle()

    def start_game(self, *names, expansions=()):
        self.tap("New game")
        for number, name in enumerate(names, 1):
            self.page.get_by_label(f"Player {number}").fill(name)
        for expansion in expansions:
            self.page.get_by_label(expansion).check()
        self.tap("Start the game")
        self.sees("Round 1 of 3")

    def begin_total(self, player, round_number, total):
        self.tap(f"{player}, round {round_number}")
        self.tap("Type the score")
        self.page.get_by_role("textbox", name="Total").fill(str(total))

    def type_total(self, player, round_number, total):
        self.begin_total(player, round_number, total)
        self.tap("Save")
        expect(self.button(f"{player}, round {round_number}")).to_have_text(str(total))
