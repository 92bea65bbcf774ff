"""The detector: an ultralytics pose model whose four keypoints are a card's corners."""

import os
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

# Read at import: without them ultralytics probes the network, reports usage and installs packages.
os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="False", YOLO_VERBOSE="False")

from ultralytics.cfg import get_cfg
from ultralytics.nn.tasks import PoseModel
from ultralytics.utils.loss import v8PoseLoss


class _CornerLoss(nn.Module):
    """Plain distance. The stock keypoint loss stops caring while corners are still 5% off."""

    def forward(self, found: Tensor, true: Tensor, _visible: Tensor, area: Tensor) -> Tensor:
        squared = (found[..., :2] - true[..., :2]).square().sum(-1)
        return (squared / (area + 1) + 1e-4).sqrt().mean()


class Detector(nn.Module):
    """Takes levels of 0 to 255, and gives N×13×anchors: box, confidence and corners."""

    def __init__(self) -> None:
        super().__init__()
        self.yolo: Any = PoseModel(str(Path(__file__).with_name("detector.yaml")), verbose=False)
        self.yolo.args = get_cfg(overrides={"pose": 20.0, "box": 4.0, "dfl": 0.7, "cls": 1.0})
        self._criterion: Any = None

    def forward(self, levels: Tensor) -> Any:
        outputs = self.yolo.predict(levels * (2 / 255) - 1)
        return outputs if self.training else outputs[0]

    def loss(self, outputs: dict[str, Any], targets: Tensor) -> Tensor:
        if self._criterion is None or self._criterion.device != targets.device:
            self._criterion = v8PoseLoss(self.yolo)
            self._criterion.keypoint_loss = _CornerLoss()
        images, cards = targets[..., 2].nonzero().T
        rows = targets[images, cards]
        batch = {
            "batch_idx": images.float(),
            "cls": torch.zeros_like(rows[:, :1]),
            "bboxes": rows[:, :4],
            "keypoints": rows[:, 4:].reshape(-1, 4, 2),
        }
        floats = {key: value.float() if torch.is_tensor(value) else value for key, value in outputs.items()}
        floats["feats"] = [level.detach().float() for level in outputs["feats"]]
        return torch.as_tensor(self._criterion(floats, batch)[0].sum() / len(targets))
