"""The small networks that look at a card or a tableau. All take N×C×H×W levels of 0 to 255."""

from itertools import pairwise
from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.attributes import OUTPUT_COUNT
from vision.perceive.lens import LENS
from vision.perceive.spaces import CELLS, MAPS
from vision.rectify import ALIGN_WINDOW, FACE_WINDOW

#: An exported stack finder has lost its hint layers. New ones start from nought and learn so many times as fast,
#: so that they have caught up before they can shake the rest.
_HINT_GAIN = 20
#: The reader is built on the first stages of this network of timm's, down to a sixteenth of the crop's size.
BACKBONE, _BACKBONE_STAGES, _BACKBONE_CHANNELS = "mobilenetv3_small_100.lamb_in1k", 4, 48


def _conv(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class _Stage(nn.Module):
    """Halves the resolution, then adds `depth` residual convolutions."""

    def __init__(self, inputs: int, outputs: int, depth: int) -> None:
        super().__init__()
        self.shrink = _conv(inputs, outputs, 2)
        self.layers = nn.ModuleList(_conv(outputs, outputs) for _ in range(depth))

    def forward(self, features: Tensor) -> Tensor:
        shrunk: Tensor = self.shrink(features)
        for layer in self.layers:
            shrunk = shrunk + layer(shrunk)
        return shrunk


class _Head(nn.Module):
    """Flattens instead of pooling: where a symbol or an edge lies is what matters."""

    def __init__(self, size_wh: tuple[int, int], stride: int, channels: int, outputs: int) -> None:
        super().__init__()
        cells = (size_wh[0] // stride) * (size_wh[1] // stride)
        self.hidden = nn.Sequential(
            nn.Flatten(), nn.Linear(cells * channels, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU()
        )
        self.output = nn.Linear(192, outputs)

    def forward(self, features: Tensor) -> Tensor:
        hidden = self.hidden(features)
        with torch.autocast(hidden.device.type, enabled=False):  # bfloat16 is too coarse for corners
            return torch.as_tensor(self.output(hidden.float()))


def _stages(widths: list[int], depths: list[int]) -> nn.Sequential:
    return nn.Sequential(*(_Stage(a, b, depth) for (a, b), depth in zip(pairwise(widths), depths, strict=True)))


def _standardize(levels: Tensor) -> Tensor:
    """Takes exposure and contrast out of each crop, and keeps its hues."""
    sample = levels[:, :, ::4, ::4]
    mean = sample.mean((1, 2, 3), keepdim=True)
    spread = (sample - mean).abs().mean((1, 2, 3), keepdim=True)
    return (levels - mean) * (1 / (spread + 2))


class Aligner(nn.Module):
    """Gives 8 corner offsets, in tenths of the card's side, and 4 quarter-turn logits.

    Each cell of a grid says where it sees each corner and how surely, and the votes are averaged.
    """

    def __init__(self) -> None:
        super().__init__()
        side = ALIGN_WINDOW.size_wh[0] // 8
        self.fine = _stages([3, 16, 32, 48], [0, 1, 1])
        self.coarse = _stages([48, 96], [3])
        self.context = nn.Sequential(nn.Conv2d(96, 48, 1, bias=False), nn.BatchNorm2d(48), nn.ReLU())
        self.mix = _conv(48, 48)
        self.votes = nn.Linear(48, 12)
        self.turn = nn.Linear(96 * (side // 2) ** 2, 4)
        steps = torch.arange(side) * 8.0
        cells_xy = torch.cartesian_prod(steps, steps).flip(1)[:, None]
        offsets = (cells_xy - torch.tensor(ALIGN_WINDOW.corners_xy).float()) / ALIGN_WINDOW.card_wh[0] * 10
        self.cell_offsets = nn.Buffer(offsets, persistent=False)  # cells × 4 × 2
        self.nearness = nn.Parameter(-offsets.square().sum(2) / 8)

    def forward(self, levels: Tensor) -> Tensor:
        fine = self.fine(_standardize(levels))
        coarse = self.coarse(fine)
        cells = self.mix(fine + functional.interpolate(self.context(coarse), scale_factor=2))
        with torch.autocast(cells.device.type, enabled=False):  # bfloat16 is too coarse for corners
            votes = self.votes(cells.float().flatten(2).transpose(1, 2)).unflatten(2, (4, 3))
            weights = (votes[..., 2] + self.nearness).softmax(1)[..., None]
            offsets = (weights * (self.cell_offsets + votes[..., :2])).sum(1)
            return torch.cat([offsets.flatten(1), self.turn(coarse.float().flatten(1)) / 8], 1)


class Reader(nn.Module):
    """Gives the logits laid out in `vision.attributes`. `pretrained` downloads weights learnt on real photos."""

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        whole: Any = timm.create_model(BACKBONE, pretrained)
        self.features = nn.Sequential(whole.conv_stem, whole.bn1, *whole.blocks[:_BACKBONE_STAGES])
        self.head = _Head(FACE_WINDOW.size_wh, 16, _BACKBONE_CHANNELS, OUTPUT_COUNT)

    def forward(self, levels: Tensor) -> Tensor:
        return torch.as_tensor(self.head(self.features(_standardize(levels))))


class StackFinder(nn.Module):
    """Gives the logit that a card lies on another, the logit that that one is fanned out, and its offset.

    Takes a lens view, its mask of the neighbours, and the usual view of a card of the same tableau.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = _stages([7, 24, 48], [0, 1])
        # The lens has another scale at each place, which convolutions alone cannot know.
        self.places = nn.Parameter(torch.zeros(48, LENS.side // 4, LENS.side // 4))
        self.middle = _stages([48, 80], [2])
        self.coarse = _stages([80, 128], [2])
        self.whole = _stages([128, 160], [1])
        self.head = _Head((LENS.side, LENS.side), 32, 160, 4)
        self.middle_hints, self.coarse_hints = nn.Conv2d(80, 2 * 2**2, 1), nn.Conv2d(128, 2 * 4**2, 1)
        for parameter in (*self.middle_hints.parameters(), *self.coarse_hints.parameters()):
            nn.init.zeros_(parameter)

    def with_hints(self, levels: Tensor) -> tuple[Tensor, Tensor]:
        """Also maps of where its own and other lower cards show, which teach much faster than one bit a crop."""
        fine = self.fine(levels * (1 / 64) - 2)
        middle = self.middle(fine + self.places.to(fine.dtype))
        coarse = self.coarse(middle)
        answers = self.head(self.whole(coarse))
        maps = functional.pixel_shuffle(self.middle_hints(middle), 2)
        return answers, (maps + functional.pixel_shuffle(self.coarse_hints(coarse), 4)) * _HINT_GAIN - 3

    def forward(self, levels: Tensor) -> Tensor:
        return self.with_hints(levels)[0]


class SpacesFinder(nn.Module):
    """Gives the logit of a card for each cell of a tableau's view, and then the logits of its maps."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = _stages([4, 16, 32], [0, 1])
        self.middle = _stages([32, 64], [1])
        self.coarse = _stages([64, 96], [2])
        self.cells = _stages([96, 128], [1])
        # Each cell is told which space it is, and what the whole table looks like.
        self.places = nn.Parameter(torch.zeros(128, CELLS, CELLS))
        self.table = nn.Conv2d(128, 128, 1)
        self.compared = nn.Sequential(_conv(128, 128), _conv(128, 128))
        self.occupied = nn.Conv2d(128, 1, 1)
        self.maps = nn.ModuleList(nn.Conv2d(wide, len(MAPS) * 4**n, 1) for n, wide in enumerate((32, 64, 96, 128)))

    def forward(self, levels: Tensor) -> Tensor:
        fine = self.fine(torch.cat([_standardize(levels[:, :3]), levels[:, 3:] * (1 / 255)], 1))
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        cells = self.cells(coarse)
        cells = self.compared(cells + self.places + self.table(cells.mean((2, 3), keepdim=True)))
        maps = [
            functional.pixel_shuffle(layer(features), 2**n).flatten(1)
            for n, (layer, features) in enumerate(zip(self.maps, (fine, middle, coarse, cells), strict=True))
        ]
        return torch.cat([self.occupied(cells).flatten(1), torch.stack(maps).sum(0)], 1)
