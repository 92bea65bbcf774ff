"""Makes the models and the weights of decoding: `python -m training.train --help`. Run it again to resume."""

import argparse
import os
from pathlib import Path

from training.command import faults_explained
from training.generate import add_source_options
from training.recipe import PARTS


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Train one network after another, export them, and fit decoding.")
    add_source_options(parser)
    parser.add_argument("--run", type=Path, default=Path("runs/full"), help="folder for checkpoints and results")
    parser.add_argument("--start", type=Path, metavar="DIR", help="models to go on from (default: start afresh)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the others are kept from --start")
    parser.add_argument("--crops", type=Path, metavar="DIR", help="from training.crops (default: new ones, in --run)")
    parser.add_argument("--scale", type=float, default=1, help="share of the usual steps and scenes")
    parser.add_argument("--minutes", type=float, help="train for so long in all, however many steps that is")
    parser.add_argument("--rate", type=float, help="of learning, at its height")
    parser.add_argument("--seed", type=int, default=0, help="another one gives scenes that --start has not seen")
    parser.add_argument("--threads", type=int, default=os.cpu_count() or 1, help="for training")
    parser.add_argument("--bfloat16", action="store_true", help="faster on a processor that has it, else far slower")
    parser.add_argument("--no-export", dest="export", action="store_false", help="leave that to a later run")
    return parser


def main() -> None:
    args = _parser().parse_args()
    with faults_explained():
        from training.run import run

        run(args)


if __name__ == "__main__":
    main()
