"""Varies a batch each time that it is shown, on the device that trains. Crops are N×H×W×C."""

import torch
from torch import Tensor

from training.scenes.chance import Rng
from training.stack_examples import HINT_SIDE
from vision.perceive.spaces import CELLS, MAP_SIDE

Batch = tuple[Tensor, Tensor]


def tinted(crops: Tensor, any_hue: bool) -> Tensor:
    """Other light, as N×C×H×W levels. With `any_hue`, the colours are also shuffled in some."""
    count, channels, device = len(crops), crops.shape[3], crops.device
    colors = torch.eye(3, device=device).repeat(count, 1, 1)
    if any_hue:
        shuffled = torch.rand(count, 3, device=device).argsort(1)[..., None] == torch.arange(3, device=device)
        colors = torch.where(torch.rand(count, 1, 1, device=device) < 0.3, shuffled.float(), colors)
    colors = colors * (0.8 + 0.35 * torch.rand(count, 1, 1, device=device)) + 0.03 * torch.randn_like(colors)
    mix = torch.eye(channels, device=device).repeat(count, 1, 1)
    for first in range(0, channels - 2, 4):  # a fourth channel is a mask
        mix[:, first : first + 3, first : first + 3] = colors
    return (crops.flatten(1, 2).float() @ mix).clamp_(0, 255).view(crops.shape).permute(0, 3, 1, 2)


def unturned(_rng: Rng, crops: Tensor, targets: Tensor) -> Batch:
    return crops, targets


def turned_detections(rng: Rng, crops: Tensor, targets: Tensor) -> Batch:
    for axis in (0, 1):
        if rng.random() < 0.5:
            corners = torch.unflatten(targets[..., 4:], 2, (4, 2)).flip(2).roll(0 if axis else 2, 2)
            crops, targets = crops.flip(2 - axis), torch.cat([targets[..., :4], corners.flatten(2)], 2)
            targets[..., axis] = 1 - targets[..., axis]
            targets[..., 4 + axis :: 2] = 1 - targets[..., 4 + axis :: 2]
    return crops, targets


def turned_stacks(rng: Rng, crops: Tensor, targets: Tensor) -> Batch:
    facts, maps = targets[:, :5].clone(), torch.unflatten(targets[:, 5:], 1, (2, HINT_SIDE, HINT_SIDE))
    for axis in (0, 1):
        if rng.random() < 0.5:
            crops, maps = crops.flip(2 - axis), maps.flip(3 - axis)
            facts[:, 2 + axis] *= -1
    if rng.random() < 0.5:  # near its edges, the lens shows a card as a square
        crops, maps, facts[:, 2:4] = crops.transpose(1, 2), maps.transpose(2, 3), facts[:, 2:4].flip(1)
    return crops, torch.cat([facts, maps.flatten(1)], 1)


def turned_spaces(rng: Rng, crops: Tensor, targets: Tensor) -> Batch:
    """Rows and columns can change places, as the Giants lie along one of each."""
    if rng.random() < 0.5:
        return crops, targets
    cells = torch.unflatten(targets[:, : CELLS**2], 1, (CELLS, CELLS)).transpose(1, 2)
    maps = torch.unflatten(targets[:, CELLS**2 :], 1, (-1, MAP_SIDE, MAP_SIDE)).transpose(2, 3)
    return crops.transpose(1, 2), torch.cat([cells.flatten(1), maps.flatten(1)], 1)
