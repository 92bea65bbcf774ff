"""How each network learns: its loss and its batches."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from training import augment
from training.examples import READER_TARGETS
from training.networks import Aligner, Reader, SpacesFinder, StackFinder
from training.scenes.chance import Rng
from training.yolo import Detector
from vision.attributes import DECK_MATRIX, HEADS
from vision.perceive.spaces import CELLS


def _cross_entropy(logits: Tensor, target: Tensor) -> Tensor:
    """For each row, with -1 marking rows that do not count."""
    return functional.cross_entropy(logits, target.long(), ignore_index=-1, reduction="none")


def _surprise(logits: Tensor, target: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits.float(), target, reduction="none")


@cache
def _deck_matrix(device: torch.device) -> Tensor:
    return torch.from_numpy(DECK_MATRIX).to(device)


def _aligner_loss(_network: Any, outputs: Tensor, target: Tensor) -> Tensor:
    corners = functional.smooth_l1_loss(outputs[:, :8], target[:, :8], beta=0.03)
    return corners + 0.1 * _cross_entropy(outputs[:, 8:], target[:, 8]).mean()


def _reader_loss(_network: Any, outputs: Tensor, target: Tensor) -> Tensor:
    logits = {name: outputs[:, columns] for name, columns in HEADS.items()}
    logits["card"] = outputs @ _deck_matrix(outputs.device)
    weights = {"kind": 1.0, "giant_colors": 1.0, "card": 1.0}
    parts = [
        weights.get(name, 0.3) * _cross_entropy(logits[name], column)
        for name, column in zip(READER_TARGETS, target.T, strict=True)
    ]
    return torch.stack(parts).sum(0).mean()


def _stack_loss(_network: Any, outputs: tuple[Tensor, Tensor], target: Tensor) -> Tensor:
    answers, maps = outputs
    validated, fanned = _surprise(answers[:, :2], target[:, :2]).T
    offset = functional.smooth_l1_loss(answers[:, 2:], target[:, 2:4], beta=0.2, reduction="none").mean(1)
    showing = _surprise(maps.flatten(1), target[:, 5:]).mean(1)
    hints = target[:, 0] * (0.2 * fanned + 0.6 * offset) + 10 * showing
    return torch.mean(validated + hints * target[:, 4])


def _spaces_loss(_network: Any, outputs: Tensor, target: Tensor) -> Tensor:
    surprises, cells = _surprise(outputs, target.clamp(0)), CELLS**2
    return (surprises[:, :cells] * (target[:, :cells] >= 0)).mean() + 2 * surprises[:, cells:].mean()


@dataclass(frozen=True)
class Task:
    """`share` is of a run's time, when all are trained. `any_hue` is for a network to which colours mean nothing."""

    build: Callable[[], nn.Module]
    loss: Callable[[Any, Any, Tensor], Tensor]
    batch_size: int
    share: float
    turned: Callable[[Rng, Tensor, Tensor], augment.Batch] = augment.unturned
    any_hue: bool = False


TASKS = {
    "detector": Task(Detector, Detector.loss, 16, 0.25, augment.turned_detections),
    "aligner": Task(Aligner, _aligner_loss, 64, 0.1),
    "reader": Task(Reader, _reader_loss, 64, 0.2),
    "stack": Task(StackFinder, _stack_loss, 64, 0.37, augment.turned_stacks, any_hue=True),
    "spaces": Task(SpacesFinder, _spaces_loss, 32, 0.08, augment.turned_spaces, any_hue=True),
}


def share_of(name: str, trained: Iterable[str]) -> float:
    return TASKS[name].share / sum(TASKS[crops].share for crops in trained)
