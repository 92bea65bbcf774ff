"""Turns trained networks into the ONNX files that recognition loads."""

import logging
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxslim
import torch
from onnxruntime import quantization
from torch import nn

from pixies.storage.files import write_safely
from vision.arrays import Pixels
from vision.networks import FORMAT, with_checksum

_CALIBRATION_CROPS = 300
#: Its convolutions are so light that 8 bits are not needed.
_IN_FLOATS = ("reader",)


class _Calibration(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, inputs: Iterator[dict[str, Any]]) -> None:
        self._inputs = inputs

    def get_next(self) -> dict[str, Any] | None:
        return next(self._inputs, None)


def export(name: str, network: nn.Module, crops: Pixels, folder: Path, int8: bool = True) -> None:
    """`crops` are examples on which to measure the ranges for 8-bit arithmetic."""
    levels = crops[:_CALIBRATION_CROPS, None].transpose(0, 1, 4, 2, 3)
    network = network.eval().to(memory_format=torch.contiguous_format)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer's notes on constants
        path = Path(scratch, "model.onnx")
        torch.onnx.export(
            network,
            (torch.from_numpy(levels[0].astype(np.float32, order="C")),),
            path,
            input_names=["levels"],
            output_names=["outputs"],
            opset_version=17,
            dynamo=False,
        )
        onnx.save(onnxslim.slim(onnx.load(path)), path)
        if int8 and name not in _IN_FLOATS:
            _quantize(path, ({"levels": one.astype(np.float32, order="C")} for one in levels))
        model = onnx.load(path)
    onnx.helper.set_model_props(model, {"name": name, "format": FORMAT})
    write_safely(folder / f"{name}.onnx", with_checksum(model.SerializeToString()))


def _quantize(path: Path, inputs: Iterator[dict[str, Any]]) -> None:
    """Quantizes the inner convolutions. The input's scaling and the last layers stay in floats."""
    nodes = onnx.load(path).graph.node
    readers = {name: node.op_type for node in nodes for name in node.input}
    inner = [n for n in nodes if n.op_type == "Conv" and readers.get(n.output[0]) == "Relu"]
    span = nodes[list(nodes).index(inner[0]) : list(nodes).index(inner[-1]) + 2]
    chosen = inner + [node for node in span if node.op_type in ("Relu", "Add")]
    logging.getLogger().setLevel(logging.ERROR)  # it advises a preprocessing that onnxslim has done
    quantization.quantize_static(
        path,
        path,
        _Calibration(inputs),
        nodes_to_quantize=[node.name for node in chosen],
        per_channel=True,
        reduce_range=True,  # 8-bit weights overflow on x86 processors without VNNI
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
    )
