"""`pixies score`."""

import json
import os
import sys
from argparse import Namespace
from itertools import count
from pathlib import Path

from tqdm import tqdm

from pixies.commands.score_report import ScoredInput
from pixies.inputs import head_of, is_board_file, photos_in
from pixies.recognition import recognize
from pixies.storage.files import write_safely
from scoring.board_file import load_board
from scoring.checks import check_expansions, check_tableau
from scoring.errors import PixiesError
from scoring.round_score import score
from vision.reading import Reading


def run(args: Namespace) -> int:
    jobs = [job for name in args.inputs for job in _expand(name)]
    annotated: set[Path] = set()
    status = 0
    for name, failure in tqdm(jobs, unit="photo", leave=False, disable=None if len(jobs) > 1 else True):
        reading = None
        try:
            if failure:
                raise failure
            result, reading = _score(name, args)
            tqdm.write(json.dumps(result.to_dict()) if args.json else result.to_text())
        except PixiesError as error:
            status = 1
            if args.json:
                tqdm.write(json.dumps({"input": name, "error": str(error)}))
            else:
                _complain(name, error)
        if reading and args.annotate:
            try:
                _write_annotated(reading, args.annotate / Path(name).stem, annotated)
            except PixiesError as error:
                status = 1
                _complain(name, error)
        sys.stdout.flush()
    return status


def _complain(name: str, error: PixiesError) -> None:
    named = str(error).startswith(f"{name}: ")
    tqdm.write(str(error) if named else f"{name}: {error}", file=sys.stderr)


def _expand(name: str) -> list[tuple[str, PixiesError | None]]:
    try:
        return [(str(path), None) for path in photos_in(Path(name))] if os.path.isdir(name) else [(name, None)]  # noqa: PTH112 (never raises)
    except PixiesError as error:
        return [(name, error)]


def _score(name: str, args: Namespace) -> tuple[ScoredInput, Reading | None]:
    reading = None if is_board_file(name, head_of(Path(name))) else recognize(name, models=args.models)
    board = reading.board if reading else load_board(name)
    warnings = [
        *(reading.warnings if reading else ()),
        *check_tableau(board),
        *check_expansions(board, args.flower_power, args.little_giants),
    ]
    questions = reading.questions if reading else ()
    return ScoredInput(name, board, score(board, args.round, args.flower_power), questions, warnings), reading


def _write_annotated(reading: Reading, stem: Path, written: set[Path]) -> None:
    from pixies.annotate import annotate  # not at the top: a board file needs no OpenCV
    from vision.load import encode_jpeg

    names = (stem.with_name(f"{stem.name}{f'-{n}' * (n > 1)}.annotated.jpg") for n in count(1))
    path = next(name for name in names if name not in written)
    written.add(path)
    write_safely(path, encode_jpeg(annotate(reading)))
