"""Says how each file of a model folder was made, and how well it did on held-out scenes."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np

from pixies.storage.files import write_safely
from training.examples import READER_TARGETS
from vision.arrays import Floats, Pixels
from vision.attributes import DECK_MATRIX, HEADS
from vision.cores import each
from vision.networks import FORMAT, Network
from vision.perceive.detect import INPUT_WH
from vision.perceive.spaces import CELLS

MANIFEST = "manifest.json"
_MILLIMETRES = 63


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _entries(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / MANIFEST).read_bytes())["files"]) if (folder / MANIFEST).exists() else {}


def entry_of(path: Path, folder: Path | None = None) -> dict[str, Any]:
    """A file that the manifest of its folder, or of this one, does not describe is known by its checksum alone."""
    entry = dict(_entries(folder or path.parent).get(path.name, {}))
    return entry if entry.get("sha256") == sha256(path) else {"sha256": sha256(path)}


def record(path: Path, entry: dict[str, Any]) -> None:
    files = _entries(path.parent) | {path.name: {**entry, "sha256": sha256(path)}}
    content = json.dumps({"format": int(FORMAT), "files": dict(sorted(files.items()))}, indent=1)
    write_safely(path.with_name(MANIFEST), f"{content}\n".encode())


def results(path: Path, crops: Pixels, targets: Floats) -> dict[str, float]:
    """The exported model's mistakes on some examples."""
    outputs = np.array(each(Network(path), crops))
    measure = {"detector": _detector, "aligner": _aligner, "reader": _reader, "stack": _stack, "spaces": _spaces}
    found = measure[path.stem](outputs, targets)
    return {"examples": len(crops), **{name: round(float(value), 4) for name, value in found.items()}}


def _detector(outputs: Floats, targets: Floats) -> dict[str, float]:
    missed = []
    for proposals, rows in zip(outputs, targets, strict=True):
        found, boxes = proposals[:2, proposals[4] > 0.25].T / INPUT_WH, rows[rows[:, 2] > 0]
        missed += (~(np.abs(found[:, None] - boxes[:, :2]) < boxes[:, 2:4] / 4).all(2).any(0)).tolist()
    return {"cards_missed": float(np.mean(missed))}


def _aligner(outputs: Floats, targets: Floats) -> dict[str, float]:
    errors = np.linalg.norm((outputs[:, :8] - targets[:, :8]).reshape(-1, 2), axis=1) / 10 * _MILLIMETRES
    turned = (outputs[:, 8:].argmax(1) != targets[:, 8])[targets[:, 8] >= 0]
    return {"median_corner_error_mm": float(np.median(errors)), "tops_wrong": turned.mean()}


def _reader(outputs: Floats, targets: Floats) -> dict[str, float]:
    logits = {"kind": outputs[:, HEADS["kind"]], "card": outputs @ DECK_MATRIX}
    logits["giant_colors"] = outputs[:, HEADS["giant_colors"]]
    truths = dict(zip(READER_TARGETS, targets.T, strict=True))
    wrong = {name: (head.argmax(1) != truths[name])[truths[name] >= 0] for name, head in logits.items()}
    return {f"{name}_wrong": is_wrong.mean() for name, is_wrong in wrong.items() if len(is_wrong)}


def _yes_or_no(logits: Floats, truths: Floats) -> dict[str, float]:
    towards_truth = logits * (2 * truths - 1)
    return {"wrong": (towards_truth < 0).mean(), "log_loss": np.logaddexp(0, -towards_truth).mean()}


def _stack(outputs: Floats, targets: Floats) -> dict[str, float]:
    return _yes_or_no(outputs[:, 0], targets[:, 0])


def _spaces(outputs: Floats, targets: Floats) -> dict[str, float]:
    is_space = targets[:, : CELLS**2] >= 0
    return _yes_or_no(outputs[:, : CELLS**2][is_space], targets[:, : CELLS**2][is_space])
