"""Mixes a network with the one that it was trained on from: `python -m training.blend --help`.

Training on new scenes costs a little on the old ones. Weights part of the way between keep most of both
(Wortsman and others, "Robust fine-tuning of zero-shot models", 2022).
"""

import argparse
from pathlib import Path

import numpy as np

from training.command import faults_explained
from training.crops import Crops
from training.generate import add_source_options
from training.manifest import entry_of, record, results


def blend(args: argparse.Namespace) -> None:
    import torch

    from training.export import export
    from training.run import held_out_examples
    from training.tasks import TASKS
    from training.weights import TO_UNFOLD, load_weights

    earlier, later, share, folder = args.earlier, args.later, args.share, args.out
    name, networks = later.stem, [TASKS[later.stem].build() for _ in range(2)]
    examples = Crops(args.crops, name).sample(np.random.default_rng(0), TO_UNFOLD)[0]
    for network, path in zip(networks, (earlier, later), strict=True):
        load_weights(network, path, examples)
    first, second = (network.state_dict() for network in networks)
    networks[0].load_state_dict({key: torch.lerp(first[key].float(), second[key].float(), share) for key in first})
    export(name, networks[0], examples, folder)
    command = f"python -m training.blend EARLIER LATER OUT --crops CROPS --share {share}"
    measured = results(folder / later.name, *held_out_examples(args, name))
    made = {"command": command, "seed": 0, "steps": 0, "results": measured, "earlier": entry_of(earlier)}
    record(folder / later.name, {**made, "started_from": entry_of(later)})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Mix the weights of a network with those that it started from.")
    for positional in ("earlier", "later", "out"):
        parser.add_argument(positional, type=Path, help="a folder" if positional == "out" else "an .onnx file")
    parser.add_argument("--crops", type=Path, required=True, metavar="DIR", help="from training.crops")
    parser.add_argument("--share", type=float, default=0.5, help="of the later one")
    parser.add_argument("--scale", type=float, default=1, help="a share of the usual scenes to measure on")
    add_source_options(parser)
    with faults_explained():
        blend(parser.parse_args())
