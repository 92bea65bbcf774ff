"""Loads the five ONNX models with the weights of decoding, and runs the models on batches of crops."""

import hashlib
import json
import math
import os
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from vision.arrays import Floats, Pixels
from vision.decode.weights import Weights
from vision.errors import ModelError

# Once it is imported, it is too late: it has written a device id and queued an event.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

_ROOT = Path(__file__).parent.parent
#: Installed, the weights lie inside `pixies`. In a clone they are at the top.
SHIPPED = _ROOT / "pixies" / "models" if (_ROOT / "pixies" / "models").is_dir() else _ROOT / "models"
NAMES = ("detector", "aligner", "reader", "stack", "lens")
#: Changes whenever a model's inputs or outputs do, so that old fine-tuned weights are never misread.
FORMAT = "2"
_FORMATS = ("1", FORMAT)
WEIGHTS_FILE = "decoding.json"
_ADVICE = "reinstall Pixies Scorer, or name a sound models folder"
_BATCH = 4  # small batches stay in the cache, and bound the memory


def with_checksum(model: bytes) -> bytes:
    """Appends the model's SHA-256 as its `doc_string`, since damaged weights would load without complaint."""
    return model + b"\x32\x40" + hashlib.sha256(model).hexdigest().encode()  # protobuf: field 6, 64 bytes


class Network:
    """Safe to call from several threads."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise ModelError(f"The model {path} is missing; {_ADVICE}.")
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        # Idle threads would otherwise spin while the next stage, or the page, needs the cores.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            content = path.read_bytes()
            if with_checksum(content[: -len(with_checksum(b""))]) != content:
                raise ValueError("wrong checksum")
            self._session = onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise ModelError(f"The model {path} is damaged; {_ADVICE}.") from error
        metadata = self._session.get_modelmeta().custom_metadata_map
        self.format = metadata.get("format")
        if metadata.get("name") != path.stem or self.format not in _FORMATS:
            raise ModelError(f"The model {path} is not a format {' or '.join(_FORMATS)} {path.stem}; {_ADVICE}.")

    def __call__(self, crops: Sequence[Pixels]) -> Floats:
        """N crops of H×W×C levels to N outputs."""
        outputs = []
        for start in range(0, len(crops), _BATCH):
            levels = np.stack(crops[start : start + _BATCH]).transpose(0, 3, 1, 2)
            outputs.append(self._session.run(None, {"levels": levels.astype(np.float32, order="C")})[0])
        return np.concatenate(outputs)


@dataclass(frozen=True)
class Networks:
    detector: Network
    aligner: Network
    reader: Network
    stack: Network
    lens: Network
    weights: Weights

    @classmethod
    def load(cls, folder: Path | None = None) -> "Networks":
        folder = folder or SHIPPED
        detector, aligner, reader, stack = (Network(folder / f"{name}.onnx") for name in NAMES[:-1])
        # A folder of format 1 ends here, and is completed by the shipped one.
        rest = SHIPPED if reader.format == "1" else folder
        return cls(detector, aligner, reader, stack, Network(rest / "lens.onnx"), _load_weights(rest / WEIGHTS_FILE))


def _load_weights(path: Path) -> Weights:
    if not path.is_file():
        raise ModelError(f"The model {path} is missing; {_ADVICE}.")
    try:
        content = json.loads(path.read_bytes())
        if content["format"] != int(FORMAT):
            raise ModelError(f"The model {path} is not of format {FORMAT}; {_ADVICE}.")
        weights = Weights.from_dict(content["weights"])
        if not all(map(math.isfinite, astuple(weights))):
            raise ValueError("not a number")
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ModelError(f"The model {path} is damaged; {_ADVICE}.") from error
    return weights
