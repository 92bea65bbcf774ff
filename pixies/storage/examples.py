"""Labelled examples: a board's picture and the board as corrected, as `pixies eval` and fine-tuning read them."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from scoring.board import Board
from scoring.board_file import board_with_undecided

FOLDER = "examples"


def label_for(board: Board, corners: Mapping[str, Any], undecided: Sequence[str] = ()) -> bytes:
    """Gives a board file that also says where the cards lie, as fine-tuning needs."""
    cards = [
        {"content": content, "space": space, "lower": False, "corners": corners[space]}
        for space, content in board.contents.items()
        if space in corners
    ]
    return json.dumps({**board_with_undecided(board, undecided), "cards": cards}).encode() + b"\n"


def names(home: Path) -> list[str]:
    """Lists the examples, newest first. Each is named by its board's date and its photo's id."""
    return sorted((path.stem for path in (home / FOLDER).glob("[!.]*.json")), reverse=True)


def photo_of(name: str) -> str:
    return name.rpartition("-")[2]
