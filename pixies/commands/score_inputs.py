"""Reads one input of `pixies score`: a photo, a board file, or a table's label."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pixies.play.board_files import boards_of_a_table, written_from_dict
from pixies.play.facts import Written
from pixies.recognition import Models, known_cards, read_shot
from pixies.storage.files import home
from pixies.storage.inputs import head_of, is_board_file
from scoring.board_file import ScoredAs, load_json, scored_as_from_dict
from scoring.checks import Notice

if TYPE_CHECKING:  # scoring a board file should not wait for OpenCV
    from vision.pipeline import Shot


class Given(NamedTuple):
    """`problems` are those of the deck that a photo was read with."""

    name: str
    seen: Shot | Written
    asked: ScoredAs
    problems: Sequence[Notice] = ()


def read_input(name: str, models: Models) -> list[Given]:
    """Gives one item for a photo or a board file, and one for each board of a table's label."""

    def boards_in(value: Any) -> list[Given]:
        boards = [*map(written_from_dict, boards_of_a_table(value) or [value])]
        return [Given(name, board, scored_as_from_dict(value)) for board in boards]

    if is_board_file(name, head_of(Path(name))):
        return load_json(name, boards_in)
    matcher, problems = known_cards(home())
    return [Given(name, read_shot(name, models, matcher), ScoredAs(), problems)]
