"""Rounds photographed player by player, decoded alone and together: `python -m benchmarks.together --help`."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pixies.measuring.evaluation import Outcome, compare, measures
from pixies.recognition import load_networks
from scoring.board import Board
from training.generate import add_source_options, make_studio
from training.scenes.chance import pick
from training.scenes.deal import deal_table
from training.scenes.render import Studio
from vision.decode.sighting import Sighting
from vision.decode.tableaux import decode
from vision.errors import NoTableauError
from vision.pipeline import read_photo

Round = list[tuple[Board, Sighting]]


def photographed_rounds(studio: Studio, seed: int, count: int) -> Iterator[Round]:
    """Each player has a habit of stacking, and each deck its sleeves. A refused photo is left out."""
    for index in range(count):
        rng, players = np.random.default_rng([seed, index]), []
        deck = replace(studio, sleeves=(pick(rng, studio.sleeves),))
        for player, board in enumerate(deal_table(rng, int(rng.integers(2, 6)))):
            with suppress(NoTableauError):
                shot = read_photo(deck.scene([seed, index, player], board).jpeg, load_networks(None))
                players.append((board, shot.sightings[0]))
        yield players


def outcomes(rounds: Sequence[Round], together: bool) -> list[Outcome]:
    groups = rounds if together else [[player] for players in rounds for player in players]
    return [
        compare(label, tableau.board, tableau.questions, tableau.unseen)
        for group in groups
        for (label, _), tableau in zip(group, decode([sighting for _, sighting in group]), strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare decoding each board alone with decoding its round together.")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    add_source_options(parser)
    args = parser.parse_args()
    rounds = list(photographed_rounds(make_studio(args.art, args.tables, for_training=False), args.seed, args.rounds))
    for together in (False, True):
        found = measures(outcomes(rounds, together))
        print(
            f"{'together' if together else 'alone':<9}{found['exact'].out_of} boards, {found['exact'].rate:.1%} exact, "
            f"{found['silently_wrong'].rate:.1%} silently wrong, {found['questions'].rate:.2f} questions a board"
        )


if __name__ == "__main__":
    main()
