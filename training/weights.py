"""Half-precision copies of the networks that can be fine-tuned; the 8-bit ONNX files cannot be."""

from pathlib import Path

from safetensors.torch import load_file, save_file
from torch import nn

from training.tasks import TASKS

TUNABLE = ("reader", "stack")
FOLDER = Path(__file__).with_name("checkpoints")


def save_weights(name: str, network: nn.Module, folder: Path) -> None:
    tensors = {key: t.half() if t.is_floating_point() else t for key, t in network.state_dict().items()}
    folder.mkdir(parents=True, exist_ok=True)
    save_file({key: tensor.contiguous() for key, tensor in tensors.items()}, folder / f"{name}.safetensors")


def load_weights(name: str) -> nn.Module:
    network = TASKS[name].build()
    network.load_state_dict(load_file(FOLDER / f"{name}.safetensors"))
    return network
