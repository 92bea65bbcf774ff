"""Measures detection, corners and calibration on generated scenes: `python -m benchmarks.stages --help`."""

import argparse
import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from pixies import Reading
from pixies.recognition import load_networks
from pixies.whole_table.round import Round
from scoring.board_file import board_from_dict
from scoring.cards import CARDS, twin_of
from scoring.spaces import EMPTY
from vision.arrays import Floats, area
from vision.errors import NoTableauError
from vision.load import load_photo
from vision.networks import Networks
from vision.perceive.detect import detect_cards
from vision.pipeline import Shot, read_photo
from vision.rectify import CARD_HEIGHT, Photo

#: An outline this far from a card's, in card widths, has not found it.
FOUND_WITHIN = 0.25
_MILLIMETRES = 63
_DOUBTS = (0, 0.003, 0.03, 0.2, 1)


def corner_error(true_xy: Floats, outlines_xy: Iterable[Floats]) -> float:
    """The mean distance of the nearest outline's corners, in card widths, whichever corner it starts at."""
    errors = (np.linalg.norm(np.roll(xy, n, 0) - true_xy, axis=1).mean() for xy in outlines_xy for n in range(4))
    return float(min(errors, default=np.inf) / np.sqrt(area(true_xy) / CARD_HEIGHT))


@dataclass
class Stages:
    """Corner errors of the numbered cards; and for each claim, the doubt in it and whether it was wrong."""

    detected: list[float] = field(default_factory=list)
    refined: list[float] = field(default_factory=list)
    contents: list[tuple[float, bool]] = field(default_factory=list)
    stacks: list[tuple[float, bool]] = field(default_factory=list)


def _reading_near(middle_xy: Floats, shot: Shot) -> Reading:
    """A scene may show a neighbour's whole tableau too. Its chances say nothing of the labelled one."""
    nearest = min(shot.sightings, key=lambda sighting: np.linalg.norm(sighting.middles_xy.mean(0) - middle_xy))
    return Round.of_the_central(replace(shot, sightings=[nearest])).readings[0]


def measure(labels: Iterable[Path], networks: Networks) -> Stages:
    """The scenes must be small enough to be read at their full size, as generated ones are."""
    stages = Stages()
    for path in labels:
        label, photo = json.loads(path.read_bytes()), path.with_suffix(".jpg")
        truth = board_from_dict(label)
        tops = [
            np.array(c["corners"]) for c in label["cards"] if c["space"] and not c["lower"] and c["content"] in CARDS
        ]
        rough = [outline.corners_xy for outline in detect_cards(Photo(load_photo(photo)), networks.detector)]
        stages.detected += [corner_error(true_xy, rough) for true_xy in tops]
        try:
            reading = _reading_near(np.mean(tops, (0, 1)), read_photo(photo, networks))
        except NoTableauError:
            stages.refined += [np.inf] * len(tops)
            continue
        refined = [found.corners_xy for found in reading.spaces.values() if found.corners_xy is not None]
        stages.refined += [corner_error(true_xy, refined) for true_xy in tops]
        for space, found in reading.spaces.items():
            claimed = {reading.board[space], twin_of(reading.board[space]) or reading.board[space]}
            if claimed != {EMPTY} or truth[space] != EMPTY:
                stages.contents.append((1 - sum(found.contents[c] for c in claimed), truth[space] not in claimed))
            if space in reading.board.faceup:
                stacked = space in reading.board.validated
                stages.stacks.append((abs(stacked - found.validated), stacked != (space in truth.validated)))
    return stages


def millimetres(errors: list[float]) -> list[float]:
    """The median and the 95th percentile, of the cards that were found."""
    found = [error * _MILLIMETRES for error in errors if error < FOUND_WITHIN]
    return [round(float(error), 2) for error in np.percentile(found, (50, 95))]


def by_doubt(claims: list[tuple[float, bool]]) -> dict[str, tuple[int, float, int]]:
    """For each band of doubt: its claims, how many of them should be wrong, and how many are."""
    doubts, wrong = np.array(claims).T
    bands = np.digitize(doubts, _DOUBTS[1:-1])
    return {
        f"{100 * low:g}% to {100 * high:g}%": (
            int((within := bands == band).sum()),
            round(float(doubts[within].sum()), 1),
            int(wrong[within].sum()),
        )
        for band, (low, high) in enumerate(pairwise(_DOUBTS))
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure detection, corner error and calibration.")
    parser.add_argument("folder", type=Path, help="scenes from training.generate")
    parser.add_argument("--models", type=Path)
    args = parser.parse_args()
    stages = measure(sorted(args.folder.glob("*.json")), load_networks(args.models))
    for name, errors in (("detected", stages.detected), ("refined", stages.refined)):
        (median, high), found = millimetres(errors), np.mean(np.array(errors) < FOUND_WITHIN)
        print(f"{name}: {found:.2%} of {len(errors)} found, corners off by {median:.2f} mm, {high:.2f} at the 95th")
    for name, claims in (("contents", stages.contents), ("stacks", stages.stacks)):
        for band, (count, expected, wrong) in by_doubt(claims).items():
            print(f"{name}, doubt {band}: {count} claims, {expected} expected wrong, {wrong} wrong")


if __name__ == "__main__":
    main()
