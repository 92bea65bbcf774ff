"""Parses the command line."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from pixies import __version__
from pixies.hosting.public_url import origin_of
from pixies.words.terminal import as_text, warn
from scoring.errors import PixiesError
from scoring.round_score import ROUNDS

#: The measures that `eval` can hold to a bound, and which way.
BOUNDS = {
    "exact": "min",
    "silently_wrong": "max",
    "questions": "max",
    "cards": "min",
    "giants": "min",
    "refused": "min",
}
_OUTPUT_FAULTS = (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def port(text: str) -> int:
    if not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("must be from 1 to 65535")
    return int(text)


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError("must be a share from 0 to 1, such as 0.9")
    return float(text)


def public_url(text: str) -> str:
    try:
        return origin_of(text)
    except PixiesError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(as_text(message))


def parser() -> argparse.ArgumentParser:
    whole = _Parser(prog="pixies", description="Score a tableau of Pixies from a photo.")
    whole.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = whole.add_subparsers(dest="command", required=True)

    def add(name: str, does: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=does, description=does)

    serve = add("serve", "start the phone page and the workbench")
    serve.add_argument("--port", type=port, default=8501, metavar="N", help="where to listen (default: 8501)")
    reach = serve.add_mutually_exclusive_group()
    reach.add_argument("--lan", action="store_true", help="let phones on the home network in, by a secret link")
    reach.add_argument("--public", type=public_url, metavar="URL", help="serve any number of groups at this address")
    serve.add_argument("--host", metavar="ADDRESS", help="with --public, where to listen (default: 127.0.0.1)")

    site = add("site", "write the phone page as static files, which score on a phone alone")
    site.add_argument("folder", type=Path, metavar="FOLDER", help="where to write; an earlier site there is replaced")

    score = add("score", "score photos and board files")
    score.add_argument(
        "inputs", nargs="+", metavar="INPUT", help="a photo, a board file, a table's label, or a folder of them"
    )
    score.add_argument("--table", action="store_true", help="all the inputs are one round; read every tableau")
    score.add_argument("--round", type=int, choices=ROUNDS, help="the round to score (default: the board file's, or 1)")
    score.add_argument(
        "--flower-power",
        action=argparse.BooleanOptionalAction,
        help="default: the board file's, or on if one of its cards shows",
    )
    score.add_argument("--no-little-giants", dest="little_giants", action="store_false", help="warn if a Giant shows")
    score.add_argument("--ask", action="store_true", help="put the questions in the terminal, and give the final total")
    score.add_argument("--json", action="store_true", help="print one JSON line for each file")
    score.add_argument("--annotate", type=Path, metavar="DIR", help="write each photo with outlines and readings")

    evaluate = add("eval", "measure recognition on labelled photos")
    evaluate.add_argument(
        "folders", nargs="+", type=Path, metavar="FOLDER", help="a folder of photos, each with its board file"
    )
    evaluate.add_argument("--json", action="store_true", help="print the report as JSON")
    evaluate.add_argument("--taught", action="store_true", help="use the cards of My deck")
    evaluate.add_argument("--sheet", type=Path, metavar="FILE", help="write a contact sheet of the failures")
    for name, side in BOUNDS.items():
        evaluate.add_argument(
            f"--{side}-{name.replace('_', '-')}",
            dest=name,
            type=float if name == "questions" else share,
            metavar="N" if name == "questions" else "SHARE",
            help=f"exit with 1 if the measure {name} is {'below' if side == 'min' else 'above'} this",
        )

    deck = add("deck", "learn your own cards, and say which are known")
    deck.add_argument(
        "inputs", nargs="*", metavar="INPUT", help="a photo of cards side by side, a folder, or a deck file"
    )
    deck.add_argument("--export", type=Path, metavar="FILE", help="write the deck as one file, to pass on")
    deck.add_argument("--json", action="store_true", help="print the report as JSON")
    back = deck.add_mutually_exclusive_group()
    back.add_argument("--undo", action="store_true", help="first take back the last input or answer")
    back.add_argument("--forget", action="store_true", help="first delete all that was learnt")

    backup = add("backup", "write the data folder as one archive, also while a server runs")
    backup.add_argument("file", metavar="FILE", help="the ZIP to write, or - for standard output")

    restore = add("restore", "load a backup, or what Download everything gave")
    restore.add_argument("file", metavar="FILE", help="the ZIP to read, or - for standard input")
    restore.add_argument("--replace", action="store_true", help="also over stored games, which are backed up first")
    restore.add_argument("--group", metavar="ID", help="only this group of a server's backup")

    for command in (serve, site, score, evaluate):
        command.add_argument("--models", type=Path, metavar="DIR", help="a folder of fine-tuned weights")
    return whole


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # file names need not fit the terminal's encoding
    try:
        try:
            args = parser().parse_args(argv)
            return int(import_module(f"pixies.commands.{args.command}").run(args))
        finally:
            sys.stdout.flush()
    except PixiesError as error:
        warn(error)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.errno not in _OUTPUT_FAULTS:
            raise
        if not isinstance(error, BrokenPipeError):  # as under `| head`
            warn(f"The output could not be written ({error.strerror}).")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
