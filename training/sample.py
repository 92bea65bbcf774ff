"""Draws the page's sample photo, from the stand-in deck: `python -m training.sample`."""

import json
from pathlib import Path

from scoring.board import Board
from scoring.board_file import board_to_dict
from training.generate import make_studio

_SEED = 2592  # upright and bright, with stacks that a reader can see
_BOARD = Board(
    {
        "1": "yellow-1-s4",
        "2": "red-2-s5",
        "3": "facedown",
        "4": "blue-4-special",
        "5": "red-5-x1",
        "6": "multi-6",
        "7": "blue-red-7",
        "8": "red-8",
        "9": "green-9-x4",
        "top2": "giant-column-red-no-spirals",
        "left1": "giant-row-green-color",
    },
    validated=["2", "4", "7"],
)

if __name__ == "__main__":
    Path("pixies/sample.jpg").write_bytes(make_studio(None, None, for_training=False).scene(_SEED, _BOARD).jpeg)
    Path("tests/fixtures/sample.json").write_text(json.dumps(board_to_dict(_BOARD)) + "\n")
