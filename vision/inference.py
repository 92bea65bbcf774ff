"""Runs one ONNX model."""

import os
from pathlib import Path

import numpy as np

from vision.arrays import Floats

# This must come before the import, which would else write a device id and queue an event.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime


class Session:
    def __init__(self, path: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = 1  # `vision.cores` shares out the work
        self._session = onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def run(self, levels: Floats) -> Floats:
        """Gives the first output for 1×C×H×W levels of float32."""
        return np.asarray(self._session.run(None, {"levels": levels})[0])
