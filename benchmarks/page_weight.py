"""What the page costs a phone and the server: `python -m benchmarks.page_weight`."""

import argparse
import tempfile
import time
from pathlib import Path

import httpx2 as httpx
from playwright.sync_api import sync_playwright

from benchmarks.rig.chromium import launch
from benchmarks.rig.photos import as_phone_photo
from benchmarks.rig.relay import Relay
from benchmarks.rig.server import ROOT, Server
from benchmarks.rig.visitor import Visitor
from pixies.play.facts import Fact, Typed, Written
from pixies.play.game import Game
from pixies.service.actions import new_id, now
from pixies.service.games import begin
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage.folder import DataFolder
from scoring.board_file import load_board
from scoring.round_score import ROUNDS

_SAMPLE = ROOT / "pixies" / "sample.jpg"
_IDLE_SECONDS, _SPAN_SECONDS, _OPENINGS = 90, 30, 100


def _in_a_browser(server: Server) -> None:
    relay = Relay(server.port, delay=0)
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 360, "height": 740})
        page.goto(relay.url + server.as_owner)
        page.locator(".screen").wait_for()
        page.wait_for_timeout(3000)
        print(f"First visit                   {relay.received_bytes / 1e3:6.0f} KB")
        page.get_by_text("Try the sample").click()
        page.locator(".tile").first.wait_for()
        page.wait_for_timeout(2000)
        relay.received_bytes = relay.sent_bytes = 0
        page.locator(".tile input").first.click()
        page.wait_for_timeout(1500)
        print(f"One tap, both ways            {(relay.received_bytes + relay.sent_bytes) / 1e3:6.1f} KB")
        before, asked_at = server.cpu_seconds(), []
        page.on("request", lambda _request: asked_at.append(time.monotonic()))
        page.wait_for_timeout(_IDLE_SECONDS * 1000)
        most = max((sum(0 <= later - moment < _SPAN_SECONDS for later in asked_at) for moment in asked_at), default=0)
        print(f"With an idle tab              {(server.cpu_seconds() - before) / _IDLE_SECONDS:6.2%} of a core")
        print(f"Its most requests in {_SPAN_SECONDS} s     {most:6}")
        page.close()
        before = server.cpu_seconds()
        time.sleep(_IDLE_SECONDS)
        print(f"With none                     {(server.cpu_seconds() - before) / _IDLE_SECONDS:6.2%} of a core")


def _add_games(home: Path, count: int) -> None:
    board = load_board(ROOT / "tests" / "fixtures" / "sample.json")
    with DataFolder(home).change() as db:
        for index in range(count):
            players = tuple(f"Player {(index + seat) % 9}" for seat in range(4))
            given: dict[tuple[int, str], list[Fact]] = {(n, p): [Typed(index % 60)] for n in ROUNDS for p in players}
            given |= {(number, players[0]): [Written(board.contents, tuple(board.validated))] for number in ROUNDS}
            begin(Scorekeeper(db, home, "benchmark.tab"), Game(new_id(), now(), players, True, True), given)


def _with_many_games(server: Server, visitor: Visitor) -> None:
    for stored, added in ((10, 10), (1000, 990)):
        _add_games(server.home, added)
        for name, address in (("Home", ""), ("History", "?view=all")):
            visitor.screen(address)
            before = server.cpu_seconds()
            for _ in range(_OPENINGS):
                visitor.screen(address)
            milliseconds = (server.cpu_seconds() - before) / _OPENINGS * 1000
            print(f"{f'{name} with {stored} games':<30}{milliseconds:6.1f} ms of CPU")


def main() -> None:
    argparse.ArgumentParser(description="Measure the page's bytes, and the server's time and memory.").parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch, "home"))
        try:
            _in_a_browser(server)
            visitor = Visitor(httpx.Client(base_url=server.url, timeout=60))
            visitor.client.get(server.as_owner)
            visitor.arrive()
            _with_many_games(server, visitor)
            photo = as_phone_photo(_SAMPLE)
            for _ in range(100):
                visitor.screen(f"?board={visitor.upload(photo)}")
            print(f"Memory after 100 uploads      {server.megabytes():6.0f} MB")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
