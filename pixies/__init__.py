"""Scores a tableau of the card game Pixies from a photo. Only the names exported here are public."""

from pixies.readings import Question, Reading, SpaceReading, TableReading
from pixies.recognition import recognize, recognize_table
from scoring.board import Board
from scoring.board_file import board_from_dict, board_to_dict, load_board
from scoring.checks import Notice
from scoring.errors import BoardError, PixiesError
from scoring.points import Contribution
from scoring.round_score import Score, score
from vision.errors import ModelError, NoTableauError, PhotoError

__version__ = "0.5.0"
__all__ = [
    "Board",
    "BoardError",
    "Contribution",
    "ModelError",
    "NoTableauError",
    "Notice",
    "PhotoError",
    "PixiesError",
    "Question",
    "Reading",
    "Score",
    "SpaceReading",
    "TableReading",
    "board_from_dict",
    "board_to_dict",
    "load_board",
    "recognize",
    "recognize_table",
    "score",
]
