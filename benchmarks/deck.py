"""How well Giants of an unseen design are known once shown in one photo: `python -m benchmarks.deck`."""

import argparse
import time
from collections import Counter
from dataclasses import replace
from statistics import median

import numpy as np

from benchmarks.teaching import with_four_giants
from pixies.pictures.shown_cards import ShownCards
from pixies.play.facts import Called, GalleryFact, LeftOut
from pixies.play.gallery import gallery_of
from pixies.recognition import load_networks
from scoring.cards import GIANTS, twin_of
from training.scenes.layout import lay_out, lay_out_rows
from training.scenes.render import Studio
from training.scenes.tables import Tables
from training.scenes.unseen_giants import UnseenGiantsDeck
from vision.arrays import overlap
from vision.decode.sightings import unanswered
from vision.matcher import CardPicture, Matcher
from vision.pipeline import read_laid_out, read_photo

STUDIO = Studio(UnseenGiantsDeck(), Tables(None, held_out=True), sleeves=("none",))
_TURNS = {"upright": 0, "upside down": 2, "sideways": 1}


def learnt(seed: int, counts: Counter[str], seconds: list[float]) -> Matcher:
    """From one photo of the Giants in any order, with each question answered rightly."""
    rng = np.random.default_rng([seed, 2])
    giants = rng.permutation([*GIANTS]).tolist()
    placed = lay_out_rows(rng, [giants[:5], giants[5:10], giants[10:]])
    scene, started = replace(STUDIO, long_side=2400, sharp=True).scene(seed, placed=placed), time.perf_counter()
    laid, _ = read_laid_out(scene.jpeg, load_networks(None))
    cards = ShownCards.of(laid)
    seconds.append(time.perf_counter() - started)

    places = {(y, x): card.seen for y, row in enumerate(laid.rows, 1) for x, card in enumerate(row, 1)}
    truths = {
        max(places, key=lambda place: overlap(np.array(card["corners"]), places[place].corners_xy)): card["content"]
        for card in scene.label["cards"]
        if any(overlap(np.array(card["corners"]), place.corners_xy) > 0.5 for place in places.values())
    }
    facts: tuple[GalleryFact, ...] = (cards.shown,)
    while unnamed := gallery_of(facts).unnamed:
        card = unnamed[0].picture
        facts += (Called(card.id, truths[card.place]) if card.place in truths else LeftOut((card.id,)),)
    known, answers = gallery_of(facts).known, len(facts) - 1
    counts.update({f"photos of the Giants that took {answers:2} answers": 1, "Giants shown": len(GIANTS)})
    counts.update(
        "Giants shown, and kept " + ("rightly" if truths.get(c.place or (0, 0)) == name else "WRONGLY")
        for name, c in known.items()
    )
    return Matcher(
        tuple(CardPicture(card.id, name, cards.jpegs[card.id], b"", card.clarity) for name, card in known.items())
    )


def measure(decks: int, photos: int) -> tuple[Counter[str], list[float]]:
    """Each deck reads so many `photos`, in which the Giants lie each way up in turn."""
    counts, seconds = Counter[str](), list[float]()
    for seed in range(decks):
        deck = learnt(seed, counts, seconds)
        for index in range(photos):
            rng, way = np.random.default_rng([seed, index, 3]), [*_TURNS][index % len(_TURNS)]
            board = with_four_giants(rng)
            placed = [
                replace(
                    card,
                    angle=card.angle + _TURNS[way] * np.pi / 2,
                    center_xy=card.center_xy - (0.2, 0) * np.array(way == "sideways"),
                )
                if card.content in GIANTS and card.space and (way != "sideways" or card.space.startswith("left"))
                else card
                for card in lay_out(rng, board)
            ]
            shot = read_photo(STUDIO.scene([seed, index], board, placed).jpeg, load_networks(None), deck)
            read = unanswered(shot.sightings[0])
            asked = {question.space for question in read.questions if question.kind == "card"}
            for space, giant in board.giants.items():
                if way == "sideways" and giant.direction != "row":
                    continue
                outcome = "asked about" if space in asked else "right" if read.board[space] == giant.id else "WRONG"
                counts[f"{way}, {'twins' if twin_of(giant.id) else 'others'}: {outcome}"] += 1
    return counts, seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Measure a learnt deck, on Giants of a design that training never saw."
    )
    parser.add_argument("--decks", type=int, default=20, help="photos of the Giants laid out")
    parser.add_argument("--photos", type=int, default=15, help="tableaux to read with each")
    args = parser.parse_args()
    counts, seconds = measure(args.decks, args.photos)
    for name in sorted(counts):
        print(f"{name:<46}{counts[name]:>5}")
    print(f"{'A photo of the Giants, median ms':<46}{median(seconds) * 1000:>5.0f}")


if __name__ == "__main__":
    main()
