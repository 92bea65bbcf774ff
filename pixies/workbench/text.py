"""Words and pictures for Streamlit's widgets, nearly all of which take Markdown."""

import base64
import re
import string

from scoring.board import Board
from scoring.cards import GIANTS
from scoring.names import card_traits, short_effect

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
#: Streamlit finds emoji, icons, links and arrows in text even when it is escaped, but not across a zero-width space.
_FOUND_ANYWAY = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)


def readable(value: object) -> str:
    """A file's name may hold bytes that are no text, and those cannot be sent to a browser."""
    return " ".join(str(value).encode(errors="replace").decode().splitlines())


def plain(value: object) -> str:
    """Gives Markdown that shows as just this text."""
    return _PUNCTUATION.sub(r"\\\g<0>", _FOUND_ANYWAY.sub("\N{ZERO WIDTH SPACE}", readable(value).strip()))


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]


def short_name(content: str) -> str:
    """A Giant's place already says whether it counts a row or a column."""
    name, *traits = card_traits(content)
    return capitalized(", ".join([name, *([short_effect(GIANTS[content])] if content in GIANTS else traits)]))


def space_state(board: Board, space: str) -> str:
    return short_name(board[space]) + " (validated)" * (space in board.validated)


def inline(jpeg: bytes) -> str:
    """It goes down its tab's own websocket. Streamlit would give a file an address that any invited phone can open."""
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
