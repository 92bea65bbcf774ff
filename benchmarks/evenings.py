"""Plays whole evenings on the phone page, and counts taps and words: `python -m benchmarks.evenings --help`."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from statistics import fmean
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.image_sets import IMAGE_SETS
from benchmarks.rig.chromium import launch
from benchmarks.rig.player import SETTLED, Player, true_boards
from benchmarks.rig.server import Server
from pixies.measuring.labels import load_label
from pixies.play.game import Game
from pixies.storage import games
from pixies.storage.folder import data_folder
from pixies.words.translator import ENGLISH, Translator
from scoring.board import Board
from scoring.round_score import score

#: Opens the database of the page that is played on.
Stored = Callable[[], AbstractContextManager[Connection]]
_NAMES = ("Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir")
#: The screen's text, without what only a screen reader says.
_IN_SIGHT = """() => {
  const spoken = document.querySelectorAll(".unseen");
  spoken.forEach((element) => (element.hidden = true));
  const text = document.getElementById("frame").innerText;
  spoken.forEach((element) => (element.hidden = false));
  return text;
}"""


@dataclass
class Guest:
    """Reads each line that a tap brings onto the screen, also below the fold. Names and numbers are no words."""

    page: Page
    taps: int = 0
    words: Counter[str] = field(default_factory=Counter)
    _in_sight: set[str] = field(default_factory=set)

    def read(self) -> None:
        self.page.wait_for_function(SETTLED)
        lines = self.page.evaluate(_IN_SIGHT).splitlines()
        for line in (line for line in lines if line not in self._in_sight):
            self.words[line] += sum(word not in _NAMES for word in re.findall(r"[^\W\d][\w']+", line))
        self._in_sight = {*lines}

    def tap(self, target: Locator) -> None:
        target.tap()
        self.taps += 1
        self.read()

    def photograph(self, photo: Path) -> None:
        before = self.page.url
        with self.page.expect_file_chooser() as chooser:
            self.tap(self.page.locator("#shutter"))
        chooser.value.set_files(photo)
        self.page.wait_for_url(lambda url: url != before)
        self.read()


def _rounds(evening: Path) -> Iterator[tuple[Path, Sequence[Board]]]:
    for photo in sorted(evening.glob("round-*.jpg")):
        label = load_label(photo)
        yield photo, label.boards if label else []


def _game(guest: Guest, stored: Stored) -> Game:
    with stored() as db:
        return games.get(db, parse_qs(urlsplit(guest.page.url).query)["game"][0])


def play(guest: Guest, stored: Stored, evening: Path) -> list[bool]:
    """Whether each total is right. A label's boards are the same players' in every round."""
    page, right, players = guest.page, list[bool](), list[str]()
    for number, (photo, boards) in enumerate(_rounds(evening), 1):
        guest.photograph(photo)
        if number == 1:
            for box, name in zip(page.locator(".name input").all(), _NAMES, strict=False):
                box.fill(name)
            guest.tap(page.locator("footer .primary"))
        game = _game(guest, stored)
        read = true_boards(game, number, boards)
        sitting = [next(p for p, seat in game.round(number).items() if read[seat.id] == board) for board in boards]
        players = players or sitting
        if sitting != players:
            guest.tap(page.locator("#seating a"))
            guest.tap(page.locator(".mark").nth(_mark_of(game, number, sitting[players.index(game.players[0])])))
        Player(page, guest.tap, Translator(ENGLISH), true_boards(_game(guest, stored), number, boards)).settle()
        game = _game(guest, stored)
        totals = [game.round(number)[player].result.total for player in players]
        right += [
            total == score(board, number, game.flower_power).total for total, board in zip(totals, boards, strict=True)
        ]
    if not page.locator(".podium").count():
        guest.tap(page.locator("footer .primary"))
    return [is_right and _game(guest, stored).is_final for is_right in right]


def _mark_of(game: Game, number: int, player: str) -> int:
    table = game.table_of(number)
    return table.tableaux.index(game.round(number)[player].result.tableau) if table else 0


def played(browser: Browser, evening: Path, knows_the_deck: bool) -> tuple[Guest, list[bool]]:
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch, "home"))
        try:
            if knows_the_deck:
                command = [sys.executable, "-m", "pixies", "deck", str(evening / "giants.jpg"), "--json"]
                subprocess.run(
                    command, env={**os.environ, "PIXIES_HOME": str(server.home)}, check=True, capture_output=True
                )
            guest = Guest(browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True))
            guest.page.goto(server.url)
            guest.page.locator(".screen").wait_for()
            guest.read()
            return guest, play(guest, data_folder(server.home).database.transaction, evening)
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the taps and words from the first screen to the podium.")
    parser.add_argument("evenings", type=Path, nargs="*", default=IMAGE_SETS["Evenings"].folders)
    parser.add_argument("--lines", action="store_true", help="list the lines that cost most words")
    args = parser.parse_args()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for knows_the_deck in (False, True):
            print("With the deck known" if knows_the_deck else "With nothing taught")
            guests = []
            for evening in args.evenings:
                guest, right = played(browser, evening, knows_the_deck)
                guest.page.close()
                guests.append(guest)
                counts = f"{guest.taps:3} taps {guest.words.total():4} words"
                print(f"  {evening.name:4} {counts}  {sum(right)} of {len(right)} totals right and final", flush=True)
            taps, words = fmean(guest.taps for guest in guests), fmean(guest.words.total() for guest in guests)
            print(f"  mean {taps:.1f} taps, {words:.0f} words")
            for line, count in sum((guest.words for guest in guests), Counter[str]()).most_common(40 * args.lines):
                print(f"    {count / len(guests):5.1f} {line}")


if __name__ == "__main__":
    main()
