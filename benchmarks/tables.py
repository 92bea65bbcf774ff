"""How many tables a public server holds, with every player's page open: `python -m benchmarks.tables --help`."""

import argparse
import re
import sys
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import httpx2 as httpx
import numpy as np

from benchmarks.rig.photos import STAND_INS, as_phone_photo
from benchmarks.rig.server import LOOPBACK, Server, free_port
from benchmarks.rig.visitor import Visitor
from pixies.commands.serve import allow_many_connections
from scoring.spaces import GRID_SPACES, cards_for

_PLAYERS = ("North", "East", "South", "West")
#: A game of half an hour. Each player photographs their own cards within a minute, and then taps a few times.
_ROUND_SECONDS, _SCORING_SECONDS, _TAPS, _TAP_SECONDS = 600, 60, 4, 3
_SENT_PIXELS, _SEEN_ALL = 6e6, 2**53


class Phone:
    """Like the page, it waits for news, and then fetches its screen and any picture that it has not seen."""

    def __init__(self, url: str, address: str) -> None:
        client = httpx.Client(base_url=url, timeout=120, verify=False, headers={"X-Forwarded-For": address})
        self.visitor, self.address, self._pictures = Visitor(client).arrive(), "", set[str]()
        self._version, self._wanted, self.failures = "", set[str](), list[BaseException]()

    def show(self) -> None:
        reply = self.visitor.client.get(f"/api/screen{self.address}").raise_for_status().json()
        self._version = reply["version"]
        self._wanted = {*map(unescape, re.findall('<img src="(pictures[^"]*)"', reply["html"]))}

    def fetch_pictures(self) -> None:
        new, self._pictures = self._wanted - self._pictures, self._wanted | self._pictures
        for picture in new:
            self.visitor.client.get(picture).raise_for_status()

    def stay_open(self, over: threading.Event) -> None:
        while not over.is_set():
            try:
                news = self.visitor.client.get("/api/news", params={"since": self._version}).raise_for_status().json()
                if news["version"] != self._version:
                    self.show()
                    self.fetch_pictures()
            except httpx.HTTPError as error:
                self.failures += [] if over.is_set() else [error]
                time.sleep(2)

    def score(self, seat: str, photo: bytes, seconds: dict[str, list[float]]) -> None:
        began, self.address = time.monotonic(), f"?board={seat}"
        self.visitor.upload(photo, board=seat, seen=_SEEN_ALL)
        self.show()
        seconds["From upload to board"].append(time.monotonic() - began)
        self.fetch_pictures()
        for space in GRID_SPACES[:_TAPS]:
            time.sleep(_TAP_SECONDS)
            began = time.monotonic()
            self.visitor.do("set_card", board=seat, seen=_SEEN_ALL, space=space, content=cards_for(space)[0].id)
            self.show()
            seconds["From a tap to its screen"].append(time.monotonic() - began)


def _seated(url: str, number: int) -> list[tuple[Phone, str]]:
    """A new group and its game: each phone, and its seat in round 1."""
    phones = [Phone(url, f"2001:db8:{number:x}::1") for _ in _PLAYERS]
    host = phones[0].visitor
    game = host.do("start_game", names=dict(enumerate(_PLAYERS)), flower_power=True, little_giants=True)
    (invitation,) = set(re.findall(r"#join=(\w+)", host.screen("?view=invite")))
    seats = re.findall(r'href="\?board=(\w+)"[^>]*round 1"', host.screen(f"?game={game}"))
    for phone in phones:
        phone.visitor.do("join_group", invitation=invitation)
        phone.visitor.group, phone.address = host.group, f"?game={game}"
        phone.show()
    return list(zip(phones, seats, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description="Tables of four play, each ending a round every ten minutes.")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=180, help="how long to watch")
    args = parser.parse_args()
    allow_many_connections()
    photos, rng = [as_phone_photo(path, _SENT_PIXELS) for path in STAND_INS[:12]], np.random.default_rng(0)
    url, over, peak = f"http://{LOOPBACK}:{(port := free_port())}", threading.Event(), 0.0
    seconds: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(200) as pool:
        server = Server(Path(scratch, "home"), "--public", url, port=port)
        try:
            players = [player for number in range(args.tables) for player in _seated(url, number)]
            for phone, _ in players:
                threading.Thread(target=phone.stay_open, args=(over,), daemon=True).start()
                time.sleep(10 / len(players))
            ends = np.repeat(rng.random(args.tables) * _ROUND_SECONDS, len(_PLAYERS))
            starts = (ends + rng.random(len(players)) * _SCORING_SECONDS) % _ROUND_SECONDS
            began, cpu, scoring = time.monotonic(), server.cpu_seconds(), []
            for index in np.argsort(starts)[: np.count_nonzero(starts < args.seconds)]:
                time.sleep(max(0, began + starts[index] - time.monotonic()))
                phone, seat = players[index]
                scoring.append(pool.submit(phone.score, seat, photos[index % len(photos)], seconds))
                peak = max(peak, server.megabytes())
            cores = (server.cpu_seconds() - cpu) / (time.monotonic() - began)
            failures = [error for scorer in scoring if (error := scorer.exception())]
            failures += [error for phone, _ in players for error in phone.failures]
        finally:
            over.set()
            server.kill()
    print(f"{args.tables} tables, {len(players)} open pages, {len(scoring)} photos, {len(failures)} failed requests.")
    for failure in {repr(error)[:100] for error in failures}:
        print(failure, file=sys.stderr)
    for name, taken in seconds.items():
        print(
            f"{name}: {np.median(taken):.2f} s at the median, {np.percentile(taken, 95):.2f} s at the 95th percentile."
        )
    print(f"The server used {cores:.2f} cores, and {peak:.0f} MB at its peak.")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
