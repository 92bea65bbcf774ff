"""Prints above any progress bar, and asks. A file's name may hold escape codes, which a terminal would obey."""

import re
import sys
from collections.abc import Mapping
from typing import TextIO

from tqdm import tqdm

#: Control characters, those that turn the direction of writing, and bytes that are no text.
_OBEYED = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_ALL = "a"


def as_text(words: object) -> str:
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], str(words))


def say(*lines: object, end: str = "\n", file: TextIO | None = None) -> None:
    """Prints a result on standard output. Each argument stays one line, so that a file's name cannot forge another."""
    tqdm.write("\n".join(map(as_text, lines)), file := file or sys.stdout, end)
    file.flush()


def warn(*lines: object, end: str = "\n") -> None:
    """Prints a message on standard error."""
    say(*lines, end=end, file=sys.stderr)


def typed_line(prompt: str) -> str:
    """Gives the typed line in lower case. Raises `EOFError` at the end of the input."""
    warn(prompt, end="")
    if not (line := sys.stdin.readline() if sys.stdin else ""):
        raise EOFError
    return line.strip().lower().removesuffix(".")


def choice(offered: Mapping[str, str], possible: Mapping[str, str]) -> str:
    """Asks for one of the `offered` keys, each shown by its words. Any `possible` key may be typed too."""
    while True:
        for number, words in enumerate(offered.values(), 1):
            warn(f"  {number}. {words}")
        typed = typed_line("Type its number" + f", or {_ALL} for all choices" * (offered != possible) + ": ")
        if (chosen := {str(number): key for number, key in enumerate(offered, 1)}.get(typed, typed)) in possible:
            return chosen
        offered = possible if typed == _ALL else offered
