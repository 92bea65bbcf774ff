"""Prints a QR code that scans on any terminal."""

import os
import sys
from itertools import groupby

import segno

from pixies.words.terminal import say

#: These are black and white of the 256-colour palette, which themes leave alone.
_PAINT = {True: "\x1b[48;5;16m", False: "\x1b[48;5;231m"}
_PLAIN = "\x1b[0m"
_QUIET_ZONE = 2


def print_qr_code(link: str) -> None:
    """Spaces on coloured ground need no glyph that an encoding may lack, and do not depend on the background."""
    if not sys.stdout.isatty():
        say("Open the page on this computer and choose Invite for a QR code.")
        return
    if sys.platform == "win32":
        os.system("")  # makes the older console understand colours
    for row in segno.make(link, error="l").matrix_iter(border=_QUIET_ZONE):
        squares = "".join(_PAINT[bool(dark)] + "  " * len(list(run)) for dark, run in groupby(row))
        sys.stdout.write(f"{squares}{_PLAIN}\n")
