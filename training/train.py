"""Makes all four models from nothing: `python -m training.train --help`. Run it again to resume."""

import argparse
import shutil
from dataclasses import replace
from pathlib import Path

import torch

from training.calibrate import calibrate
from training.export import export
from training.fit import fit
from training.generate import add_source_options, make_studio, write_scenes
from training.scenes.tables import BusyCloths
from training.tasks import TASKS
from training.weights import TUNABLE, save_weights

_TRAINING_SEEDS, _SCENES_A_SEED = (1, 2), 7000
_CROWDED_SEED, _CROWDED_SCENES = 4, 10_000
_BUSY_SEED, _BUSY_SCENES = 5, 1800
_VALIDATION_SEED, _VALIDATION_SCENES = 100, 400


def main() -> None:
    parser = argparse.ArgumentParser(description="Generate scenes, then train, calibrate and export the models.")
    add_source_options(parser)
    parser.add_argument(
        "--run", type=Path, default=Path("runs/full"), help="folder for scenes, checkpoints and results"
    )
    parser.add_argument("--only", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--scale", type=float, default=1, help="share of the usual scenes and steps")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    args = parser.parse_args()
    torch.set_num_threads(args.threads)

    def scaled(count: int) -> int:
        return max(2, round(count * float(args.scale)))

    studio = make_studio(args.art, args.tables, for_training=True)
    for seed in _TRAINING_SEEDS:
        write_scenes(studio, args.run / "scenes", seed, scaled(_SCENES_A_SEED))
    write_scenes(replace(studio, crowded=True), args.run / "crowded", _CROWDED_SEED, scaled(_CROWDED_SCENES))
    write_scenes(replace(studio, tables=BusyCloths()), args.run / "crowded", _BUSY_SEED, scaled(_BUSY_SCENES))
    studio = make_studio(args.art, args.tables, for_training=False)
    write_scenes(studio, args.run / "validation", _VALIDATION_SEED, scaled(_VALIDATION_SCENES))
    scenes, crowded, validation = (sorted((args.run / n).glob("*.json")) for n in ("scenes", "crowded", "validation"))
    compiled = args.scale >= 0.1 and bool(shutil.which("g++"))  # a minute's compiling makes steps a third quicker
    for name in args.only:
        torch.manual_seed(0)
        task = TASKS[name]
        network = task.build()
        labels = scenes + crowded if task.hard_scenes else scenes
        fit(task, network, labels, args.run / f"{name}.pt", scaled(task.steps), 3e-3, compiled)
        if name in TUNABLE:
            calibrate(name, network, validation)
            save_weights(name, network, args.run / "checkpoints")
        export(name, network, scenes, args.run / "models")


if __name__ == "__main__":
    main()
