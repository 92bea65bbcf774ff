"""A short run that goes on from the shipped networks."""

import os
import shutil
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from training.export import export
from training.fit import fit, load_progress
from training.labelled import LabelledScene
from training.manifest import entry_of, record
from training.networks import StackFinder
from training.supply import drawn, examples_of, mixed
from training.tasks import TASKS
from training.weights import load_weights
from vision.networks import NAMES, SHIPPED

#: No label of a photo says what covers a space, which is what the spaces finder learns.
TUNED = ("detector", "aligner", "reader", "stack")
_RATE_SHARE, _SCENE_SEED = 0.12, 3
#: Small batches are noisy, and a short run forgets. Weights part of the way back keep most of the gain, and lose less.
_SHARE_OF_THE_WAY = 0.6


@dataclass(frozen=True)
class Tuning:
    """It learns from new scenes, and from the labels of `photos`. Those of `scenes` set the ranges for 8 bits."""

    art: Path | None
    tables: Path | None
    photos: Sequence[Path]
    scenes: Sequence[Path]

    def write_models(self, work: Path, out: Path, steps: int | None, minutes: float, how: dict[str, Any]) -> None:
        """Trains for so many `steps`, or else `minutes`."""
        examples = examples_of(np.random.default_rng(0), ((LabelledScene.load(own), TUNED) for own in self.scenes))
        networks = {name: TASKS[name].build() for name in TUNED}
        for name, network in networks.items():
            load_weights(network, SHIPPED / f"{name}.onnx", examples[name][0])
            if isinstance(network, StackFinder):
                network.learns_from_hints = False
        starts = {name: deepcopy(network.state_dict()) for name, network in networks.items()}
        workers = max(1, (os.cpu_count() or 1) - torch.get_num_threads())
        supply = mixed(drawn(self.art, self.tables, TUNED, [_SCENE_SEED], workers), self.photos, TUNED)
        fit(networks, supply, work, steps or 1, None if steps else minutes, _RATE_SHARE)
        for name, network in networks.items():
            for key, tuned in network.state_dict().items():
                if tuned.is_floating_point():
                    tuned.lerp_(starts[name][key], 1 - _SHARE_OF_THE_WAY)
            export(name, network, examples[name][0], out)
            made = {
                "steps": load_progress(work / f"{name}.pt").steps,
                "started_from": entry_of(SHIPPED / f"{name}.onnx"),
            }
            record(out / f"{name}.onnx", how | made)
        for kept in (SHIPPED / f"{name}.onnx" for name in NAMES if name not in TUNED):
            record(Path(shutil.copy(kept, out)), entry_of(kept))
