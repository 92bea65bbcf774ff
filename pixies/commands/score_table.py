"""Scores inputs as one round: those of `pixies score --table`, or one that may show several players."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict, replace

from pixies.commands.score_inputs import Given, read_input
from pixies.commands.score_questions import asked_in_the_terminal
from pixies.commands.score_report import AnnotatedPhotos, ScoredInput, ScoredRound, complain
from pixies.whole_table.round import Round
from pixies.words.terminal import say, warn
from scoring.board_file import ScoredAs
from scoring.checks import Notice, check_expansions
from scoring.errors import PixiesError
from scoring.game import MAX_PLAYERS
from scoring.round_score import shows_flower_power
from vision.decode.notices import photo_notice
from vision.pipeline import Shot


def run(jobs: Sequence[tuple[str, PixiesError | None]], args: Namespace) -> int:
    inputs, errors = list[Given](), list[tuple[str, PixiesError]]()
    for name, failure in jobs:
        try:
            if failure:
                raise failure
            inputs += read_input(name, args.models)
        except PixiesError as error:
            errors.append((name, error))
    table = Round.of([given.seen for given in inputs], [*dict.fromkeys(p for given in inputs for p in given.problems)])
    if (count := len(table.views)) > MAX_PLAYERS:
        cause = f"These inputs show {count} tableaux, and a table has at most {MAX_PLAYERS}."
        errors.append(("--table", PixiesError(f"{cause} For photos of several rounds, leave --table out.")))
        table = Round.of([])
    scored = _scored(table, inputs, args)
    if args.json:
        round_number, flower_power, _ = _rules(args, [given.asked for given in inputs])
        report = {
            "inputs": [name for name, _ in jobs],
            "round": round_number,
            "flower_power": bool(scored.tableaux[0].flower_power if scored.tableaux else flower_power),
            "tableaux": scored.tableaux_as_dicts(),
            "warnings": [asdict(warning) for warning in scored.warnings],
            "errors": [{"input": name, "error": str(error)} for name, error in errors],
        }
        say(json.dumps(report))
    else:
        say(*scored.lines()) if scored.tableaux else warn("No tableau was scored.")
        for name, problem in errors:
            complain(name, problem)
    annotated = AnnotatedPhotos(args.annotate)
    written = [annotated.write(name, scored) for name in dict.fromkeys(given.name for given in inputs)]
    return 1 if errors or not all(written) else 0


def of_one_input(inputs: Sequence[Given], args: Namespace) -> ScoredRound:
    """Scores a photo as a table only if it shows several whole tableaux, and not just a neighbour's edge."""
    shot, problems = inputs[0].seen, inputs[0].problems
    table = Round.of([given.seen for given in inputs], problems)
    if not isinstance(shot, Shot):
        return _scored(replace(table, is_a_table=bool(inputs[1:])), inputs, args)
    if not table.is_whole:
        return _scored(Round.of_the_central(shot, problems), inputs, args)
    central = [view.sighting for view in table.views].index(shot.sightings[0])
    scored = _scored(table, inputs, args)
    return replace(scored, central=central, of_the_central=[photo_notice("several_tableaux")])


def _scored(table: Round, inputs: Sequence[Given], args: Namespace) -> ScoredRound:
    round_number, flower_power, warnings = _rules(args, [given.asked for given in inputs])
    little_giants = args.little_giants and (table.is_a_table or inputs[0].asked.little_giants)
    table = asked_in_the_terminal(table, [given.name for given in inputs], little_giants) if args.ask else table
    boards, tableaux = [result.board for result, _ in table.derived], []
    if table.is_a_table and flower_power is None:
        flower_power = any(map(shows_flower_power, boards))
        guessed = [notice for board in boards for notice in check_expansions(board, None, True)]
        warnings += [Notice(notice.code, notice.message) for notice in guessed[:1] if not flower_power]
    for seat, (view, (result, _)) in enumerate(zip(table.views, table.derived, strict=True)):
        rules = round_number, flower_power, little_giants
        tableaux.append(
            ScoredInput(inputs[view.source].name, table.reading_at(seat) or result, *rules, table.center_of(seat))
        )
    if not table.is_a_table:
        return ScoredRound(tableaux)
    return ScoredRound(tableaux, [*table.problems, *warnings, *table.warnings(round_number, flower_power)], True)


def _rules(args: Namespace, asked: list[ScoredAs]) -> tuple[int, bool | None, list[Notice]]:
    """Gives the round and Flower Power: from the flags, or else from the first board file that names them."""
    rounds = [args.round] if args.round else [said.round_number for said in asked if said.round_number]
    flowers = [said.flower_power for said in asked if said.flower_power is not None]
    flowers = flowers if args.flower_power is None else [args.flower_power]
    message = 'The board files differ in "scored_as", and the first was followed; pass --round and --flower-power.'
    notices = [Notice("scored_as_differs", message)] * (len(set(rounds)) > 1 or len(set(flowers)) > 1)
    return next(iter(rounds), 1), next(iter(flowers), None), notices
