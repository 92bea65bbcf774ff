"""`pixies eval`."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pixies.commands.main import BOUNDS
from pixies.measuring.contact_sheet import ContactSheet
from pixies.measuring.evaluation import Measure, Outcome, WrongSpace, compare, measures, pair_up
from pixies.pictures.annotate import annotate_all
from pixies.recognition import recognize, recognize_table
from pixies.storage.inputs import photos_in
from scoring.board import Board
from scoring.board_file import FORMAT, board_from_dict, load_json
from scoring.errors import BoardError, PixiesError
from vision.errors import NoTableauError, PhotoError
from vision.load import load_photo
from vision.reading import Reading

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
    "players": "Tables with every player found",
}


@dataclass
class _Tally:
    outcomes: list[Outcome] = field(default_factory=list)
    unlabelled_refused: list[bool] = field(default_factory=list)
    players_right: list[bool] = field(default_factory=list)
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
    found = measures(tally.outcomes, tally.unlabelled_refused, tally.players_right)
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


def _labels_in(value: Any) -> Board | list[Board]:
    if not (isinstance(value, dict) and "tableaux" in value):
        return board_from_dict(value)
    if value.get("format", FORMAT) != FORMAT or not isinstance(value["tableaux"], list) or not value["tableaux"]:
        raise BoardError(f'A table\'s label must have "format" {FORMAT}, and a list of boards in "tableaux".')
    return [board_from_dict(board) for board in value["tableaux"]]


def _evaluate(photo: Path, args: Namespace, tally: _Tally) -> None:
    label_path = photo.with_suffix(".json")
    label = load_json(label_path, _labels_in) if label_path.exists() else None
    readings: Sequence[Reading] = ()
    problem = None
    try:
        if isinstance(label, list):
            readings = recognize_table(photo, models=args.models, taught=args.taught).tableaux
        else:
            readings = [recognize(photo, models=args.models, taught=args.taught)]
    except PhotoError as error:
        problem = str(error)
        if not isinstance(error, NoTableauError):
            tally.errors.append(f"{photo}: {error}")
    wrong: list[tuple[WrongSpace, ...]] = [()] * len(readings)
    if label is None:
        tally.unlabelled_refused.append(not readings)
        problem = "It has no label, and was not refused." if readings else None
    else:
        labels = label if isinstance(label, list) else [label]
        for own, found in pair_up(labels, [reading.board for reading in readings]):
            truth = Board() if own is None else labels[own]
            if found is None:
                tally.outcomes.append(compare(truth, None))
            else:
                outcome = compare(truth, readings[found].board, readings[found].questions)
                tally.outcomes.append(replace(outcome, refused=True, total_right=False) if own is None else outcome)
                wrong[found] = outcome.wrong
        if isinstance(label, list):
            tally.players_right.append(len(readings) == len(labels))
        if readings and len(readings) != len(labels):
            problem = f"Tableaux labelled: {len(labels)}, read: {len(readings)}."
    if problem or any(wrong):
        failure = {"input": str(photo), "problem": problem, "wrong": [asdict(w) for own in wrong for w in own]}
        tally.failures.append(failure)
        if args.sheet:
            with suppress(PhotoError):  # an unreadable file has no picture to show
                spaces = [[w.space for w in own] for own in wrong]
                tally.sheet.add(
                    annotate_all(readings, spaces) if readings else load_photo(photo), _failure_lines(failure)
                )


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
