"""`pixies eval`."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from pixies.commands.main import BOUNDS
from pixies.measuring.contact_sheet import ContactSheet
from pixies.measuring.evaluation import Measure, Outcome, judge, measures, tableaux_of
from pixies.recognition import recognize, recognize_table
from pixies.storage.inputs import photos_in
from scoring.board import Board
from scoring.board_file import FORMAT, ScoredAs, board_from_dict, load_json, scored_as_from_dict
from scoring.errors import BoardError, PixiesError
from vision.annotate import annotate
from vision.errors import NoTableauError, PhotoError
from vision.load import load_photo
from vision.reading import Reading, TableReading

_TITLES = {
    "right_in_the_end": "Total right in the end",
    "answers": "Answers a board",
    "twin_answers": "Of those, between twins",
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
                rate = format(measure.rate, ".2f" if name.endswith(("questions", "answers")) else ".1%")
                print(f"{_TITLES[name]:<38}{rate:>7}  ({measure.count} of {measure.out_of})")
    for message in tally.errors:
        print(message, file=sys.stderr)
    if args.sheet:
        tally.sheet.save(args.sheet)
    return 1 if tally.errors else 0


@dataclass(frozen=True)
class _Label:
    """That of cards laid out side by side has no boards."""

    boards: list[Board]
    is_table: bool = False
    scored_as: ScoredAs = field(default_factory=ScoredAs)


def _label_in(value: Any) -> _Label:
    keys = value.keys() if isinstance(value, dict) else ()
    if "rows" in keys and "grid" not in keys and "tableaux" not in keys:
        return _Label([])
    if "tableaux" not in keys:
        return _Label([board_from_dict(value)], False, scored_as_from_dict(value))
    if value.get("format", FORMAT) != FORMAT or not isinstance(value["tableaux"], list) or not value["tableaux"]:
        raise BoardError(f'A table\'s label must have "format" {FORMAT}, and a list of boards in "tableaux".')
    return _Label([board_from_dict(board) for board in value["tableaux"]], True, scored_as_from_dict(value))


def _evaluate(photo: Path, args: Namespace, tally: _Tally) -> None:
    label_path = photo.with_suffix(".json")
    label = load_json(label_path, _label_in) if label_path.exists() else None
    if label and not label.boards:
        return
    reading: Reading | TableReading | None = None
    problem = None
    try:
        reading = (recognize_table if label and label.is_table else recognize)(
            photo, models=args.models, taught=args.taught
        )
    except PhotoError as error:
        problem = str(error)
        if not isinstance(error, NoTableauError):
            tally.errors.append(f"{photo}: {error}")
    readings, judged = tableaux_of(reading), judge(label.boards, reading, label.scored_as) if label else []
    outcomes = dict(judged)
    wrong = [outcomes[index].wrong if label else () for index in range(len(readings))]
    tally.outcomes += [outcome for _, outcome in judged]
    if label is None:
        tally.unlabelled_refused.append(not readings)
        problem = "It has no label, and was not refused." if readings else None
    else:
        tally.players_right += [len(readings) == len(label.boards)] * label.is_table
        if readings and len(readings) != len(label.boards):
            problem = f"Tableaux labelled: {len(label.boards)}, read: {len(readings)}."
    still_wrong = sum(not outcome.right_in_the_end for outcome in outcomes.values())
    if problem or any(wrong) or still_wrong:
        failure: dict[str, Any] = {
            "input": str(photo),
            "problem": problem,
            "wrong": [asdict(w) for own in wrong for w in own],
        }
        failure["right_in_the_end"] = bool(label) and not still_wrong
        tally.failures.append(failure)
        if args.sheet:
            with suppress(PhotoError):  # an unreadable file has no picture to show
                spaces = [[w.space for w in own] for own in wrong]
                picture = np.asarray(annotate(readings, spaces)) if readings else load_photo(photo)
                tally.sheet.add(picture, _failure_lines(failure))


def _failure_lines(failure: dict[str, Any]) -> list[str]:
    spaces = [
        f"{w['space']}: is {w['expected']}, read {w['read']}, {'asked' if w['asked'] else 'NOT asked'}"
        for w in failure["wrong"]
    ]
    ending = None if failure["right_in_the_end"] else "The total is still wrong after the answers."
    return [line for line in (failure["input"], failure["problem"] or ending, *spaces) if line]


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
