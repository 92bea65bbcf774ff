"""The board file beside a photo: reading one, and making one that says other boards."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pixies.measuring.evaluation import pair_up
from pixies.play.board_files import boards_of_a_table
from pixies.storage.inputs import namesakes
from scoring.board import Board
from scoring.board_file import FORMAT, ScoredAs, board_from_dict, board_to_dict, load_json, scored_as_from_dict
from scoring.errors import BoardError
from scoring.spaces import EMPTY, SPACES


@dataclass(frozen=True)
class Label:
    """A label of cards laid out has `rows`, and no boards. `value` is all that its file holds."""

    boards: list[Board]
    is_table: bool = False
    scored_as: ScoredAs = field(default_factory=ScoredAs)
    value: dict[str, Any] = field(default_factory=dict)
    rows: Any = None


def label_path(photo: Path) -> Path:
    """Its suffix may be in capitals."""
    paths = [photo.with_suffix(suffix) for suffix in (".json", ".JSON", ".Json")]
    return next(filter(Path.exists, paths), paths[0])


def name_clash(photo: Path) -> str | None:
    """Gives a message if another photo would have the same label."""
    other = next((path for path in namesakes(photo) if photo.exists() and not path.samefile(photo)), None)
    if other is None:
        return None
    return f"{photo.name} and {other.name} would share the label {photo.stem}.json; rename one of them."


def load_label(photo: Path) -> Label | None:
    """Takes the path of the photo or of the label. Raises `BoardError`."""
    if not (path := label_path(photo)).exists():
        return None
    if photo != path and (clash := name_clash(photo)):
        raise BoardError(clash)
    return load_json(path, _label_in)


def _label_in(value: Any) -> Label:
    keys = value.keys() if isinstance(value, dict) else ()
    if "rows" in keys and "grid" not in keys and "tableaux" not in keys:
        return Label([], rows=value["rows"] or [])
    of_a_table = boards_of_a_table(value)
    return Label([*map(board_from_dict, of_a_table or [value])], bool(of_a_table), scored_as_from_dict(value), value)


def differing_spaces(one: Board, other: Board) -> list[str]:
    return [s for s in SPACES if one[s] != other[s] or (s in one.validated) != (s in other.validated)]


def label_bytes(boards: Sequence[Board], earlier: Label | None) -> bytes:
    """Whatever else the `earlier` label says is kept, and its tableaux stay in their order."""
    earlier = earlier or Label([])
    value = _without_board(earlier.value)
    pairs = [(old, boards[new]) for old, new in pair_up(earlier.boards, boards) if new is not None]
    if isinstance(value.get("cards"), list):
        players = {old: (index, board) for index, (old, board) in enumerate(pairs) if old is not None}
        value["cards"] = [card for old in value["cards"] if (card := _relabelled(old, earlier, players)) is not None]
    if len(boards) == 1 and not earlier.is_table:
        value = board_to_dict(boards[0]) | value
    else:
        extras = [_without_board(tableau) for tableau in earlier.value.get("tableaux", [{}])]
        tableaux = [board_to_dict(board) | ({} if old is None else extras[old]) for old, board in pairs]
        value = {"format": FORMAT, "tableaux": tableaux} | value
    return json.dumps(value).encode() + b"\n"


def _without_board(value: dict[str, Any]) -> dict[str, Any]:
    of_the_board = (*board_to_dict(Board()), "tableaux", "questions", "unseen")
    return {key: field for key, field in value.items() if key not in of_the_board}


def _relabelled(card: Any, earlier: Label, players: dict[int, tuple[int, Board]]) -> Any:
    """Updates one entry of `cards`, which has a card's corners. Gives None if its space is now empty."""
    if not isinstance(card, dict) or card.get("space") not in SPACES:
        return card
    old, space = card.get("player") if earlier.is_table else 0, card["space"]
    if not isinstance(old, int) or old not in players:
        return None
    index, board = players[old]
    card = card | ({"player": index} if earlier.is_table else {})
    if card.get("lower") or card.get("content") != earlier.boards[old][space]:
        return card
    return None if board[space] == EMPTY else card | {"content": board[space]}
