"""Writes labelled scenes to a folder: `python -m training.generate --help`."""

import argparse
import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

import cv2
from tqdm import tqdm

from training.scenes.careless import EVERY_CARELESSNESS
from training.scenes.decks import ArtDeck, StandInDeck
from training.scenes.finish import SLEEVE_KINDS, SleeveKind
from training.scenes.layout import VISIBLE_HABITS, Habit
from training.scenes.real_cards import RealCards
from training.scenes.render import Studio, Subject
from training.scenes.tables import Tables


@dataclass(frozen=True)
class Materials:
    """The folders that scenes are made from. What is missing is drawn."""

    art: Path | None = None
    tables: Path | None = None
    real_cards: Path | None = None

    @classmethod
    def of(cls, args: argparse.Namespace) -> "Materials":
        return cls(args.art, args.tables, args.real_cards)


def make_studio(
    art: Path | None, tables: Path | None, for_training: bool, long_side: int | None = None, real: Path | None = None
) -> Studio:
    deck = ArtDeck(art) if art else StandInDeck()
    deck.own_giants = 0.7 if for_training else 1
    long_side = long_side or (1200 if for_training else 1600)
    real_cards = RealCards(real, held_out=not for_training) if real else None
    return Studio(deck, Tables(tables, not for_training, real_cards), long_side, for_training)


def write_scenes(studio: Studio, folder: Path, seed: int, count: int) -> list[Path]:
    """Returns their labels. It skips the scenes that are already there, so a stopped run goes on."""
    folder.mkdir(parents=True, exist_ok=True)
    labels = [folder / f"{seed}-{index:05}.json" for index in range(count)]
    for index, label in enumerate(tqdm(labels, desc=folder.name, disable=None)):
        if not label.exists():
            scene = studio.scene([seed, index])
            label.with_suffix(".jpg").write_bytes(scene.jpeg)
            label.with_suffix(".part").write_text(json.dumps(scene.label) + "\n")
            label.with_suffix(".part").replace(label)
    return labels


def add_source_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--art", type=Path, help="folder of card faces, such as an unpacked deck file")
    parser.add_argument("--tables", type=Path, help="folder of table photographs (default: drawn ones only)")
    parser.add_argument("--real-cards", type=Path, help="folder of photos of playing cards, with their boxes")


def main() -> None:
    parser = argparse.ArgumentParser(description="Write labelled scenes to a folder.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    add_source_options(parser)
    parser.add_argument("--training", action="store_true", help="training tables and mix, not the held-out tables")
    parser.add_argument("--subject", choices=get_args(Subject), default="tableau", help="stacks: a crowded close-up")
    parser.add_argument("--crowded", dest="subject", action="store_const", const="stacks", help="--subject stacks")
    parser.add_argument(
        "--habits", nargs="+", choices=get_args(Habit), default=VISIBLE_HABITS, help="default: not squared"
    )
    parser.add_argument(
        "--sleeves", nargs="+", choices=get_args(SleeveKind), default=SLEEVE_KINDS, help="default: a mix"
    )
    parser.add_argument("--mishaps", action="store_true", help="any border; some photos are covered, cut or spoilt")
    parser.add_argument("--lifelike", action="store_true", help="any spacing, hard shadows and a phone's processing")
    parser.add_argument("--careless", nargs="+", choices=EVERY_CARELESSNESS, default=(), help="each scene gets one")
    parser.add_argument("--long-side", type=int, help="in pixels (default: 1600); a whole table needs 3200")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    studio = make_studio(args.art, args.tables, args.training, args.long_side, args.real_cards)
    studio = replace(studio, subject=args.subject, habits=tuple(args.habits), sleeves=tuple(args.sleeves))
    studio = replace(studio, mishaps=args.mishaps, lifelike=args.lifelike, careless=tuple(args.careless))
    write_scenes(studio, args.folder, args.seed, args.count)


if __name__ == "__main__":
    main()
