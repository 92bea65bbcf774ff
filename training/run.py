"""One run of `training.train`: it trains each network, exports it, and fits decoding."""

import argparse
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from pixies.words.terminal import say
from scoring.errors import PixiesError
from training.calibrate import calibrate, save_weights
from training.crops import Crops, Examples, draw_crops, examples_of
from training.export import export
from training.fit import RATE_FROM_NOTHING, RATE_GOING_ON, Length, fit
from training.generate import Materials, write_scenes
from training.labelled import LabelledScene
from training.manifest import entry_of, record, results
from training.networks import BACKBONE, Reader
from training.recipe import DECODING, PARTS, training_mix, validation_studios
from training.tasks import TASKS, share_of
from training.weights import TO_UNFOLD, is_of_todays_design, load_weights
from vision.decode.weights import Weights
from vision.networks import FORMAT, SHIPPED, WEIGHTS_FILE, Network, Networks

_STEPS, _SCENES = 6000, 10_000
#: Of each kind: the scenes that decoding is fitted on, and those that each network is measured on.
_TO_FIT, _TO_MEASURE = 400, 100
_VALIDATION_SEED = 100


def _scaled(args: argparse.Namespace, count: int) -> int:
    return max(2, round(count * float(args.scale)))


def _how(args: argparse.Namespace) -> dict[str, Any]:
    """The command, with no path of this machine in it."""
    options = {name: getattr(args, name) and name.upper() for name in ("art", "tables", "real_cards", "crops", "start")}
    options |= {"only": args.only != PARTS and " ".join(args.only), "minutes": args.minutes, "rate": args.rate}
    options |= {"scale": args.scale != 1 and args.scale, "seed": args.seed}
    words = [f"--{name.replace('_', '-')} {value}" for name, value in options.items() if value]
    return {"command": " ".join(["python -m training.train", *words]), "seed": args.seed}


def _validation_scenes(args: argparse.Namespace, count: int) -> list[Path]:
    """The labels of so many of each kind. They are kept beside the crops."""
    folder = args.crops / "validation"
    studios = validation_studios(Materials.of(args))
    return [
        path for n, studio in enumerate(studios) for path in write_scenes(studio, folder, _VALIDATION_SEED + n, count)
    ]


def held_out_examples(args: argparse.Namespace, name: str) -> Examples:
    """Gives what a network is measured on. Squared stacks are left out, as nothing of them shows."""
    scenes = map(LabelledScene.load, _validation_scenes(args, _scaled(args, _TO_MEASURE)))
    shown = (scene for scene in scenes if scene.label.get("habit") != "squared")
    return examples_of(np.random.default_rng(0), ((scene, [name]) for scene in shown))[name]


def _pretrained_reader() -> Reader:
    try:
        return Reader(pretrained=True)
    except (OSError, RuntimeError) as error:
        advice = "connect to the internet, or go on from the shipped models with --start models"
        raise PixiesError(
            f"The reader's starting weights, timm/{BACKBONE}, could not be downloaded; {advice}."
        ) from error


def _train(args: argparse.Namespace, name: str, start: Path | None, length: Length, how: dict[str, Any]) -> None:
    network, crops, rng = TASKS[name].build(), Crops(args.crops, name), np.random.default_rng(0)
    checkpoint = args.run / f"{name}.pt"
    if start and not is_of_todays_design(network, start):
        say(f"{start} is of an earlier design, so training goes on from the shipped {name}.")
        start = SHIPPED / start.name
    started_from = entry_of(start) if start else "random weights"
    if start:
        load_weights(network, start, crops.sample(rng, TO_UNFOLD)[0])
    elif isinstance(network, Reader):
        started_from = f"timm/{BACKBONE}"
        network = network if checkpoint.exists() else _pretrained_reader()
    rate = args.rate or (RATE_GOING_ON if start else RATE_FROM_NOTHING)
    made = asdict(fit(TASKS[name], network, crops, checkpoint, length, rate, args.bfloat16))
    if args.export:
        path, held_out = args.run / "models" / f"{name}.onnx", held_out_examples(args, name)
        export(name, network, crops.sample(rng, TO_UNFOLD)[0], path.parent)
        del made["share"]
        record(path, {**how, **made, "results": results(path, *held_out), "started_from": started_from})
        if start and Network(start).format == FORMAT:
            say(f"{name} before {results(start, *held_out)}")
        say(f"{name} after {entry_of(path)['results']}")


def run(args: argparse.Namespace) -> None:
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)  # the gradients of easy cards are tiny, and slow x86 down
    torch.manual_seed(args.seed)
    cv2.setNumThreads(1)
    how, names, folder = _how(args), [name for name in TASKS if name in args.only], args.run / "models"
    started = Networks.load(args.start) if args.start else None
    starts: dict[str, Path] = {name: getattr(started, name).path for name in TASKS if started}
    draws, args.crops = names and not args.crops, args.crops or args.run / "crops"
    if draws:
        draw_crops(args.crops, training_mix(Materials.of(args)), names, args.seed, _scaled(args, _SCENES), args.threads)
    for name in names:
        _train(
            args, name, starts.get(name), Length(_scaled(args, _STEPS), args.minutes).part(share_of(name, names)), how
        )
    if not args.export:
        return
    folder.mkdir(parents=True, exist_ok=True)
    for kept in (path for path in starts.values() if not (folder / path.name).exists()):
        record(Path(shutil.copy(kept, folder)), entry_of(kept))
    if started and DECODING not in args.only:
        save_weights(started.weights, folder)
        record(folder / WEIGHTS_FILE, entry_of(folder / WEIGHTS_FILE, args.start))
    elif all((folder / f"{name}.onnx").exists() for name in TASKS):
        fitted = calibrate(folder, _validation_scenes(args, _scaled(args, _TO_FIT)), Weights())
        record(folder / WEIGHTS_FILE, {**how, **fitted, "started_from": "vision/decode/weights.py"})
