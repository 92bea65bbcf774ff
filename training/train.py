"""Makes the models and the weights of decoding: `python -m training.train --help`. Run it again to resume."""

import argparse
import shutil
from pathlib import Path

import cv2
import torch

from training.calibrate import calibrate
from training.export import export
from training.fit import fit, started_from
from training.generate import add_source_options, write_scenes
from training.recipe import scene_sets
from training.tasks import TASKS
from vision.decode.weights import Weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Generate scenes, then train, export and calibrate the models.")
    add_source_options(parser)
    parser.add_argument(
        "--run", type=Path, default=Path("runs/full"), help="folder for scenes, checkpoints and results"
    )
    parser.add_argument("--start", type=Path, metavar="DIR", help="models to go on from (default: random weights)")
    parser.add_argument(
        "--only", nargs="+", choices=TASKS, default=list(TASKS), help="the others are kept from --start"
    )
    parser.add_argument("--scale", type=float, default=1, help="share of the usual scenes and steps")
    parser.add_argument("--seed", type=int, default=0, help="another one gives scenes that --start has not seen")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)  # the gradients of easy cards are tiny, and slow x86 down
    cv2.setNumThreads(1)

    def scaled(count: int) -> int:
        return max(2, round(count * float(args.scale)))

    sets = scene_sets(args.art, args.tables, args.seed)

    def labels_of(name: str) -> list[Path]:
        write_scenes(sets[name].studio, args.run / name, sets[name].seed, scaled(sets[name].size))
        return sorted((args.run / name).glob("*.json"))

    compiled = args.scale >= 0.1 and bool(shutil.which("g++"))  # a minute's compiling makes steps a third quicker
    for name in args.only:
        torch.manual_seed(0)
        task, start = TASKS[name], args.start and args.start / f"{name}.onnx"
        stages = {
            scaled(until): [label for scenes, times in mix.items() for label in labels_of(scenes) * times]
            for until, mix in task.stages.items()
        }
        if start and not start.exists():
            print(f"There is no {start}, so it starts from random weights.")
        network = started_from(task, start, stages[min(stages)]) if start and start.exists() else task.build()
        for until, labels in stages.items():
            fit(task, network, labels, args.run / f"{name}.pt", max(stages), task.rate, compiled, until)
        export(name, network, labels, args.run / "models")
    for name in TASKS.keys() - args.only if args.start else ():
        if (args.start / f"{name}.onnx").exists() and not (args.run / "models" / f"{name}.onnx").exists():
            shutil.copy(args.start / f"{name}.onnx", args.run / "models")
    if all((args.run / "models" / f"{name}.onnx").exists() for name in TASKS):
        calibrate(args.run / "models", labels_of("validation"), Weights())


if __name__ == "__main__":
    main()
