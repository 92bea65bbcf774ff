"""Prints above any progress bar. A file's name may hold escape codes, which a terminal would obey."""

import re
import sys
from typing import TextIO

from tqdm import tqdm

#: Control characters but the line feed, those that turn the direction of writing, and bytes that are no text.
_OBEYED = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def as_text(words: object) -> str:
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], str(words))


def say(words: object, end: str = "\n", file: TextIO | None = None) -> None:
    """A result, on standard output."""
    tqdm.write(as_text(words), file := file or sys.stdout, end)
    file.flush()


def warn(words: object, end: str = "\n") -> None:
    """A message, on standard error."""
    say(words, end, sys.stderr)
