"""Labelled examples: a photo with no metadata and its corrected board, as `pixies eval` reads them."""

import json
from collections.abc import Mapping
from pathlib import Path

from pixies.storage.files import home, write_safely
from scoring.board import Board
from scoring.board_file import board_to_dict
from vision.arrays import Floats
from vision.load import encode_jpeg
from vision.reading import Reading


def _label_for(board: Board, corners: Mapping[str, Floats | None]) -> bytes:
    """A board file that also says where the cards lie, as fine-tuning needs."""
    cards = [
        {"content": content, "space": space, "lower": False, "corners": corners_xy.round(1).tolist()}
        for space, content in board.contents.items()
        if (corners_xy := corners.get(space)) is not None
    ]
    return json.dumps({**board_to_dict(board), "cards": cards}).encode() + b"\n"


def save_example(name: str, reading: Reading, board: Board, folder: Path | None = None) -> Path:
    """Saving one name again replaces its label. Returns the folder."""
    folder = folder or home() / "examples"
    # The label goes first: a photo left without one would count as showing no tableau.
    corners = {space: found.corners_xy for space, found in reading.spaces.items()}
    write_safely(folder / f"{name}.json", _label_for(board, corners))
    write_safely(folder / f"{name}.jpg", encode_jpeg(reading.photo, 95))
    return folder
