"""`pixies score`."""

import json
from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from pixies.commands.score_report import AnnotatedPhotos, ScoredInput, complain
from pixies.recognition import recognize
from pixies.storage.inputs import expanded, head_of, is_board_file, load_scored_board
from pixies.words.terminal import say
from scoring.board_file import ScoredAs
from scoring.errors import PixiesError


def run(args: Namespace) -> int:
    if args.table:
        from pixies.commands import score_table  # not at the top: a board file needs no OpenCV

        return score_table.run(args)
    jobs, annotated, status = expanded(args.inputs), AnnotatedPhotos(args.annotate), 0
    for name, failure in tqdm(jobs, unit="photo", leave=False, disable=None if len(jobs) > 1 else True):
        try:
            if failure:
                raise failure
            result = _score(name, args)
        except PixiesError as error:
            status = 1
            if args.json:
                say(json.dumps({"input": name, "error": str(error)}))
            else:
                complain(name, error)
        else:
            say(json.dumps(result.to_dict()) if args.json else result.to_text())
            if result.reading and not annotated.write(name, [result.reading], result.round_number, result.flower_power):
                status = 1
    return status


def _score(name: str, args: Namespace) -> ScoredInput:
    is_written = is_board_file(name, head_of(Path(name)))
    source, asked = load_scored_board(name) if is_written else (recognize(name, models=args.models), ScoredAs())
    flower_power = asked.flower_power if args.flower_power is None else args.flower_power
    little_giants = args.little_giants and asked.little_giants
    return ScoredInput(name, source, args.round or asked.round_number or 1, flower_power, little_giants)
