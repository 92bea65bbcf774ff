"""`pixies eval`."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pixies.annotate import annotate
from pixies.commands.main import BOUNDS
from pixies.contact_sheet import ContactSheet
from pixies.evaluation import Measure, Outcome, compare, measures
from pixies.inputs import photos_in
from pixies.recognition import recognize
from scoring.board_file import load_board
from scoring.errors import BoardError, PixiesError
from vision.errors import NoTableauError, PhotoError
from vision.load import load_photo

_TITLES = {
    "exact": "Exact boards",
    "silently_wrong": "Silently wrong boards",
    "questions": "Questions a board",
    "total_right": "First total right",
    "all_questions": "Questions a board, twins included",
    "cards": "Numbered cards identified",
    "giants": "Giants' place and colour right",
    "giants_by_question": "Giants right only by a twin question",
    "refused": "Unlabelled photos refused",
}


@dataclass
class _Tally:
    outcomes: list[Outcome] = field(default_factory=list)
    unlabelled_refused: list[bool] = field(default_factory=list)
    failures: list[dict[str, Any]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    sheet: ContactSheet = field(default_factory=ContactSheet)


def run(args: Namespace) -> int:
    tally, photos = _Tally(), []
    for folder in args.folders:
        try:
            photos += photos_in(folder)
        except PixiesError as error:
            tally.errors.append(f"{folder}: {error}")
    for photo in tqdm(photos, unit="photo", leave=False, disable=None):
        try:
            _evaluate(photo, args, tally)
        except BoardError as error:
            tally.errors.append(str(error))
    found = measures(tally.outcomes, tally.unlabelled_refused)
    tally.errors += _missed_bounds(found, args)
    if args.json:
        report = {name: {**asdict(measure), "rate": measure.rate} for name, measure in found.items()}
        print(json.dumps({"measures": report, "failures": tally.failures, "errors": tally.errors}))
    else:
        for failure in tally.failures:
            print("\n  ".join(_failure_lines(failure)))
        for name, measure in found.items():
            if measure.out_of:
                rate = format(measure.rate, ".2f" if name.endswith("questions") else ".1%")
                print(f"{_TITLES[name]:<38}{rate:>7}  ({measure.count} of {measure.out_of})")
    for message in tally.errors:
        print(message, file=sys.stderr)
    if args.sheet:
        tally.sheet.save(args.sheet)
    return 1 if tally.errors else 0


def _evaluate(photo: Path, args: Namespace, tally: _Tally) -> None:
    label_path = photo.with_suffix(".json")
    label = load_board(label_path) if label_path.exists() else None
    reading, problem = None, None
    try:
        reading = recognize(photo, models=args.models, taught=args.taught)
    except PhotoError as error:
        problem = str(error)
        if not isinstance(error, NoTableauError):
            tally.errors.append(f"{photo}: {error}")
    if label is None:
        tally.unlabelled_refused.append(reading is None)
        if reading is None:
            return
        failure: dict[str, Any] = {"input": str(photo), "problem": "It has no label, and was not refused.", "wrong": []}
    else:
        outcome = compare(label, reading.board, reading.questions) if reading else compare(label, None)
        tally.outcomes.append(outcome)
        if outcome.exact:
            return
        failure = {"input": str(photo), "problem": problem, "wrong": [asdict(w) for w in outcome.wrong if reading]}
    tally.failures.append(failure)
    if args.sheet:
        with suppress(PhotoError):  # an unreadable file has no picture to show
            pixels = annotate(reading, [w["space"] for w in failure["wrong"]]) if reading else load_photo(photo)
            tally.sheet.add(pixels, _failure_lines(failure))


def _failure_lines(failure: dict[str, Any]) -> list[str]:
    spaces = [
        f"{w['space']}: is {w['expected']}, read {w['read']}, {'asked' if w['asked'] else 'NOT asked'}"
        for w in failure["wrong"]
    ]
    return [line for line in (failure["input"], failure["problem"], *spaces) if line]


def _missed_bounds(found: dict[str, Measure], args: Namespace) -> list[str]:
    missed = []
    for name, side in BOUNDS.items():
        bound, rate = getattr(args, name), found[name].rate
        if bound is None:
            continue
        if rate is None:
            missed.append(f"{_TITLES[name]}: these folders hold nothing to measure it on.")
        elif rate < bound if side == "min" else rate > bound:
            missed.append(f"{_TITLES[name]}: {rate:.4g} is {'below' if side == 'min' else 'above'} {bound:g}.")
    return missed
