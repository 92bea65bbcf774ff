"""Fits the weights of decoding, so that the labelled boards of some photos are as likely as they can be."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from pixies.measuring.evaluation import pair_up
from pixies.measuring.labels import load_label
from pixies.storage.files import write_safely
from scoring.board import Board
from scoring.spaces import SPACES
from vision.arrays import Floats
from vision.decode.faces import CONTENTS
from vision.decode.sighting import Sighting
from vision.decode.stacks import Claims, weigh_stacks
from vision.decode.tableaux import believe
from vision.decode.weights import Weights
from vision.decoded import Answers
from vision.errors import NoTableauError
from vision.networks import FORMAT, NAMES, WEIGHTS_FILE, Network, Networks
from vision.pipeline import read_photo

_NAMES = [field.name for field in fields(Weights)]
_OF_CONTENTS = _NAMES[: _NAMES.index("stack_trust")]
_OF_STACKS = _NAMES[len(_OF_CONTENTS) : _NAMES.index("card_twice")]
_NOT_FITTED = (
    # Generated scenes cannot say what real Giants look like, or how real people frame, sleeve and square their cards.
    *("unknown_is_giant", "lesson", "giant_beyond_frame", "odd_rim", "squares_some", "squares_all"),
    # Fitted, this one falls too low to raise a question, and a card with a hidden cross is then wrong and final.
    "lookalike",
    # Too few of their slivers are in dispute to move these reliably.
    *("sliver_may_be_mine", "facing_reach", "facing_both"),
)
#: How far a weight is expected to lie from where it starts: 1, for those not named here.
_SPREADS = {
    **{name: 0.2 for name in _NAMES if name.endswith("_trust")},
    **{"scatter": 0.04, "giant_scatter": 0.04, "scatter_tail": 4},
}
#: Real photos give more cause for doubt than renders, so no network is trusted beyond its own word.
_AT_MOST_1 = ("look_trust", "card_trust", "color_trust", "space_trust", "bare_trust", "stack_trust")
_POSITIVE = ("scatter", "giant_scatter", "scatter_tail")
#: So that a few hopeless labels do not decide the fit.
_LEAST_CHANCE = 1e-5
#: With more wrong spaces than this, the photo was taken for another tableau's.
_MOST_WRONG = 4
_ROUNDS, _NUDGE, _STEP_LENGTHS = 4, 0.01, (0, 0.4, 1, 2)


def _content_chances(sighting: Sighting, label: Board, weights: Weights) -> Floats:
    chances = sighting.with_weights(weights).weigh(Answers()).chances
    return np.asarray(chances[range(len(SPACES)), [CONTENTS.index(label[space]) for space in SPACES]])


def _stacks_chance(claims: Claims, weights: Weights) -> float:
    stacks = weigh_stacks(claims, weights, {})
    truth = [space in claims.board.validated for space in claims.spaces]
    return float(stacks.chances[(stacks.ways == truth).all(1)].sum())


def _fit(start: Weights, names: list[str], chances: Callable[[Weights], Floats]) -> Weights:
    """Newton's method, with the curvature taken from each label's own gradient. It needs few passes over them."""
    names = [name for name in names if name not in _NOT_FITTED]
    first, spreads = np.array([getattr(start, n) for n in names]), np.array([_SPREADS.get(n, 1) for n in names])
    low = (np.array([0.02 if name in _POSITIVE else -np.inf for name in names]) - first) / spreads
    high = (np.array([1 if name in _AT_MOST_1 else np.inf for name in names]) - first) / spreads

    def weights_at(moves: Floats) -> Weights:
        return replace(start, **dict(zip(names, (first + moves * spreads).round(6).tolist(), strict=True)))

    def surprises(moves: Floats) -> Floats:
        return np.asarray(-np.log(chances(weights_at(moves)) + _LEAST_CHANCE))

    moves = np.zeros(len(names))
    for _ in range(_ROUNDS):
        here = surprises(moves)
        gradients = np.array([(surprises(moves + nudge) - here) / _NUDGE for nudge in np.eye(len(names)) * _NUDGE])
        slope = gradients.sum(1) + moves
        gradients[(moves >= high) & (slope < 0)] = slope[(moves >= high) & (slope < 0)] = 0
        step = np.linalg.solve(gradients @ gradients.T + np.eye(len(names)), slope)
        tries = [np.clip(moves - length * step, low, high) for length in _STEP_LENGTHS]
        moves = min(tries, key=lambda tried: float(surprises(tried).sum() + tried @ tried / 2))
    return weights_at(moves)


def fit_weights(labelled: Sequence[tuple[Sighting, Board]], start: Weights) -> tuple[Weights, dict[str, float]]:
    """First those of the contents, then those of the stacks. Also gives the mean log-loss of a board in each."""
    cases = [case for case in labelled if (_content_chances(*case, start) < 0.01).sum() <= _MOST_WRONG]
    if not cases:
        return start, {}

    def contents(weights: Weights) -> Floats:
        return np.concatenate([_content_chances(*case, weights) for case in cases])

    def stacks(weights: Weights) -> Floats:
        return np.array([_stacks_chance(claimed, weights) for claimed in claims])

    weights = _fit(start, _OF_CONTENTS, contents)
    known = [(seen.with_weights(weights), label) for seen, label in cases]
    claims = [
        replace(believe(seen, Answers({space: label[space] for space in SPACES})).claims, board=label)
        for seen, label in known
    ]
    weights = _fit(weights, _OF_STACKS, stacks)
    losses = {"contents_log_loss": contents(weights), "stacks_log_loss": stacks(weights)}
    return weights, {
        k: round(-float(np.log(values + _LEAST_CHANCE).sum()) / len(cases), 4) for k, values in losses.items()
    }


def save_weights(weights: Weights, folder: Path) -> None:
    content = json.dumps({"format": int(FORMAT), "weights": asdict(weights)}, indent=1)
    write_safely(folder / WEIGHTS_FILE, f"{content}\n".encode())


def calibrate(folder: Path, labels: Sequence[Path], start: Weights) -> dict[str, Any]:
    """Writes the weights for the models in a folder, and returns what the manifest says of the fit."""
    detector, aligner, reader, stack, spaces = (Network(folder / f"{name}.onnx") for name in NAMES)
    networks, labelled = Networks(detector, aligner, reader, stack, spaces, start), []
    for label in tqdm(labels, desc="calibrating", disable=None):
        with suppress(NoTableauError):
            sightings, read_label = read_photo(label.with_suffix(".jpg"), networks).sightings, load_label(label)
            boards = read_label.boards if read_label else []
            pairs = pair_up(boards, [believe(sighting, Answers()).board for sighting in sightings])
            labelled += [(sightings[found], boards[n]) for n, found in pairs if n is not None and found is not None]
    weights, results = fit_weights(labelled, start)
    save_weights(weights, folder)
    return {"steps": _ROUNDS, "scenes": len(labels), "results": results}
