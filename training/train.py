"""Makes the models and the weights of decoding: `python -m training.train --help`. Run it again to resume."""

import argparse
import os
import shutil
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import nn

from training.calibrate import calibrate
from training.export import export
from training.fit import fit, load_progress
from training.generate import add_source_options, write_scenes
from training.labelled import LabelledScene
from training.manifest import entry_of, record, results
from training.recipe import validation_studios
from training.supply import Delivery, drawn, examples_of
from training.tasks import TASKS
from training.weights import load_weights
from vision.decode.weights import Weights
from vision.networks import SHIPPED, WEIGHTS_FILE, Networks

_TURNS = 6000
#: The share of the rate for networks that have learnt before. The whole would first undo much of that.
_RATE_GOING_ON = 0.4
#: Of each kind: the scenes that decoding is fitted on, and those that each network is measured on.
_TO_FIT, _TO_MEASURE = 600, 150
#: So many scenes give the examples on which an exported model is taken apart again.
_TO_START = 6
_VALIDATION_SEED = 100


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Train the models on new scenes, then export, calibrate and measure.")
    add_source_options(parser)
    parser.add_argument("--run", type=Path, default=Path("runs/full"), help="folder for checkpoints and results")
    parser.add_argument("--start", type=Path, metavar="DIR", help="models to go on from (default: random weights)")
    parser.add_argument(
        "--only",
        nargs="+",
        type=_network_name,
        choices=TASKS,
        default=list(TASKS),
        help="the others are kept from --start",
    )
    parser.add_argument("--scale", type=float, default=1, help="share of the usual steps and validation scenes")
    parser.add_argument("--minutes", type=float, help="train for so long, however many steps that is")
    parser.add_argument("--seed", type=int, default=0, help="another one gives scenes that --start has not seen")
    parser.add_argument("--threads", type=int, default=1, help="for training; the other cores draw scenes")
    parser.add_argument("--no-export", dest="export", action="store_false", help="leave that to a later run")
    return parser


def _network_name(name: str) -> str:
    return "stack" if name == "lens" else name  # its name in format 2


def _starting_files(folder: Path | None) -> dict[str, Path]:
    """The stack finder of a folder before format 3 is of another build, so the shipped one stands in."""
    if folder is None:
        return {}
    networks = Networks.load(folder)
    files = {name: Path(getattr(networks, name).path) for name in TASKS}
    return {name: path if path.stem == name else SHIPPED / f"{name}.onnx" for name, path in files.items()}


def _examples(args: argparse.Namespace, count: int) -> Delivery:
    studios = validation_studios(args.art, args.tables, squared=False)
    scenes = (studio.scene([_VALIDATION_SEED - 1, n]) for n in range(count) for studio in studios)
    return examples_of(np.random.default_rng(0), ((LabelledScene(own.label, own.jpeg), args.only) for own in scenes))


def _scaled(args: argparse.Namespace, count: int) -> int:
    return max(2, round(count * float(args.scale)))


def _how(args: argparse.Namespace) -> dict[str, Any]:
    """The command, with no path of this machine in it."""
    options = {"art": args.art and "ART", "tables": args.tables and "TABLES", "start": args.start and "START"}
    options |= {"only": args.only != list(TASKS) and " ".join(args.only), "minutes": args.minutes}
    options |= {"scale": args.scale != 1 and args.scale, "seed": args.seed}
    words = [f"--{name} {value}" for name, value in options.items() if value]
    return {"command": " ".join(["python -m training.train", *words]), "seed": args.seed}


def _write_models(args: argparse.Namespace, networks: Mapping[str, nn.Module], starts: Mapping[str, Path]) -> None:
    folder, examples = args.run / "models", _examples(args, _scaled(args, _TO_MEASURE))
    for name, network in networks.items():
        path, progress = folder / f"{name}.onnx", asdict(load_progress(args.run / f"{name}.pt"))
        export(name, network, examples[name][0], folder)
        made = {key: value for key, value in progress.items() if key != "share"}
        started_from = entry_of(starts[name]) if starts else "random weights"
        record(path, {**_how(args), **made, "results": results(path, *examples[name]), "started_from": started_from})
        print(name, entry_of(path)["results"], flush=True)
    for name in starts.keys() - networks.keys():
        if not (folder / f"{name}.onnx").exists():
            record(Path(shutil.copy(starts[name], folder)), entry_of(starts[name]))


def _write_weights(args: argparse.Namespace) -> None:
    folder, scenes = args.run / "models", args.run / "validation"
    for number, studio in enumerate(validation_studios(args.art, args.tables)):
        write_scenes(studio, scenes, _VALIDATION_SEED + number, _scaled(args, _TO_FIT))
    fitted = calibrate(folder, sorted(scenes.glob("*.json")), Weights())
    record(folder / WEIGHTS_FILE, {**_how(args), **fitted, "started_from": "vision/decode/weights.py"})


def main() -> None:
    args = _parser().parse_args()
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)  # the gradients of easy cards are tiny, and slow x86 down
    torch.set_float32_matmul_precision("high")
    torch.manual_seed(args.seed)
    cv2.setNumThreads(1)
    networks, starts = {name: TASKS[name].build() for name in args.only}, _starting_files(args.start)
    for name, (crops, _) in _examples(args, _TO_START).items() if starts else ():
        load_weights(networks[name], starts[name], crops)
    seed = (args.seed, max(load_progress(args.run / f"{name}.pt").steps for name in networks))
    supply = drawn(args.art, args.tables, args.only, seed, max(1, (os.cpu_count() or 1) - args.threads))
    fit(networks, supply, args.run, _scaled(args, _TURNS), args.minutes, _RATE_GOING_ON if starts else 1)
    if args.export:
        _write_models(args, networks, starts)
        if all((args.run / "models" / f"{name}.onnx").exists() for name in TASKS):
            _write_weights(args)


if __name__ == "__main__":
    main()
