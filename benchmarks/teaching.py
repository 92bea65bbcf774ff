"""How well Giants of an unseen design are recognised once taught: `python -m benchmarks.teaching`."""

import argparse
from collections import Counter
from collections.abc import Iterable

import numpy as np

from pixies.pictures.picture import Picture
from pixies.recognition import load_networks
from scoring.board import Board
from scoring.cards import GIANTS, twin_of
from scoring.spaces import GRID_SPACES, LEFT_SPACES, TOP_SPACES, cards_for
from training.scenes.chance import Rng
from training.scenes.deal import deal_board
from training.scenes.render import Studio
from training.scenes.tables import Tables
from training.scenes.unseen_giants import UnseenGiantsDeck
from vision.arrays import Pixels, share_in_frame
from vision.lessons import Lesson
from vision.pipeline import look
from vision.reading import Reading


def with_four_giants(rng: Rng) -> Board:
    dealt = deal_board(rng)
    contents = {space: content for space, content in dealt.contents.items() if space in GRID_SPACES}
    for side in (TOP_SPACES, LEFT_SPACES):
        giants = rng.permutation([giant.id for giant in cards_for(side[0])]).tolist()
        contents.update(zip(rng.permutation(side).tolist()[:2], giants, strict=False))
    return Board(contents, dealt.validated)


def _photograph(studio: Studio, seed: int, lessons: Iterable[Lesson]) -> tuple[Board, Reading, dict[str, Pixels]]:
    """A dealt board, and its Giants' faces as the page would teach them."""
    board = with_four_giants(np.random.default_rng([seed, 1]))
    shot = look(studio.scene(seed, board).jpeg, load_networks(None), [*lessons])
    tableau = shot.central()
    picture, cards = Picture.cut(shot.photo, shot.sightings[0], tableau), tableau.cards
    faces = {
        s: picture.face(cards[s], sorted({*cards.values()} - {cards[s]})) for s in tableau.board.giants if s in cards
    }
    return board, shot.reading(shot.sightings[0], tableau), faces


def _wholly_in_view(reading: Reading, space: str) -> bool:
    corners_xy = reading.spaces[space].corners_xy
    height, width = reading.photo.shape[:2]
    return corners_xy is None or share_in_frame(corners_xy, (width, height)) > 0.97


def measure(photo_count: int, answers_teach: bool = True) -> Counter[str]:
    """Teaches each Giant from the first photo that shows it whole, but only one of each pair of twins.

    As on the page, a taught Giant that is asked about all the same gains that view, if `answers_teach`.
    """
    studio = Studio(UnseenGiantsDeck(), Tables(None, held_out=True))
    wanted = {giant for giant in GIANTS if giant >= (twin_of(giant) or giant)}
    lessons: dict[str, Lesson] = {}
    seed = 0
    while len(lessons) < len(wanted):
        board, reading, faces = _photograph(studio, seed := seed + 1, ())
        for space, face in faces.items():
            if board[space] in wanted and _wholly_in_view(reading, space):
                lessons.setdefault(board[space], Lesson(board[space], face))
    counts, views = Counter[str](), list(lessons.values())
    for index in range(photo_count):
        board, reading, faces = _photograph(studio, 1000 + index, views)
        offers = {q.space: q.options for q in reading.questions if q.kind == "card"}
        for space, giant in board.giants.items():
            if giant.id in lessons:
                groups = ["taught"]
                if twin_of(giant.id):
                    groups.append("taught twin, whole" if _wholly_in_view(reading, space) else "taught twin, cut")
                good = reading.board[space] == giant.id and space not in offers
                if answers_teach and space in offers and space in faces:
                    views.append(Lesson(giant.id, faces[space]))
            elif twin_of(giant.id) in board.contents.values():  # it can be named by elimination
                groups, good = ["beside its twin"], giant.id in offers.get(space, [reading.board[space]])
            else:
                groups, good = ["untaught twin"], giant.id in offers.get(space, ())
            counts.update(groups + [f"{group}: good" for group in groups if good])
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure teaching on Giants of a design that training never saw.")
    parser.add_argument("--photos", type=int, default=200)
    parser.add_argument("--one-view", action="store_true", help="later answers teach nothing")
    args = parser.parse_args()
    counts = measure(args.photos, not args.one_view)
    for group in sorted(name for name in counts if not name.endswith("good")):
        outcomes = {"untaught twin": "asked about", "beside its twin": "right or asked"}
        good, outcome = counts[f"{group}: good"], outcomes.get(group, "right, unasked")
        print(f"{group:<20}{outcome:<16}{good / counts[group]:7.1%}  ({good} of {counts[group]})")


if __name__ == "__main__":
    main()
