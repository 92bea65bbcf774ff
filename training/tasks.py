"""What each network learns from, and by which loss."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from training import examples
from training.lens_examples import lens_examples
from training.networks import Aligner, LensFinder, Reader, StackFinder
from training.stack_examples import stack_examples
from training.yolo import Detector
from vision.attributes import DECK_MATRIX, HEADS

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
    weights = {"kind": 1.0, "giant_colors": 1.0, "card": 1.0}
    parts = [
        weights.get(name, 0.3) * _cross_entropy(logits[name], target)
        for name, target in zip(examples.READER_TARGETS, torch.stack(targets).T, strict=True)
    ]
    losses = torch.stack(parts).sum(0)
    return losses.mean(), 5 * losses.sqrt()


def _stack_loss(_network: Any, outputs: tuple[Tensor, Tensor], targets: list[Tensor]) -> Loss:
    (answers, pixels), target = outputs, torch.stack(targets)
    validated = functional.binary_cross_entropy_with_logits(answers[:, 0], target[:, 0], reduction="none")
    offset = functional.smooth_l1_loss(answers[:, 1:], target[:, 1:3], beta=0.2, reduction="none")
    showing = functional.binary_cross_entropy_with_logits(pixels.float().flatten(1), target[:, 4:], reduction="none")
    hints = (0.5 * offset.mean(1) + 3 * showing.mean(1)) * target[:, 3]
    return (validated + hints).mean(), 5 * validated.sqrt()


def _lens_loss(_network: Any, outputs: tuple[Tensor, Tensor], targets: list[Tensor]) -> Loss:
    (answers, maps), target = outputs, torch.stack(targets)
    validated, fanned = functional.binary_cross_entropy_with_logits(answers[:, :2], target[:, :2], reduction="none").T
    offset = functional.smooth_l1_loss(answers[:, 2:], target[:, 2:4], beta=0.2, reduction="none").mean(1)
    showing = functional.binary_cross_entropy_with_logits(maps.float().flatten(1), target[:, 5:], reduction="none")
    hints = (target[:, 0] * (0.2 * fanned + 0.6 * offset) + 10 * showing.mean(1)) * target[:, 4]
    return (validated + hints).mean(), 5 * validated.sqrt()


@dataclass(frozen=True)
class Task:
    build: Callable[[], nn.Module]
    examples: examples.Maker
    loss: Callable[[Any, Any, list[Tensor]], Loss]
    batch_size: int
    rate: float
    #: Up to each step, the sets of scenes that it learns from, and how often each is shown.
    stages: Mapping[int, Mapping[str, int]]


TASKS = {
    "detector": Task(
        Detector, examples.detector_examples, _detector_loss, 8, 1.5e-3, {2400: {"tableau": 1, "table": 3}}
    ),
    "aligner": Task(Aligner, examples.aligner_examples, _aligner_loss, 64, 6e-4, {1000: {"tableau": 1, "sharp": 1}}),
    "reader": Task(Reader, examples.reader_examples, _reader_loss, 64, 1.2e-3, {2600: {"tableau": 1, "giants": 1}}),
    "stack": Task(StackFinder, stack_examples, _stack_loss, 32, 1e-3, {2400: {"tableau": 1, "stacks": 1, "sharp": 2}}),
    "lens": Task(
        LensFinder,
        lens_examples,
        _lens_loss,
        64,
        3e-3,
        {4750: {"tableau": 1, "stacks": 1}, 12_000: {"tableau": 1, "stacks": 1, "sharp": 5}},
    ),
}
