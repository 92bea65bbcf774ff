"""Temperature scaling: makes the networks' probabilities mean what they say on unseen tables."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.examples import READER_TARGETS, LabelledScene
from training.fit import as_levels
from training.tasks import TASKS
from vision.attributes import DECK_MATRIX, HEADS


def _best_scale(name: str, logits: Tensor, truth: Tensor) -> float:
    scales = np.geomspace(0.4, 1, 30)  # never above 1: real photos give more cause for doubt than renders
    losses = [functional.cross_entropy(logits * scale, truth.long(), ignore_index=-1).item() for scale in scales]
    scale = float(scales[np.argmin(losses)])
    right = (logits.argmax(1) == truth)[truth >= 0].float()
    print(f"{name}: {right.mean():.2%} of {len(right)} right, log loss {min(losses):.4f}, scale {scale:.2f}")
    return scale


@torch.no_grad()
def calibrate(name: str, network: Any, labels: Sequence[Path]) -> None:
    """Scales the last layer of the reader or the stack finder in place."""
    rng, outputs, targets = np.random.default_rng(0), [], []
    network.eval()
    for label in labels:
        if batch := list(TASKS[name].examples(rng, LabelledScene(label))):
            outputs.append(network(as_levels(batch)))
            targets += [example.target for example in batch]
    logits, target = torch.cat(outputs), torch.from_numpy(np.stack(targets))
    if name == "stack":
        layer = network.head.output
        scales = torch.tensor([_best_scale("validated", functional.pad(logits[:, :1], (1, 0)), target[:, 0]), 1, 1])
    else:
        layer, truth = network[1].output, dict(zip(READER_TARGETS, target.T, strict=True))
        card_scale = _best_scale("card", logits @ torch.from_numpy(DECK_MATRIX), truth["card"])
        scales = torch.full((logits.shape[1],), card_scale)
        for head in ("kind", "giant_colors"):
            scales[HEADS[head]] = _best_scale(head, logits[:, HEADS[head]], truth[head])
    layer.weight *= scales[:, None]
    layer.bias *= scales
