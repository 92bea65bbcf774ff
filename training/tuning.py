"""A short run that goes on from the shipped networks."""

import os
import shutil
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from training.crops import Crops, draw_crops, examples_of, keep
from training.export import export
from training.fit import Length, fit
from training.generate import Materials
from training.labelled import LabelledScene
from training.manifest import entry_of, record
from training.recipe import training_mix
from training.tasks import TASKS, share_of
from training.weights import TO_UNFOLD, load_weights
from vision.networks import NAMES, SHIPPED

#: No label of a photo says what covers a space, which is what the spaces finder learns.
TUNED = ("detector", "aligner", "reader", "stack")
_RATE, _SCENE_SEED = 1e-4, 3
#: So many are drawn for each minute, or step, of training.
_SCENES_A_MINUTE, _SCENES_A_STEP, _LEAST_SCENES = 130, 4, 8
#: From so many photos on, there are so many crops of them to each scene. A few must not be learnt by heart.
_PLENTY_OF_PHOTOS, _PHOTO_SHARE = 40, 0.5
#: A short run forgets. Weights part of the way back keep most of the gain, and lose less.
_SHARE_OF_THE_WAY = 0.6


@dataclass(frozen=True)
class Tuning:
    """It learns from new scenes, and from the labels of `photos`."""

    materials: Materials
    photos: Sequence[Path]

    def write_models(self, work: Path, out: Path, length: Length, how: dict[str, Any]) -> None:
        self._keep_crops(work / "crops", length)
        for name in TUNED:
            network, crops, shipped = TASKS[name].build(), Crops(work / "crops", name), SHIPPED / f"{name}.onnx"
            examples = crops.sample(np.random.default_rng(0), TO_UNFOLD)[0]
            load_weights(network, shipped, examples)
            start, own_length = deepcopy(network.state_dict()), length.part(share_of(name, TUNED))
            progress = fit(TASKS[name], network, crops, work / f"{name}.pt", own_length, _RATE)
            for key, tuned in network.state_dict().items():
                if tuned.is_floating_point():
                    tuned.lerp_(start[key], 1 - _SHARE_OF_THE_WAY)
            export(name, network, examples, out)
            record(out / f"{name}.onnx", how | {"steps": progress.steps, "started_from": entry_of(shipped)})
        for kept in (SHIPPED / f"{name}.onnx" for name in NAMES if name not in TUNED):
            record(Path(shutil.copy(kept, out)), entry_of(kept))

    def _keep_crops(self, folder: Path, length: Length) -> None:
        scenes = max(
            _LEAST_SCENES, round(length.minutes * _SCENES_A_MINUTE if length.minutes else length.steps * _SCENES_A_STEP)
        )
        draw_crops(folder, training_mix(self.materials), TUNED, _SCENE_SEED, scenes, os.cpu_count() or 1)
        rng, times = np.random.default_rng(0), scenes * _PHOTO_SHARE / max(len(self.photos), _PLENTY_OF_PHOTOS)
        for number, label in enumerate(self.photos):
            keep(
                folder, f"photo-{number}", examples_of(rng, [(LabelledScene.load(label), TUNED)] * max(1, round(times)))
            )
