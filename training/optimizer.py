"""Muon for the inner convolutions, and AdamW for the rest.

torch's own Muon works in bfloat16, which takes a quarter of a step on a processor that lacks it.
"""

from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM, _WEIGHT_DECAY = 0.95, 0.05
#: From Keller Jordan's Muon: the iteration's coefficients. From Moonshot's: the scale that matches AdamW's steps.
_NEWTON_SCHULZ, _LIKE_ADAMW = (3.4445, -4.7750, 2.0315), 0.2


def _orthogonalized(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonalized(matrix.T).T
    a, b, c = _NEWTON_SCHULZ
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix


class Optimizer:
    def __init__(self, network: nn.Module) -> None:
        trained = [p for p in network.parameters() if p.requires_grad]
        self._kernels = [p for p in trained if p.ndim == 4 and min(p.shape[:2]) >= 16]
        self._momenta = [torch.zeros_like(kernel) for kernel in self._kernels]
        rest = [p for p in trained if all(p is not kernel for kernel in self._kernels)]
        groups = [
            {"params": [p for p in rest if p.ndim > 1], "weight_decay": _WEIGHT_DECAY},
            {"params": [p for p in rest if p.ndim <= 1], "weight_decay": 0.0},
        ]
        self._adamw = torch.optim.AdamW(groups, fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
            if kernel.grad is not None:
                momentum.lerp_(kernel.grad, 1 - _MOMENTUM)
                update = _orthogonalized(kernel.grad.lerp(momentum, _MOMENTUM).flatten(1))
                kernel.mul_(1 - rate * _WEIGHT_DECAY)
                kernel.sub_(update.reshape(kernel.shape) * (rate * _LIKE_ADAMW * max(update.shape) ** 0.5))
        for group in self._adamw.param_groups:
            group["lr"] = rate
        self._adamw.step()

    def state_dict(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adamw": self._adamw.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._momenta = state["momenta"]
        self._adamw.load_state_dict(state["adamw"])
