"""What each network learns from, and by which loss."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from training import examples
from training.networks import Aligner, Reader, StackFinder
from training.yolo import Detector
from vision.attributes import DECK_MATRIX, HEADS
from vision.stacks import OFFSET_UNIT


def _cross_entropy(logits: Tensor, target: Tensor) -> Tensor:
    """Averaged over the whole batch, with -1 marking rows that do not count."""
    return functional.cross_entropy(logits, target.long(), ignore_index=-1, reduction="sum") / len(target)


def _detector_loss(network: Any, outputs: Any, targets: list[Tensor]) -> Tensor:
    return torch.as_tensor(network.loss(outputs, targets))


def _aligner_loss(_network: Any, outputs: Tensor, targets: list[Tensor]) -> Tensor:
    target = torch.stack(targets)
    corners = functional.smooth_l1_loss(outputs[:, :8], target[:, :8], beta=0.03)
    return corners + 0.1 * _cross_entropy(outputs[:, 8:], target[:, 8])


def _reader_loss(_network: Any, outputs: Tensor, targets: list[Tensor]) -> Tensor:
    logits = {name: outputs[:, columns] for name, columns in HEADS.items()}
    logits["card"] = outputs @ torch.from_numpy(DECK_MATRIX)
    weights = {"kind": 1.0, "giant_colors": 2.0, "card": 1.0}
    losses = [
        weights.get(name, 0.3) * _cross_entropy(logits[name], target)
        for name, target in zip(examples.READER_TARGETS, torch.stack(targets).T, strict=True)
    ]
    return torch.stack(losses).sum()


def _stack_loss(_network: Any, outputs: tuple[Tensor, Tensor], targets: list[Tensor]) -> Tensor:
    (answers, pixels), target = outputs, torch.stack(targets)
    validated = functional.binary_cross_entropy_with_logits(answers[:, 0], target[:, 0])
    offset = functional.smooth_l1_loss(answers[:, 1:], target[:, 1:3] / OFFSET_UNIT, beta=0.2, reduction="none")
    showing = functional.binary_cross_entropy_with_logits(pixels.float().flatten(1), target[:, 4:], reduction="none")
    return validated + ((0.5 * offset.mean(1) + 3 * showing.mean(1)) * target[:, 3]).mean()


@dataclass(frozen=True)
class Task:
    build: Callable[[], nn.Module]
    examples: examples.Maker
    loss: Callable[[Any, Any, list[Tensor]], Tensor]
    batch_size: int
    steps: int


TASKS = {
    "detector": Task(Detector, examples.detector_examples, _detector_loss, 8, 7000),
    "aligner": Task(Aligner, examples.aligner_examples, _aligner_loss, 64, 6000),
    "reader": Task(Reader, examples.reader_examples, _reader_loss, 64, 9000),
    "stack": Task(StackFinder, examples.stack_examples, _stack_loss, 32, 23000),
}
