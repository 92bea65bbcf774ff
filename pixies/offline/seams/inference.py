"""Runs one ONNX model in ONNX Runtime Web."""

import json
from pathlib import Path

import numpy as np
from browser import networks

from vision.arrays import Floats


class Session:
    def __init__(self, path: Path) -> None:
        # ONNX Runtime Web does not give a model's metadata, so the site has it in a file beside the model.
        self.metadata = json.loads(path.with_suffix(".about").read_bytes())
        self._session = networks.open(path.read_bytes())

    def run(self, levels: Floats) -> Floats:
        outputs, shape = networks.run(self._session, levels)
        return np.frombuffer(outputs.to_memoryview(), np.float32).reshape(shape.to_py())
