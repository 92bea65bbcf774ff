"""The training loop, for one network on its kept crops."""

import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from pixies.words.terminal import say
from training.augment import tinted
from training.crops import Crops
from training.optimizer import Optimizer
from training.tasks import Task

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
#: The rate at its height: from random weights, and for a network that has learnt before, which more would undo.
RATE_FROM_NOTHING, RATE_GOING_ON = 1e-3, 3e-4
_SECONDS_BETWEEN_SAVES = 60
#: The shares of a run over which the rate rises at its start, and falls at its end.
_WARM_UP, _COOL_DOWN = 0.04, 0.8
#: A longer step was a sleeping computer.
_LONGEST_STEP = 10


@dataclass(frozen=True)
class Length:
    """So many `minutes`, or else so many `steps`."""

    steps: int = 1
    minutes: float | None = None

    def part(self, share: float) -> "Length":
        """For one of several networks. They share the minutes, and each takes all the steps."""
        return Length(self.steps, self.minutes and self.minutes * share)

    def share_of_a_step(self, seconds: float) -> float:
        return min(seconds, _LONGEST_STEP) / 60 / self.minutes if self.minutes else 1 / self.steps + 1e-9


@dataclass
class Progress:
    """How far one network's training has come. `share` is 1 at its end."""

    share: float = 0
    steps: int = 0
    batch: int = 0
    crops: int = 0
    device: str = DEVICE.type


def fit(
    task: Task, network: Any, crops: Crops, checkpoint: Path, length: Length, rate: float, bfloat16: bool = False
) -> Progress:
    """It saves the `checkpoint` as it goes, and goes on from there."""
    network.to(DEVICE, memory_format=torch.channels_last).train()
    optimizer, progress = Optimizer(network), Progress(batch=task.batch_size)
    if checkpoint.exists():
        saved = torch.load(checkpoint, DEVICE)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        progress = Progress(**saved["progress"])
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    rng, losses, seconds = np.random.default_rng(), list[float](), 0.0
    last_save = time.monotonic()
    while progress.share < 1:
        began, share = time.monotonic(), min(1, progress.share + length.share_of_a_step(seconds))
        batch, targets = task.turned(rng, *(torch.from_numpy(a).to(DEVICE) for a in crops.sample(rng, task.batch_size)))
        network.zero_grad()
        levels = tinted(batch, task.any_hue)
        with torch.autocast(DEVICE.type, torch.bfloat16, bfloat16):
            outputs = getattr(network, "with_hints", network)(levels)
        loss = task.loss(network, outputs, targets)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 10)
        optimizer.step(rate * min(share / _WARM_UP, 1, (1.005 - share) / _COOL_DOWN))
        losses.append(loss.item())
        progress.share, progress.steps, progress.crops = share, progress.steps + 1, len(crops)
        seconds = time.monotonic() - began
        if share == 1 or began - last_save >= _SECONDS_BETWEEN_SAVES:
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "progress": asdict(progress)}
            torch.save(state, partial := checkpoint.with_suffix(".part"))
            partial.replace(checkpoint)
            say(f"{checkpoint.stem} {share:.0%}: loss {np.mean(losses):.4f}, {progress.steps} steps")
            losses, last_save = [], began
    network.cpu()
    return progress
