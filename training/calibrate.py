"""Fits the weights of decoding, so that the labelled boards of some photos are as likely as they can be."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from pixies.storage.files import write_safely
from scoring.board import Board
from scoring.board_file import load_board
from scoring.spaces import SPACES
from vision.arrays import Floats
from vision.decode.contents import Answers, weigh_contents
from vision.decode.faces import CONTENTS, weigh_faces
from vision.decode.lattice import Lattice, find_lattices
from vision.decode.scene import Scene
from vision.decode.stacks import Claims, weigh_stacks
from vision.decode.weights import Weights
from vision.evidence import Table
from vision.networks import FORMAT, NAMES, WEIGHTS_FILE, Network, Networks
from vision.perceive.table import perceive

_NAMES = [field.name for field in fields(Weights)]
_FIRST_OF_STACKS = _NAMES.index("fanned_trust")
#: How far a weight is expected to lie from where it starts: 1, for those not named here.
_SPREADS = {
    **{name: 0.2 for name in _NAMES if name.endswith("_trust")},
    **{"scatter": 0.04, "giant_scatter": 0.04, "scatter_tail": 4, "facing_reach": 0.15, "sleeve_rim": 1},
    # Generated scenes cannot say what real Giants look like, or how often real people square up.
    **{"unknown_is_giant": 0.2, "squares_some": 0.2, "squares_all": 0.2},
}
#: Real photos give more cause for doubt than renders, so no network is trusted beyond its own word.
_AT_MOST_1 = ("look_trust", "card_trust", "color_trust", "fanned_trust", "dropped_trust")
_POSITIVE = ("scatter", "giant_scatter", "scatter_tail", "facing_reach")
#: So that a few hopeless labels do not decide the fit.
_LEAST_CHANCE = 1e-5
#: With more wrong spaces than this, the photo was taken for another tableau's.
_MOST_WRONG = 4
_ROUNDS, _NUDGE, _STEP_LENGTHS = 4, 0.01, (0, 0.4, 1, 2)


@dataclass(frozen=True)
class _Case:
    scene: Scene
    lattices: list[Lattice]
    label: Board

    def content_chances(self, weights: Weights) -> Floats:
        answers = [Answers()] * len(self.lattices)
        weighed = weigh_contents(self.scene, weigh_faces(self.scene, weights), self.lattices, weights, answers)
        return np.asarray(weighed[0].chances[range(len(SPACES)), [CONTENTS.index(self.label[s]) for s in SPACES]])

    def claims(self, weights: Weights) -> Claims:
        answers = [Answers(self.label.contents)] + [Answers()] * (len(self.lattices) - 1)
        weighed = weigh_contents(self.scene, weigh_faces(self.scene, weights), self.lattices, weights, answers)
        lies_on = dict(zip(SPACES, weighed[0].lies_on.T, strict=True))
        return Claims.of(self.scene, self.label, {s: int(on.argmax()) for s, on in lies_on.items() if on.max() > 0.5})


def _stacks_chance(claims: Claims, weights: Weights) -> float:
    stacks = weigh_stacks(claims, weights, {})
    truth = [space in claims.board.validated for space in claims.spaces]
    return float(stacks.chances[(stacks.ways == truth).all(1)].sum())


def _fit(start: Weights, names: list[str], chances: Callable[[Weights], Floats]) -> Weights:
    """Newton's method, with the curvature taken from each label's own gradient. It needs few passes over them."""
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


def fit_weights(labelled: Sequence[tuple[Table, Board]], start: Weights) -> Weights:
    """First those of the contents, then those of the stacks."""
    cases = []
    for table, label in labelled:
        scene = Scene.of(table)
        case = _Case(scene, find_lattices(scene, weigh_faces(scene, start), start), label)
        if case.lattices and (case.content_chances(start) < 0.1).sum() <= _MOST_WRONG:
            cases.append(case)
    if not cases:
        return start
    weights = _fit(start, _NAMES[:_FIRST_OF_STACKS], lambda w: np.concatenate([c.content_chances(w) for c in cases]))
    claims = [case.claims(weights) for case in cases]
    return _fit(weights, _NAMES[_FIRST_OF_STACKS:], lambda w: np.array([_stacks_chance(c, w) for c in claims]))


def save_weights(weights: Weights, folder: Path) -> None:
    content = json.dumps({"format": int(FORMAT), "weights": asdict(weights)}, indent=1)
    write_safely(folder / WEIGHTS_FILE, f"{content}\n".encode())


def calibrate(folder: Path, labels: Sequence[Path], start: Weights) -> None:
    """Writes the weights for the models in a folder."""
    detector, aligner, reader, stack, lens = (Network(folder / f"{name}.onnx") for name in NAMES)
    networks = Networks(detector, aligner, reader, stack, lens, start)
    labelled = [
        (perceive(label.with_suffix(".jpg"), networks, (), lambda _stage: None)[0], load_board(label))
        for label in tqdm(labels, desc="calibrating", disable=None)
    ]
    save_weights(fit_weights(labelled, start), folder)
