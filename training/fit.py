"""The training loop. It saves as it goes, and goes on from its checkpoint when run again."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from training.examples import CardKey, Example, batches
from training.tasks import Task

_SAVE_EVERY = 250
#: However easy a card has been, it is shown in this share of the passes.
_LEAST_CHANCE = 0.1


def as_levels(batch: Sequence[Example]) -> Tensor:
    return torch.from_numpy(np.stack([example.crop for example in batch])).permute(0, 3, 1, 2).float()


class _Optimizer:
    """Muon for the inner convolutions and AdamW for the rest."""

    def __init__(self, network: nn.Module) -> None:
        trained = [p for p in network.parameters() if p.requires_grad]
        self._kernels = [p for p in trained if p.ndim == 4 and min(p.shape[:2]) >= 16]
        rest = [p for p in trained if all(p is not kernel for kernel in self._kernels)]
        # Muon takes matrices only. In channels-last order these views share the kernels' memory.
        self._matrices = [p.detach().permute(0, 2, 3, 1).view(len(p), -1) for p in self._kernels]
        groups = [
            {"params": [p for p in rest if p.ndim > 1], "weight_decay": 0.05},
            {"params": [p for p in rest if p.ndim <= 1], "weight_decay": 0.0},
        ]
        self.parts: list[torch.optim.Optimizer] = [
            torch.optim.Muon(self._matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(groups, fused=True),
        ]

    def step(self, rate: float) -> None:
        for matrix, kernel in zip(self._matrices, self._kernels, strict=True):
            if kernel.grad is not None:
                matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for part in self.parts:
            for group in part.param_groups:
                group["lr"] = rate
            part.step()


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


def fit(
    task: Task, network: Any, labels: Sequence[Path], checkpoint: Path, steps: int, rate: float, compiled: bool
) -> None:
    """Trains `network` in place."""
    network.to(memory_format=torch.channels_last).train()
    optimizer, done = _Optimizer(network), 0
    chances: dict[CardKey, float] = {}
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        for part, state in zip(optimizer.parts, saved["optimizer"], strict=True):
            part.load_state_dict(state)
        done, chances = saved["step"], saved["chances"]
    forward = getattr(network, "with_hints", network)
    forward = torch.compile(forward) if compiled else forward
    bfloat16 = torch.cpu._is_avx512_bf16_supported()
    stream = batches(np.random.default_rng(done), labels, task.examples, task.batch_size, chances)
    losses, started = [], time.monotonic()
    for step, batch in zip(range(done + 1, steps + 1), _prefetched(stream), strict=False):
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            outputs = forward(as_levels(batch))
        loss, difficulty = task.loss(network, outputs, [torch.from_numpy(example.target).float() for example in batch])
        _note_difficulty(chances, batch, difficulty)
        network.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 10)
        optimizer.step(rate * min(step / min(100, steps / 5), 1, (1.005 - step / steps) / 0.7))
        losses.append(loss.item())
        if step % _SAVE_EVERY == 0 or step == steps:
            states = [part.state_dict() for part in optimizer.parts]
            partial = checkpoint.with_suffix(".part")
            torch.save(
                {"network": network.state_dict(), "optimizer": states, "step": step, "chances": chances}, partial
            )
            partial.replace(checkpoint)
            seconds = time.monotonic() - started
            print(f"{checkpoint.stem} {step}/{steps}: loss {np.mean(losses):.4f}, {seconds:.0f} s", flush=True)
            losses.clear()
