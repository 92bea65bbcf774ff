"""The committed results of `benchmarks.accuracy`."""

import hashlib
import json
from pathlib import Path
from typing import Any

from vision.networks import SHIPPED, WEIGHTS_FILE

RESULTS = Path(__file__).with_name("results") / "accuracy.json"


def recorded() -> dict[str, Any]:
    """For each part, the checksum of the `models` that were measured, and what was `found`."""
    return json.loads(RESULTS.read_bytes()) if RESULTS.exists() else {}


def models_checksum() -> str:
    files = [*sorted(SHIPPED.glob("*.onnx")), SHIPPED / WEIGHTS_FILE]
    return hashlib.sha256(b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in files)).hexdigest()[:16]
