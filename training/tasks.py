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

#: A batch's loss, and how hard each example was: 1 or more means that its card should be shown in every pass.
Loss = tuple[Tensor, Tensor]


def _cross_entropy(logits: Tensor, target: Tensor) -> Tensor:
    """For each row, with -1 marking rows that do not count."""
    return functional.cross_entropy(logits, target.long(), ignore_index=-1, reduction="none")


def _detector_loss(network: Any, outputs: Any, targets: list[Tensor]) -> Loss:
    return network.loss(outputs, targets), torch.ones(len(targets))


def _aligner_loss(_network: Any, outputs: Tensor, targets: list[Tensor]) -> Loss:
    target = torch.stack(targets)
    corners = functional.smooth_l1_loss(outputs[:, :8], target[:, :8], beta=0.03, reduction="none")
    turn = _cross_entropy(outputs[:, 8:], target[:, 8])
    return corners.mean() + 0.1 * turn.mean(), (corners.amax(1) / 0.5).square() + turn


def _reader_loss(_network: Any, outputs: Tensor, targets: list[Tensor]) -> Loss:
    logits = {name: outputs[:, columns] for name, columns in HEADS.items()}
    logits["card"] = outputs @ torch.from_numpy(DECK_MATRIX)
    weights = {"kind": 1.0, "giant_colors": 2.0, "card": 1.0}
    parts = [
        weights.get(name, 0.3) * _cross_entropy(logits[name], target)
        for name, target in zip(examples.READER_TARGETS, torch.stack(targets).T, strict=True)
    ]
    return torch.stack(parts).sum(0).mean(), torch.ones(len(targets))


def _stack_loss(_network: Any, outputs: tuple[Tensor, Tensor], targets: list[Tensor]) -> Loss:
    (answers, pixels), target = outputs, torch.stack(targets)
    validated = functional.binary_cross_entropy_with_logits(answers[:, 0], target[:, 0], reduction="none")
    offset = functional.smooth_l1_loss(answers[:, 1:], target[:, 1:3] / OFFSET_UNIT, beta=0.2, reduction="none")
    showing = functional.binary_cross_entropy_with_logits(pixels.float().flatten(1), target[:, 4:], reduction="none")
    hints = (0.5 * offset.mean(1) + 3 * showing.mean(1)) * target[:, 3]
    return (validated + hints).mean(), 5 * validated.sqrt()


@dataclass(frozen=True)
class Task:
    build: Callable[[], nn.Module]
    examples: examples.Maker
    loss: Callable[[Any, Any, list[Tensor]], Loss]
    batch_size: int
    steps: int
    #: Whether it also learns from crowded scenes and busy cloths.
    hard_scenes: bool = False


TASKS = {
    "detector": Task(Detector, examples.detector_examples, _detector_loss, 8, 7000),
    "aligner": Task(Aligner, examples.aligner_examples, _aligner_loss, 64, 13000, hard_scenes=True),
    "reader": Task(Reader, examples.reader_examples, _reader_loss, 64, 9000),
    "stack": Task(StackFinder, examples.stack_examples, _stack_loss, 32, 23000, hard_scenes=True),
}
