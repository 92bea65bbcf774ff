"""What answers on boards teach, starting with no deck: `python -m benchmarks.teaching`. It needs ../shared."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.image_sets import SHARED
from pixies.measuring.evaluation import pair_up
from pixies.measuring.labels import load_label
from pixies.pictures.photographed import Photographed
from pixies.recognition import known_cards, read_shot
from pixies.service.boards import set_card
from pixies.service.placing import Target, place_photo
from pixies.service.reading_process import Read
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import seats
from pixies.storage.folder import data_folder
from scoring.board import Board
from scoring.cards import twin_of
from scoring.spaces import GRID_SPACES, LEFT_SPACES, TOP_SPACES, cards_for
from training.scenes.chance import Rng
from training.scenes.deal import deal_board
from training.scenes.render import Studio
from training.scenes.tables import Tables
from training.scenes.unseen_giants import UnseenGiantsDeck

#: Photos of one deck in the order in which they are played, each with its true boards.
Photos = Iterable[tuple[bytes, Sequence[Board]]]


def with_four_giants(rng: Rng) -> Board:
    dealt = deal_board(rng)
    contents = {space: content for space, content in dealt.contents.items() if space in GRID_SPACES}
    for side in (TOP_SPACES, LEFT_SPACES):
        giants = rng.permutation([giant.id for giant in cards_for(side[0])]).tolist()
        contents.update(zip(rng.permutation(side).tolist()[:2], giants, strict=False))
    return Board(contents, dealt.validated)


def drawn(first_seed: int, count: int) -> Photos:
    studio = Studio(UnseenGiantsDeck(), Tables(None, held_out=True))
    for seed in range(first_seed, first_seed + count):
        board = with_four_giants(np.random.default_rng([seed, 1]))
        yield studio.scene(seed, board).jpeg, [board]


def labelled(folder: Path) -> Photos:
    labels = {photo: load_label(photo) for photo in sorted(folder.glob("*.jpg"))}
    return [(photo.read_bytes(), label.boards) for photo, label in labels.items() if label and label.boards]


def played(photos: Photos) -> Counter[str]:
    """What became of each twin that had been named on an earlier board, and of any Giant that was wrong unasked."""
    counts, named = Counter[str](), set[str]()
    with tempfile.TemporaryDirectory() as home:
        folder = data_folder(Path(home))
        for photo, labels in photos:
            shot = read_shot(photo, None, known_cards(folder.path)[0])
            seen = [Photographed.of(shot, sighting) for sighting in shot.sightings]
            for label, found in pair_up(labels, [tableau.tableau.board for tableau in seen]):
                if label is not None and found is not None:
                    with folder.change() as db:
                        counts.update(
                            _answered(Scorekeeper(db, folder.path, "player"), seen[found], labels[label], named)
                        )
    return counts


def _answered(keeper: Scorekeeper, seen: Photographed, label: Board, named: set[str]) -> Iterator[str]:
    board_id = str((place_photo(Read(seen, None, ()), True, Target(), keeper).go or {})["board"])
    for space, giant in label.giants.items():
        seat, twin = seats.get(keeper.db, board_id), twin_of(giant.id)
        # A twin whose question is moot on this board counts as asked, since no picture settled it.
        doubts = (*seat.result.card_questions, *seat.result.moot)
        is_asked = space in [*(question.space for question in doubts), *seat.result.unseen_giants]
        yield "Giants"
        if not is_asked and seat.result.board[space] != giant.id:
            yield "wrong unasked"
        elif twin and giant.id in named:
            yield f"{'both' if twin in named else 'one'} named: {'asked' if is_asked else 'right'}"
        if is_asked:
            set_card(keeper, board_id, seat.revision, space, giant.id)
            named.add(giant.id)


SETS: dict[str, Callable[[], list[Photos]]] = {
    "Another print": lambda: [labelled(SHARED / "photos" / "other-print" / "tableaux")],
    "Evenings": lambda: [*map(labelled, sorted((SHARED / "photos" / "evenings").iterdir()))],
    "Drawn twins that share a picture": lambda: [*map(partial(drawn, count=20), range(1000, 1100, 20))],
}


def measure() -> dict[str, Counter[str]]:
    return {name: sum(map(played, decks()), Counter()) for name, decks in SETS.items()}


def main() -> None:
    argparse.ArgumentParser(description="Measure how often a Giant that was named is asked about again.").parse_args()
    for name, counts in measure().items():
        print(name, dict(sorted(counts.items())))


if __name__ == "__main__":
    main()
