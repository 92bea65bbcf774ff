"""Where training's examples come from: new scenes, drawn by other processes as it goes, or labelled photos."""

import multiprocessing
import os
import pickle
import tempfile
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from training.examples import aligner_examples, detector_examples, reader_examples
from training.labelled import Example, LabelledScene
from training.recipe import training_mix
from training.scenes.chance import Rng, pick
from training.spaces_examples import spaces_examples
from training.stack_examples import stack_examples
from vision.arrays import Floats, Pixels

#: By network: N crops, and their N targets.
Delivery = dict[str, tuple[Pixels, Floats]]
#: Each item is what has become ready since the last.
Supply = Generator[list[Delivery], None, None]

MAKERS: Mapping[str, Callable[[Rng, LabelledScene], Iterable[Example]]] = {
    "detector": detector_examples,
    "aligner": aligner_examples,
    "reader": reader_examples,
    "stack": stack_examples,
    "spaces": spaces_examples,
}
SCENES_A_DELIVERY = 8
#: From so many labelled photos on, there are so many of them to each drawn scene.
_PLENTY_OF_PHOTOS, _PHOTO_SHARE = 40, 0.5
_mix = cache(training_mix)


def examples_of(rng: Rng, scenes: Iterable[tuple[LabelledScene, Iterable[str]]]) -> Delivery:
    """Each scene comes with the networks that learn from it."""
    made: dict[str, list[Example]] = {}
    for scene, names in scenes:
        for name in names:
            made.setdefault(name, []).extend(MAKERS[name](rng, scene))
    return {
        name: (np.stack([own.crop for own in examples]), np.array([own.target for own in examples], np.float32))
        for name, examples in made.items()
        if examples
    }


def from_photos(labels: Sequence[Path], names: Sequence[str]) -> Supply:
    rng = np.random.default_rng(0)
    while True:
        yield [examples_of(rng, [(LabelledScene.load(pick(rng, labels)), names) for _ in range(SCENES_A_DELIVERY)])]


def mixed(scenes: Supply, photos: Sequence[Path], names: Sequence[str]) -> Supply:
    """Adds labelled photos to drawn scenes. A few must not be shown so often that they are learnt by heart."""
    rng, share = np.random.default_rng(0), min(len(photos) / _PLENTY_OF_PHOTOS, 1) * _PHOTO_SHARE
    with closing(scenes):
        for deliveries in scenes:
            count = rng.binomial(SCENES_A_DELIVERY * len(deliveries), share)
            own = [(LabelledScene.load(pick(rng, photos)), names) for _ in range(count)]
            yield deliveries + [examples_of(rng, own)] * bool(own)


def _draw(art: Path | None, tables: Path | None, names: Sequence[str], seed: tuple[int, ...], path: Path) -> Path:
    """Hands over by a file, as a pipe would keep the training process busy."""
    cv2.setNumThreads(1)
    rng, scenes = np.random.default_rng(seed), []
    useful = [source for source in _mix(art, tables) if {*names} & {*source.teaches}]
    shares = np.array([source.share for source in useful])
    for index, chosen in enumerate(rng.choice(len(useful), SCENES_A_DELIVERY, p=shares / shares.sum())):
        scene = useful[chosen].studio.scene((*seed, index + 1))
        scenes.append((LabelledScene(scene.label, scene.jpeg), [n for n in names if n in useful[chosen].teaches]))
    path.write_bytes(pickle.dumps(examples_of(rng, scenes), pickle.HIGHEST_PROTOCOL))
    return path


def drawn(art: Path | None, tables: Path | None, names: Sequence[str], seed: Sequence[int], workers: int) -> Supply:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers, which fill the cores as it is
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool,
    ):
        jobs = (pool.submit(_draw, art, tables, names, (*seed, n), Path(scratch, str(n))) for n in count())
        waiting = {next(jobs) for _ in range(2 * workers)}
        while True:
            done, waiting = wait(waiting, 0.001, FIRST_COMPLETED)
            waiting |= {next(jobs) for _ in done}
            deliveries = []
            for job in done:
                try:
                    deliveries.append(pickle.loads(job.result().read_bytes()))
                    job.result().unlink()
                except (cv2.error, np.linalg.LinAlgError) as error:  # a freak view must not end a long run
                    print(f"Some scenes were left out: {error}", flush=True)
            yield deliveries
