"""A whole game in WebKitGTK, Safari's engine, and a photo on the phone alone."""

import pytest
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.rig.player import SETTLED
from benchmarks.rig.webkit import HAS_WEBKIT, webkit_driver
from pixies import score
from pixies.words.translator import Translator
from scoring.names import card_name
from tests.helpers import SAMPLE, sample_reading
from tests.pixies.page.browser.answering import labels_by_seat
from tests.pixies.page.browser.phone import TOO_WIDE
from tests.pixies.page.browser.test_whole_game import NAMES
from tests.pixies.stored import game

pytestmark = pytest.mark.skipif(not HAS_WEBKIT, reason="needs Debian's webkit2gtk-driver and xvfb")
_NOTE_ERRORS = """
window.errors = [];
for (const kind of ["error", "unhandledrejection"]) addEventListener(kind, (e) => errors.push(e.message ?? e.reason));
"""


class WebKitPhone:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, seconds=30):
        return WebDriverWait(self.driver, seconds, 0.05, [WebDriverException]).until(lambda _: condition())

    def all(self, css):
        return self.driver.find_elements(By.CSS_SELECTOR, css)

    def settle(self):
        self.until(lambda: self.driver.execute_script(f"return {SETTLED} && !document.getElementById('shield')"))
        assert self.driver.execute_script(f"return [({TOO_WIDE})(), errors]") == [[], []]

    def tap(self, css):
        self.until(lambda: self.all(css))[0].click()
        self.settle()

    def photograph(self, path):
        before = self.driver.current_url
        self.tap("#shutter")
        self.all("#from-camera")[0].send_keys(str(path))
        self.until(lambda: self.driver.current_url != before)
        self.settle()

    def answer_all(self, labels):
        if self.all("#seating"):
            self.tap("#confirm-seats")
        while self.all(".ask, #confirm-round"):
            if asks := self.all(".ask"):
                _, kind, about, *space = asks[0].get_attribute("id").split("-")
                if kind != "card":
                    self.tap(".ask button")
                    continue
                choice = f'button[aria-label="{Translator("en").capitalized(card_name(labels[about][space[0]]))}"]'
                if not self.all(choice):
                    self.tap("#another")
                self.tap(choice)
            elif not self.mended_a_marked_card(labels):
                wrong_ticks = (
                    f"#stack-{seat}-{space}" + (":not(:checked)" if space in label.validated else ":checked")
                    for seat, label in labels.items()
                    for space in label.faceup
                )
                self.tap(next(filter(self.all, wrong_ticks), "#confirm-round"))

    def mended_a_marked_card(self, labels):
        say = Translator("en")
        for tile in self.all(".tile:has(.doubt)"):
            _, seat, space = tile.get_attribute("id").split("-")
            name, caption = card_name(labels[seat][space]), f"#tile-{seat}-{space} .caption"
            if not self.all(caption)[0].get_attribute("aria-label").endswith(say(name)):
                self.tap(caption)
                self.tap(f'#dialog button[aria-label="{say.capitalized(name)}"]')
                return True
        return False


@pytest.fixture
def webkit(tmp_path):
    with webkit_driver(tmp_path) as driver:
        yield WebKitPhone(driver)


def test_a_game_of_four(server, webkit, tables):
    webkit.driver.get(server.url)
    webkit.driver.execute_script(_NOTE_ERRORS)
    expected = dict.fromkeys(NAMES, 0)
    for number, (photo, boards) in enumerate(tables, 1):
        webkit.photograph(photo)
        for field, name in zip(webkit.all(".name input"), NAMES, strict=False):
            field.send_keys(name)
        for button in {1: ["footer .primary"], 2: ["#seating a", "#mark-2"], 3: []}[number]:
            webkit.tap(button)
        game_id = webkit.driver.current_url.partition("game=")[2].partition("&")[0]
        webkit.answer_all(labels := labels_by_seat(game_id, number, boards))
        for player, seat in game(game_id).round(number).items():
            assert seat.result.board == labels[seat.id]
            expected[player] += score(labels[seat.id], number, game(game_id).flower_power).total
    assert webkit.all(".podium h2")[0].text == f"{max(expected, key=expected.get)} wins"
    assert [int(cell.text) for cell in webkit.all(".standings .sum")] == sorted(expected.values(), reverse=True)

    webkit.tap(".cell")
    total = webkit.all(".total b")[0].text
    webkit.tap("#line-zone")
    assert len(webkit.all(".tile.lit")) >= 2
    webkit.tap(".tile input")
    assert webkit.all(".total b")[0].text != total
    webkit.tap("#undo")
    webkit.tap(".tile a")
    webkit.driver.back()
    webkit.until(lambda: not webkit.all("#dialog"))
    assert webkit.all(".total b")[0].text == total


def test_a_photo_on_the_phone_alone(host, webkit):
    webkit.driver.get(host.url)
    webkit.driver.execute_script(_NOTE_ERRORS)
    webkit.until(lambda: webkit.all(".home"), seconds=120)
    host.kill()
    webkit.all("#from-camera")[0].send_keys(str(SAMPLE))
    webkit.until(lambda: webkit.all(".total"), seconds=120)
    assert int(webkit.all(".total b")[0].text) == score(sample_reading().board).total
    webkit.until(lambda: webkit.driver.execute_script("return document.querySelector('.tile img').naturalWidth"))
    webkit.settle()
