"""Many groups on one public server, on loopback: `python -m benchmarks.load --help`."""

import argparse
import secrets
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import httpx2 as httpx
import numpy as np

from benchmarks.rig.photos import STAND_INS, as_phone_photo
from benchmarks.rig.server import LOOPBACK, Server, free_port
from benchmarks.rig.visitor import Visitor
from pixies import Board, board_from_dict, recognize
from scoring.spaces import GRID_SPACES, cards_for

#: What the page shrinks one player's photo to.
_SENT_PIXELS = 6e6
_GIVE_UP_SECONDS, _PHOTOS = 120, 10
_CORRECTIONS = [(space, cards_for(space)[0].id) for space in GRID_SPACES] + [("left3", "giant-row-green-color")]


@dataclass(frozen=True)
class Played:
    seconds: float
    right_board: bool
    nothing_lost: bool


class Group:
    """Like the page, it sends a request again until it is answered, and then fetches the screen and its pictures."""

    def __init__(self, url: str) -> None:
        self._visitor = Visitor(httpx.Client(base_url=url, timeout=_GIVE_UP_SECONDS)).arrive()

    def _persist(self, call: Any, *arguments: Any, **named: Any) -> Any:
        deadline = time.monotonic() + _GIVE_UP_SECONDS
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                return call(*arguments, **named)
            time.sleep(0.7)
        raise TimeoutError

    def upload(self, photo: bytes) -> tuple[str, float]:
        began = time.monotonic()
        board_id = self._persist(self._visitor.upload, photo, id=secrets.token_hex(8))
        screen = self._persist(self._visitor.screen, f"?board={board_id}")
        seconds = time.monotonic() - began
        for picture in {part.partition('"')[0] for part in screen.split('<img src="')[1:]}:
            self._persist(self._visitor.client.get, picture)
        return board_id, seconds

    def _stored(self, board_id: str) -> Board:
        return board_from_dict(self._persist(self._visitor.client.get, f"/files/board/{board_id}.json").json())

    def play(self, after: float, pause: float, photo: bytes, expected: Board) -> Played:
        time.sleep(after)
        board_id, seconds = self.upload(photo)
        right_board = self._stored(board_id) == expected
        for space, content in _CORRECTIONS:
            time.sleep(pause)
            change = {"id": secrets.token_hex(8), "board": board_id, "seen": 0, "space": space, "content": content}
            self._persist(self._visitor.do, "set_card", **change)
            self._persist(self._visitor.screen, f"?board={board_id}")
        stored = self._stored(board_id).contents
        once = self._persist(self._visitor.screen, "?view=boards").count("?board=") == 1
        return Played(seconds, right_board, once and dict(_CORRECTIONS).items() <= stored.items())


def main() -> None:
    parser = argparse.ArgumentParser(description="Each group sends a photo and makes ten corrections.")
    parser.add_argument("--groups", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=30, help="the photos come at random within this time")
    parser.add_argument("--pause", type=float, default=3, help="seconds before each correction")
    parser.add_argument("--kill", action="store_true", help="kill the server halfway, and start it again")
    args = parser.parse_args()
    photos = [as_phone_photo(path, _SENT_PIXELS) for path in STAND_INS[:_PHOTOS]]
    boards = [recognize(photo, taught=False).board for photo in photos]
    port, peak = free_port(), 0.0
    url = f"http://{LOOPBACK}:{port}"
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(args.groups) as pool:
        server = Server(Path(scratch, "home"), "--public", url, port=port)
        try:
            warming = Group(url)
            lone = median([warming.upload(photo)[1] for photo in photos * 2][_PHOTOS:])
            groups, starts = [Group(url) for _ in range(args.groups)], np.random.default_rng(0).random(args.groups)
            cpu, kill_at = server.cpu_seconds(), time.monotonic() + args.seconds / 2 if args.kill else np.inf
            playing = [
                pool.submit(group.play, starts[n] * args.seconds, args.pause, photos[n % _PHOTOS], boards[n % _PHOTOS])
                for n, group in enumerate(groups)
            ]
            while not all(game.done() for game in playing):
                time.sleep(0.5)
                peak = max(peak, server.megabytes())
                if time.monotonic() > kill_at:
                    server.kill()
                    server, kill_at = Server(server.home, "--public", url, port=port), np.inf
            played, cpu = [game.result() for game in playing], server.cpu_seconds() - cpu
        finally:
            server.kill()
    right, kept = sum(evening.right_board for evening in played), sum(evening.nothing_lost for evening in played)
    print(f"Of {args.groups} groups, {right} got their own board, and {kept} kept every change. Peak: {peak:.0f} MB.")
    if not args.kill:
        slow = np.percentile([evening.seconds for evening in played], 95)
        print(f"A lone photo: {lone:.2f} s. The 95th percentile: {slow:.2f} s, {slow / lone:.1f} times that.")
        print(f"The server spent {cpu / args.groups:.2f} s of CPU on each group.")
    sys.exit(min(right, kept) != args.groups)


if __name__ == "__main__":
    main()
