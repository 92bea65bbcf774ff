"""Loads the five ONNX models with the weights of decoding, and runs a model on a crop."""

import hashlib
import json
import logging
import math
from dataclasses import asdict, astuple, dataclass
from difflib import get_close_matches
from pathlib import Path

import numpy as np
from msgspec import convert

from vision.arrays import Floats, Pixels
from vision.decode.weights import Weights
from vision.errors import ModelError
from vision.inference import Session
from vision.old_models import RETIRED, RUNS_SINCE

_ROOT = Path(__file__).parent.parent
#: Installed, the weights lie inside `pixies`. In a clone they are at the top.
SHIPPED = _ROOT / "pixies" / "models" if (_ROOT / "pixies" / "models").is_dir() else _ROOT / "models"
NAMES = ("detector", "aligner", "reader", "stack", "spaces")
#: This changes whenever a model's inputs or outputs do, so that old fine-tuned weights are never misread.
FORMAT = "3"
_FORMATS = ("1", "2", FORMAT)
WEIGHTS_FILE = "decoding.json"
_ADVICE = "reinstall Pixies Scorer, or name a sound models folder"


def with_checksum(model: bytes) -> bytes:
    """Appends the model's SHA-256 as its `doc_string`, since damaged weights would load without complaint."""
    return model + b"\x32\x40" + hashlib.sha256(model).hexdigest().encode()  # protobuf: field 6, 64 bytes


class Network:
    """One ONNX model. It is safe to call from several threads."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise ModelError(f"The model {path} is missing; {_ADVICE}.")
        try:
            content = path.read_bytes()
            if with_checksum(content[: -len(with_checksum(b""))]) != content:
                raise ValueError("wrong checksum")
            self._session = Session(path)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            if isinstance(error, MemoryError) or "bad_alloc" in str(error):
                raise ModelError("The models do not fit in this machine's free memory.") from error
            raise ModelError(f"The model {path} is damaged; {_ADVICE}.") from error
        metadata = self._session.metadata
        self.path, self.format = path, metadata.get("format", "")
        if metadata.get("name") != path.stem or self.format not in _FORMATS:
            raise ModelError(f"The model {path} is not a format 1 to {FORMAT} {path.stem}; {_ADVICE}.")

    def __call__(self, crop: Pixels) -> Floats:
        """Gives the outputs for H×W×C levels."""
        levels = crop.transpose(2, 0, 1)[None].astype(np.float32, order="C")
        return np.asarray(self._session.run(levels)[0])


@dataclass(frozen=True)
class Networks:
    detector: Network
    aligner: Network
    reader: Network
    stack: Network
    spaces: Network
    weights: Weights

    @classmethod
    def load(cls, folder: Path | None = None) -> "Networks":
        """A network of a format that is no longer run gives way to the shipped one, with a logged warning."""
        folder = folder or SHIPPED
        found = {name: Network(folder / f"{name}.onnx") for name in NAMES if name != "spaces"}
        outdated = [name for name, network in found.items() if int(network.format) < RUNS_SINCE[name]]
        if outdated:
            names = " and ".join(f"{name}.onnx" for name in outdated)
            message = "This release no longer runs %s of %s, and uses the shipped weights instead. Fine-tune again."
            logging.getLogger(__name__).warning(message, names, folder)
        found |= {name: Network(SHIPPED / f"{name}.onnx") for name in outdated}
        # Formats 1 and 2 have no spaces finder, and format 1 has no weights of decoding.
        spaces = Network((SHIPPED if "stack" in outdated else folder) / "spaces.onnx")
        weights = _load_weights(SHIPPED / WEIGHTS_FILE, Weights())
        if not {"reader", "stack"} <= {*outdated}:
            weights = _load_weights(folder / WEIGHTS_FILE, weights)
        return cls(**found, spaces=spaces, weights=weights)


def _load_weights(path: Path, others: Weights) -> Weights:
    """A weight that the file leaves out is taken from the `others`."""
    if not path.is_file():
        raise ModelError(f"The model {path} is missing; {_ADVICE}.")
    try:
        content = json.loads(path.read_bytes())
        if content["format"] not in (2, int(FORMAT)):
            raise ModelError(f"The model {path} is not of format 2 or {FORMAT}; {_ADVICE}.")
        known = asdict(others)
        for name in content["weights"].keys() - known - RETIRED[content["format"]]:
            (nearest,) = get_close_matches(name, known, n=1, cutoff=0)
            raise ModelError(f"The model {path} has an unknown weight, {name!r}; the nearest is {nearest!r}.")
        weights = convert(known | content["weights"], Weights, strict=False)
        if not all(map(math.isfinite, astuple(weights))):
            raise ValueError("not a number")
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise ModelError(f"The model {path} is damaged; {_ADVICE}.") from error
    return weights
