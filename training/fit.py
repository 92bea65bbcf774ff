"""The training loop. It saves as it goes, and goes on from its checkpoint when run again."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from training.examples import batches
from training.labelled import CardKey, Example
from training.optimizer import Optimizer
from training.tasks import Task
from training.weights import load_weights

_SAVE_EVERY = 250
#: However easy a card has been, it is shown in this share of the passes.
_LEAST_CHANCE = 0.2


def as_levels(batch: Sequence[Example]) -> Tensor:
    return torch.from_numpy(np.stack([example.crop for example in batch])).permute(0, 3, 1, 2).float()


def _prefetched(stream: Iterator[list[Example]]) -> Iterator[list[Example]]:
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(stream.__next__)
        while True:
            batch, coming = coming.result(), pool.submit(stream.__next__)
            yield batch


def _note_difficulty(chances: dict[CardKey, float], batch: Sequence[Example], difficulty: Tensor) -> None:
    """Most cards soon teach nothing. Showing them less leaves the time to those that still do."""
    for example, felt in zip(batch, difficulty.tolist(), strict=True):
        if example.card:
            chances[example.card] = min(1, max(felt, 0.6 * chances.get(example.card, 0), _LEAST_CHANCE))


def started_from(task: Task, model: Path, labels: Sequence[Path]) -> nn.Module:
    """The task's network, with the weights of an exported model."""
    network, stream = task.build(), batches(np.random.default_rng(0), labels, task.examples, task.batch_size)
    load_weights(network, model, as_levels(next(stream)))
    return network


def fit(
    task: Task,
    network: Any,
    labels: Sequence[Path],
    checkpoint: Path,
    steps: int,
    rate: float,
    compiled: bool,
    until: int | None = None,
) -> None:
    """Trains `network` in place, for all `steps` or up to the step `until`."""
    until = until or steps
    network.to(memory_format=torch.channels_last).train()
    optimizer, done = Optimizer(network), 0
    chances: dict[CardKey, float] = {}
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done, chances = saved["step"], saved["chances"]
    forward = getattr(network, "with_hints", network)
    forward = torch.compile(forward) if compiled else forward
    bfloat16 = torch.cpu._is_avx512_bf16_supported()
    cache = checkpoint.with_suffix(".cache")
    stream = batches(np.random.default_rng(done), labels, task.examples, task.batch_size, chances, cache)
    losses, started = [], time.monotonic()
    for step, batch in zip(range(done + 1, until + 1), _prefetched(stream), strict=False):
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            outputs = forward(as_levels(batch))
        loss, difficulty = task.loss(network, outputs, [torch.from_numpy(example.target).float() for example in batch])
        _note_difficulty(chances, batch, difficulty)
        network.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 10)
        optimizer.step(rate * min(step / min(100, steps / 5), 1, (1.005 - step / steps) / 0.7))
        losses.append(loss.item())
        if step % _SAVE_EVERY == 0 or step == until:
            states = optimizer.state_dict()
            partial = checkpoint.with_suffix(".part")
            torch.save(
                {"network": network.state_dict(), "optimizer": states, "step": step, "chances": chances}, partial
            )
            partial.replace(checkpoint)
            seconds = time.monotonic() - started
            print(f"{checkpoint.stem} {step}/{steps}: loss {np.mean(losses):.4f}, {seconds:.0f} s", flush=True)
            losses.clear()
