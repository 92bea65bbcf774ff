"""`pixies score`."""

import json
from argparse import Namespace

from tqdm import tqdm

from pixies.commands.score_inputs import Given, read_input
from pixies.commands.score_report import AnnotatedPhotos, ScoredInput, ScoredRound, complain
from pixies.play.derive import derive_written
from pixies.play.facts import Written
from pixies.storage.inputs import expanded
from pixies.words.terminal import say
from scoring.errors import PixiesError


def run(args: Namespace) -> int:
    jobs = expanded(args.inputs, board_files_too=True)
    if args.table:
        from pixies.commands import score_table  # not at the top: a board file needs no OpenCV

        return score_table.run(jobs, args)
    annotated, status = AnnotatedPhotos(args.annotate), 0
    for name, failure in tqdm(jobs, unit="photo", leave=False, disable=None if jobs[1:] and not args.ask else True):
        try:
            if failure:
                raise failure
            scored = _score(read_input(name, args.models), args)
        except PixiesError as error:
            status = 1
            if args.json:
                say(json.dumps({"input": name, "error": str(error)}))
            else:
                complain(name, error)
        else:
            say(json.dumps(scored.as_one_input())) if args.json else say(*scored.lines())
            status = status if annotated.write(name, scored) else 1
    return status


def _score(given: list[Given], args: Namespace) -> ScoredRound:
    (name, first, asked, _), *others = given
    if isinstance(first, Written) and not (others or args.ask):
        flower_power = asked.flower_power if args.flower_power is None else args.flower_power
        rules = args.round or asked.round_number or 1, flower_power, args.little_giants and asked.little_giants
        return ScoredRound([ScoredInput(name, derive_written(name, [first]).without_the_moot(), *rules)])
    from pixies.commands import score_table

    return score_table.of_one_input(given, args)
