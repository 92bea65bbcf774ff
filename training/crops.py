"""Draws scenes once, and keeps each network's crops of them: `python -m training.crops --help`."""

import argparse
import multiprocessing
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from pixies.words.terminal import say
from training.examples import aligner_examples, detector_examples, reader_examples
from training.generate import Materials, add_source_options
from training.labelled import Example, LabelledScene
from training.recipe import Source, training_mix
from training.scenes.chance import Rng
from training.spaces_examples import spaces_examples
from training.stack_examples import stack_examples
from vision.arrays import Floats, Pixels

#: N crops, and their N targets.
Examples = tuple[Pixels, Floats]

MAKERS: Mapping[str, Callable[[Rng, LabelledScene], Iterable[Example]]] = {
    "detector": detector_examples,
    "aligner": aligner_examples,
    "reader": reader_examples,
    "stack": stack_examples,
    "spaces": spaces_examples,
}
SCENES_A_FILE = 50
_workers_mix: list[Source] = []


def examples_of(rng: Rng, scenes: Iterable[tuple[LabelledScene, Iterable[str]]]) -> dict[str, Examples]:
    """By network. Each scene comes with the networks that learn from it."""
    made: dict[str, list[Example]] = {}
    for scene, names in scenes:
        for name in names:
            made.setdefault(name, []).extend(MAKERS[name](rng, scene))
    return {
        name: (
            np.stack([example.crop for example in examples]),
            np.array([example.target for example in examples], np.float32),
        )
        for name, examples in made.items()
        if examples
    }


def keep(folder: Path, stem: str, examples: Mapping[str, Examples]) -> None:
    for name, (crops, targets) in examples.items():
        rows = np.empty(len(crops), [("crop", np.uint8, crops.shape[1:]), ("target", np.float32, targets.shape[1:])])
        rows["crop"], rows["target"] = crops, targets
        (folder / name).mkdir(parents=True, exist_ok=True)
        with (partial := folder / name / f"{stem}.part").open("wb") as file:
            np.save(file, rows)
        partial.replace(partial.with_suffix(".npy"))


class Crops:
    """One network's examples, in shuffled passes. Each pass takes in the files that have been drawn meanwhile."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._files = folder / name, dict[Path, Pixels]()
        self._waiting: list[tuple[Pixels, int]] = []

    def __len__(self) -> int:
        return sum(map(len, self._files.values()))

    def sample(self, rng: Rng, count: int) -> Examples:
        while len(self._waiting) < count:
            paths = sorted(self._folder.glob("*.npy"))
            if not paths:
                raise FileNotFoundError(f"{self._folder} holds no crops.")
            self._files = {path: np.load(path, "r") for path in paths}
            rows = [(file, row) for file in self._files.values() for row in range(len(file))]
            self._waiting += [rows[index] for index in rng.permutation(len(rows))]
        chosen = [file[row] for file, row in (self._waiting.pop() for _ in range(count))]
        return np.stack([row["crop"] for row in chosen]), np.stack([row["target"] for row in chosen])


def _start_worker(mix: list[Source]) -> None:
    cv2.setNumThreads(1)
    _workers_mix[:] = mix


def _draw_file(folder: Path, names: Sequence[str], seed: int, number: int, count: int) -> None:
    rng, made = np.random.default_rng([seed, number]), list[dict[str, Examples]]()
    shares = np.array([source.share for source in _workers_mix])
    for index, chosen in enumerate(rng.choice(len(shares), count, p=shares / shares.sum())):
        source = _workers_mix[chosen]
        try:
            scene = source.studio.scene((seed, number, index + 1))
            made.append(examples_of(rng, [(LabelledScene(scene.label, scene.jpeg), {*names} & {*source.teaches})]))
        except (cv2.error, np.linalg.LinAlgError) as error:  # a freak view must not end a long run
            say(f"A scene was left out: {error}")
    for name in names:
        if parts := [crops[name] for crops in made if name in crops]:
            crops, targets = map(np.concatenate, zip(*parts, strict=True))
            keep(folder, f"{seed}-{number:04}", {name: (crops, targets)})


def draw_crops(folder: Path, mix: list[Source], names: Sequence[str], seed: int, scenes: int, workers: int) -> None:
    """Skips the files that are there, so a stopped run goes on."""
    mix = [source for source in mix if {*names} & {*source.teaches}]
    jobs = [
        (folder, lacking, seed, number, min(SCENES_A_FILE, scenes - first))
        for number, first in enumerate(range(0, scenes, SCENES_A_FILE))
        if (lacking := [name for name in names if not (folder / name / f"{seed}-{number:04}.npy").exists()])
    ]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers, which fill the cores as it is
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (mix,)) as pool:
        list(tqdm(pool.map(_draw_file, *zip(*jobs, strict=True)), "drawing", len(jobs), disable=None))


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw scenes, and keep the crops that the networks learn from.")
    parser.add_argument("folder", type=Path)
    add_source_options(parser)
    parser.add_argument("--only", nargs="+", choices=MAKERS, default=list(MAKERS), help="the networks to draw for")
    parser.add_argument("--scenes", type=int, default=10_000, help="each takes about 1.6 MB")
    parser.add_argument("--seed", type=int, default=0, help="another one adds other scenes")
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    draw_crops(args.folder, training_mix(Materials.of(args)), args.only, args.seed, args.scenes, args.workers)


if __name__ == "__main__":
    main()
