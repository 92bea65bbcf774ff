"""`pixies score --table`."""

import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from pixies.commands.score_report import AnnotatedPhotos, ScoredInput, complain
from pixies.play.facts import Written
from pixies.recognition import known_cards, look_at
from pixies.storage.files import home
from pixies.storage.inputs import expanded, head_of, is_board_file, load_scored_board
from pixies.whole_table import Round
from pixies.words.terminal import say
from scoring.board_file import ScoredAs
from scoring.checks import Notice, check_expansions
from scoring.errors import PixiesError
from scoring.round_score import shows_flower_power
from vision.pipeline import Shot

_OF_THE_TABLE = ("round", "flower_power")


def run(args: Namespace) -> int:
    jobs, (matcher, warnings) = expanded(args.inputs), known_cards(home())
    inputs: list[tuple[str, Shot | Written, ScoredAs]] = []
    errors: list[tuple[str, PixiesError]] = []
    for name, failure in jobs:
        try:
            if failure:
                raise failure
            if is_board_file(name, head_of(Path(name))):
                inputs.append((name, *load_scored_board(name)))
            else:
                inputs.append((name, look_at(name, args.models, matcher), ScoredAs()))
        except PixiesError as error:
            errors.append((name, error))
    round_number, flower_power, disagreements = _rules(args, [asked for *_, asked in inputs])
    table = Round.of([seen for _, seen, _ in inputs])
    boards, results = [result.board for result, _ in table.derived], []
    if flower_power is None:
        flower_power = any(map(shows_flower_power, boards))
        guessed = [notice for board in boards for notice in check_expansions(board, None, True)]
        warnings += [Notice(notice.code, notice.message) for notice in guessed[:1] if not flower_power]
    warnings += disagreements + table.warnings(round_number, flower_power)
    for seat, (view, (derived, _)) in enumerate(zip(table.views, table.derived, strict=True)):
        read = table.reading_at(seat) or replace(cast(Written, view.seen), unseen=derived.not_seen)
        results.append(ScoredInput(inputs[view.source][0], read, round_number, flower_power, args.little_giants))
    if args.json:
        report = {
            "inputs": [name for name, _ in jobs],
            "round": round_number,
            "flower_power": flower_power,
            "tableaux": [{k: v for k, v in result.to_dict().items() if k not in _OF_THE_TABLE} for result in results],
            "warnings": [asdict(warning) for warning in warnings],
            "errors": [{"input": name, "error": str(error)} for name, error in errors],
        }
        say(json.dumps(report))
    else:
        for number, result in enumerate(results, 1):
            say(f"Tableau {number}, in {result.to_text()}")
        for warning in warnings:
            say(f"Warning: {warning.message}")
        for name, problem in errors:
            complain(name, problem)
    annotated, written = AnnotatedPhotos(args.annotate), []
    for source, (name, *_) in enumerate(inputs):
        if readings := [
            r.reading for r, view in zip(results, table.views, strict=True) if view.source == source and r.reading
        ]:
            written.append(annotated.write(name, readings, round_number, flower_power))
    return 1 if errors or not all(written) else 0


def _rules(args: Namespace, asked: list[ScoredAs]) -> tuple[int, bool | None, list[Notice]]:
    """The flags come first, and then the first board file that says."""
    rounds = [args.round] if args.round else [said.round_number for said in asked if said.round_number]
    flowers = [said.flower_power for said in asked if said.flower_power is not None]
    flowers = flowers if args.flower_power is None else [args.flower_power]
    message = 'The board files differ in "scored_as", and the first was followed; pass --round and --flower-power.'
    notices = [Notice("scored_as_differs", message)] * (len(set(rounds)) > 1 or len(set(flowers)) > 1)
    return next(iter(rounds), 1), next(iter(flowers), None), notices
