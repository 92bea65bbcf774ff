"""Measures all that docs/accuracy.md tabulates, into `results/accuracy.json`: `python -m benchmarks.accuracy`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Any

from benchmarks import deck, stages, teaching, together
from benchmarks.image_sets import IMAGE_SETS, SHARED, ImageSet
from benchmarks.recorded import RESULTS, models_checksum, recorded
from benchmarks.rig.server import ROOT
from pixies.measuring.evaluation import measures
from pixies.recognition import load_networks
from training.generate import make_studio

_ART, _TABLES = SHARED / "art", SHARED / "tables"


def _output(home: str, *arguments: object) -> bytes:
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.check_output(command, cwd=ROOT, env={**os.environ, "PIXIES_HOME": home, "PIXIES_DECK": ""})


def _evaluated(images: ImageSet) -> dict[str, list[int]]:
    """Each measure's count, and what it is out of."""
    found: dict[str, list[int]] = {}
    for folder, shown in zip_longest(images.folders, images.decks):
        with tempfile.TemporaryDirectory() as home:
            if images.scenes:
                _output(home, "training.generate", folder, *images.scenes.split(), "--art", _ART, "--tables", _TABLES)
            if shown:
                _output(home, "pixies", "deck", shown, "--json")
            report = json.loads(_output(home, "pixies", "eval", folder, "--taught", "--json"))
        for name, measure in report["measures"].items():
            count, out_of = found.get(name, (0, 0))
            found[name] = [count + measure["count"], out_of + measure["out_of"]]
    return found


def _together() -> dict[str, dict[str, list[int]]]:
    rounds = list(together.photographed_rounds(make_studio(_ART, _TABLES, for_training=False), 413, 100))
    ways = {"Each alone": together.outcomes(rounds, False), "Together": together.outcomes(rounds, True)}
    found, names = {way: measures(measured) for way, measured in ways.items()}, ("exact", "silently_wrong", "questions")
    return {
        way: {name: [measured[name].count, measured[name].out_of] for name in names} for way, measured in found.items()
    }


def _calibration() -> dict[str, Any]:
    found = stages.measure(sorted(IMAGE_SETS["Own scenes, mixed"].folders[0].glob("*.json")), load_networks(None))
    bands = {"stacks": stages.by_doubt(found.stacks), "contents": stages.by_doubt(found.contents)}
    return {"corners_mm": stages.millimetres(found.refined), **bands}


_PARTS: dict[str, Callable[[], Any]] = {name: partial(_evaluated, images) for name, images in IMAGE_SETS.items()} | {
    "together": _together,
    "calibration": _calibration,
    "unseen deck": lambda: deck.measure(decks=20, photos=15)[0],
    "teaching": teaching.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure recognition for the manual. It needs ../shared.")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS, metavar="PART", help="keep the others")
    args = parser.parse_args()
    results = recorded()
    for name in args.only:
        print(name, flush=True)
        results[name] = {"models": models_checksum(), "found": _PARTS[name]()}
        lines = (f"{json.dumps(part)}: {json.dumps(results[part])}" for part in _PARTS if part in results)
        RESULTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
