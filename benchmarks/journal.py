"""What a long evening costs in time and space: `python -m benchmarks.journal`."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from benchmarks.rig.server import ROOT
from benchmarks.rig.visitor import Visitor, owners_client
from pixies.page.app import phone_page
from pixies.pictures.shown_cards import ShownCards
from pixies.play.facts import Face
from pixies.play.game import Game, Seat
from pixies.service import my_deck
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import games, seats, tables
from pixies.storage.folder import DataFolder
from scoring.cards import GIANTS
from scoring.round_score import ROUNDS
from training.generate import make_studio
from training.scenes.unseen_giants import UnseenGiantsDeck

_REPEATS = 15
_CHANGES, _VIEWS = (5, 500), (50, 200)


@dataclass(frozen=True)
class _Evening:
    """A server of its own, with a photographed game and a single board."""

    visitor: Visitor
    folder: DataFolder
    boards: dict[str, Seat]


def _milliseconds(*actions: Callable[[], object]) -> list[float]:
    """The median of each. They take turns, so that a machine whose speed drifts treats them alike."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(_REPEATS):
        for action, taken in zip(actions, times, strict=True):
            began = time.perf_counter()
            action()
            taken.append(time.perf_counter() - began)
    return [1000 * median(taken) for taken in times]


def _photographed_game(visitor: Visitor, folder: DataFolder) -> Game:
    studio = replace(make_studio(None, None, for_training=False, long_side=3200), subject="table")
    scenes = (scene for scene in map(studio.scene, range(100)) if len(scene.label["tableaux"]) == 4)
    game_id = visitor.do("start_game", names=dict(enumerate("ABCD")), flower_power=True, little_giants=True)
    for number, scene in zip(ROUNDS, scenes, strict=False):
        table = visitor.upload(scene.jpeg, game=game_id, round=number)
        with folder.database.transaction() as db:
            places = zip(tables.get(db, table).photo_ids, games.get(db, game_id).round(number).values(), strict=False)
        visitor.do("seat_table", table=table, seated={photo: seat.id for photo, seat in places}, seen={})
    with folder.database.transaction() as db:
        return games.get(db, game_id)


def _evening(stack: ExitStack) -> _Evening:
    os.environ["PIXIES_HOME"] = scratch = stack.enter_context(tempfile.TemporaryDirectory())
    app = phone_page(None)
    visitor, folder = Visitor(stack.enter_context(owners_client(app))), DataFolder(Path(scratch))
    game = _photographed_game(visitor, folder)
    count = sum(bool(seat.result.photo) for seat in game.seats)
    print(f"{f'A game with {count} photographed boards':<40}{folder.database.path.stat().st_size / 1e6:.2f} MB")
    single = visitor.do("try_sample")
    with folder.database.transaction() as db:
        return _Evening(visitor, folder, {"A round of four": game.seats[0], "A single board": seats.get(db, single)})


def _tap_and_undo(visitor: Visitor, seat: Seat, changes_before: int) -> list[Callable[[], None]]:
    spaces = cycle(seat.result.board.faceup)

    def do(action: str, **arguments: object) -> None:
        visitor.do(action, b"", board=seat.id, **arguments)
        visitor.screen(f"?board={seat.id}")

    def tap() -> None:
        do("tick", seen=seat.revision, space=next(spaces), checked=True)

    for _ in range(changes_before):
        tap()
    return [tap, partial(do, "undo")]


def _teach(home: Path, views: int) -> None:
    rng = np.random.default_rng(0)
    for order, giant in zip(range(views), cycle(GIANTS)):
        picture = UnseenGiantsDeck().face(rng, giant)
        grainy = np.clip(picture + rng.normal(0, 4, picture.shape), 0, 255).astype(np.uint8)
        cards = ShownCards.of_an_answer(cv2.cvtColor(grainy, cv2.COLOR_RGB2RGBA), 200, Face(str(order), "0"), giant)
        with DataFolder(home).change() as db:
            my_deck.learn(Scorekeeper(db, home, "benchmark"), cards)


def main() -> None:
    argparse.ArgumentParser(
        description="Measure taps after many changes, photos after many taught Giants."
    ).parse_args()
    with ExitStack() as stack:
        evenings = [_evening(stack), _evening(stack)]
        for name in evenings[0].boards:
            pairs = [
                _tap_and_undo(evening.visitor, evening.boards[name], n)
                for evening, n in zip(evenings, _CHANGES, strict=True)
            ]
            times = _milliseconds(*pairs[0], *pairs[1])
            for changes, tapping, undoing in zip(_CHANGES, times[::2], times[1::2], strict=True):
                print(f"{f'{name}, after {changes} changes':<40}a tap {tapping:.1f} ms, an Undo {undoing:.1f} ms")
        for evening, views in zip(evenings, _VIEWS, strict=True):
            _teach(evening.folder.path, views)
        photo = (ROOT / "pixies" / "sample.jpg").read_bytes()
        times = _milliseconds(*(partial(evening.visitor.upload, photo) for evening in evenings))
        for views, reading in zip(_VIEWS, times, strict=True):
            print(f"{f'With {views} views of Giants':<40}a photo {reading:.0f} ms")


if __name__ == "__main__":
    main()
