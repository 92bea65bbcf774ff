"""`pixies eval`."""

import json
from argparse import Namespace
from dataclasses import asdict
from typing import Any

from tqdm import tqdm

from pixies.commands.main import BOUNDS
from pixies.measuring.contact_sheet import ContactSheet
from pixies.measuring.evaluation import Measure
from pixies.measuring.verdict import TITLES, Verdict, evaluate, measures_of, rate_text
from pixies.storage.inputs import photos_in
from pixies.words.terminal import say, warn
from scoring.errors import PixiesError


def run(args: Namespace) -> int:
    photos, errors, verdicts, sheet = [], [], [], ContactSheet()
    for folder in args.folders:
        try:
            photos += photos_in(folder)
        except PixiesError as error:
            errors.append(f"{folder}: {error}")
    for photo in tqdm(photos, unit="photo", leave=False, disable=None):
        verdict, picture = evaluate(photo, args.models, args.taught, pictured=bool(args.sheet))
        verdicts.append(verdict)
        if picture is not None:
            sheet.add(picture, _failure_lines(verdict))
    found, failures = measures_of(verdicts), [verdict for verdict in verdicts if verdict.is_failure]
    errors += [verdict.error for verdict in verdicts if verdict.error] + _missed_bounds(found, args)
    if args.json:
        report = {name: {**asdict(measure), "rate": measure.rate} for name, measure in found.items()}
        say(json.dumps({"measures": report, "failures": [*map(_failure, failures)], "errors": errors}))
    else:
        for failure in failures:
            name, *details = _failure_lines(failure)
            say(name, *(f"  {line}" for line in details))
        for name, measure in found.items():
            if measure.out_of:
                say(f"{TITLES[name]:<38}{rate_text(name, measure):>7}  ({measure.count} of {measure.out_of})")
    for message in errors:
        warn(message)
    if args.sheet:
        sheet.save(args.sheet)
    return 1 if errors else 0


def _failure(verdict: Verdict) -> dict[str, Any]:
    return {
        "input": str(verdict.photo),
        "problem": verdict.problem,
        "wrong": [*map(asdict, verdict.wrong)],
        "right_in_the_end": verdict.right_in_the_end,
    }


def _failure_lines(verdict: Verdict) -> list[str]:
    spaces = [
        f"{w.space}: is {w.expected}, read {w.read}, {'asked' if w.asked else 'NOT asked'}" for w in verdict.wrong
    ]
    return [line for line in (str(verdict.photo), verdict.headline, *spaces) if line]


def _missed_bounds(found: dict[str, Measure], args: Namespace) -> list[str]:
    missed = []
    for name, side in BOUNDS.items():
        bound, rate = getattr(args, name), found[name].rate
        if bound is None:
            continue
        if rate is None:
            missed.append(f"{TITLES[name]}: these folders hold nothing to measure it on.")
        elif rate < bound if side == "min" else rate > bound:
            missed.append(f"{TITLES[name]}: {rate:.4g} is {'below' if side == 'min' else 'above'} {bound:g}.")
    return missed
