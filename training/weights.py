"""Loads an exported model back into its torch network, so that training can go on from it."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from vision.arrays import Pixels

#: So many examples are enough to take an exported model apart, and to find the ranges for 8 bits again.
TO_UNFOLD = 96
_NORMS = (nn.BatchNorm1d, nn.BatchNorm2d)


def _module_name(node: onnx.NodeProto) -> str:
    """From "/fine/fine.2/shrink/shrink.0/Conv" to "fine.2.shrink.0"."""
    scopes = node.name.split("/")[1:]
    return ".".join(scope for scope, inner in pairwise(scopes) if not inner.startswith(f"{scope}."))


def _constants(graph: onnx.GraphProto) -> dict[str, Tensor]:
    arrays = {tensor.name: numpy_helper.to_array(tensor).astype(np.float32) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in arrays:
            levels, scale, zero = (arrays[name] for name in node.input)
            original = node.input[0].removesuffix("_quantized")
            arrays[node.output[0]] = arrays[original] = ((levels.T - zero) * scale).T
    return {name: torch.tensor(array) for name, array in arrays.items()}


def is_of_todays_design(network: nn.Module, path: Path) -> bool:
    modules = {name.removeprefix("yolo.") for name, _ in network.named_modules()}
    return all(_module_name(node) in modules for node in onnx.load(path).graph.node if node.op_type == "Conv")


@torch.no_grad()
def load_weights(network: nn.Module, path: Path, crops: Pixels) -> None:
    """Export folds each batch norm into the layer before it. A batch of `crops` unfolds them again.

    Outputs that the model lacks, being of an earlier format, keep their first values.
    """
    graph = onnx.load(path).graph
    constants, modules = _constants(graph), dict[str, Any](network.named_modules())
    by_shape = {constant.shape: constant for constant in constants.values()}
    for name, parameter in network.named_parameters(recurse=False):
        if name not in constants and parameter.shape in by_shape:  # one that was cast has lost its name
            constants[name] = by_shape[parameter.shape]
    for name, parameter in network.state_dict().items():
        if name in constants:
            parameter[: len(constants[name])] = constants[name]
    after, hooks = dict(pairwise(modules)), []
    for node in graph.node:
        if node.op_type in ("Conv", "Gemm", "MatMul") and node.input[1] in constants:
            name = next(name for name in modules if name.removeprefix("yolo.") == _module_name(node))
            weight = constants[node.input[1]]
            rows_are_outputs = node.op_type == "Conv" or any(a.name == "transB" and a.i for a in node.attribute)
            weight = weight if rows_are_outputs else weight.T
            modules[name].weight[: len(weight)] = weight
            if isinstance(norm := modules.get(after.get(name, "")), _NORMS) and len(node.input) > 2:
                norm.bias.copy_(constants[node.input[2]])
                hooks.append(norm.register_forward_pre_hook(_unfold))
    network.eval()(torch.from_numpy(crops).permute(0, 3, 1, 2).float())
    for hook in hooks:
        hook.remove()


def _unfold(norm: Any, inputs: tuple[Tensor]) -> None:
    """Makes a batch norm that does no more than add its bias, on inputs like these."""
    channels = inputs[0].transpose(0, 1).flatten(1)
    norm.running_mean.copy_(channels.mean(1))
    norm.running_var.copy_(channels.var(1))
    norm.weight.copy_((norm.running_var + norm.eps).sqrt())
    norm.bias += norm.running_mean
