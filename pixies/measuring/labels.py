"""The board file beside a photo: reading one, and making one that says other boards."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pixies.measuring.evaluation import pair_up
from scoring.board import Board
from scoring.board_file import FORMAT, ScoredAs, board_from_dict, board_to_dict, load_json, scored_as_from_dict
from scoring.errors import BoardError
from scoring.spaces import EMPTY, SPACES


@dataclass(frozen=True)
class Label:
    """That of cards laid out side by side has `rows`, and no boards. `value` is all that its file holds."""

    boards: list[Board]
    is_table: bool = False
    scored_as: ScoredAs = field(default_factory=ScoredAs)
    value: dict[str, Any] = field(default_factory=dict)
    rows: Any = None


def label_path(photo: Path) -> Path:
    return photo.with_suffix(".json")


def load_label(photo: Path) -> Label | None:
    """Raises `BoardError`."""
    return load_json(label_path(photo), _label_in) if label_path(photo).exists() else None


def _label_in(value: Any) -> Label:
    keys = value.keys() if isinstance(value, dict) else ()
    if "rows" in keys and "grid" not in keys and "tableaux" not in keys:
        return Label([], rows=value["rows"] or [])
    if "tableaux" not in keys:
        return Label([board_from_dict(value)], False, scored_as_from_dict(value), value)
    if value.get("format", FORMAT) != FORMAT or not isinstance(value["tableaux"], list) or not value["tableaux"]:
        raise BoardError(f'A table\'s label must have "format" {FORMAT}, and a list of boards in "tableaux".')
    return Label([board_from_dict(board) for board in value["tableaux"]], True, scored_as_from_dict(value), value)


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
        extras = [_without_board(own) for own in earlier.value.get("tableaux", [{}])]
        tableaux = [board_to_dict(board) | ({} if old is None else extras[old]) for old, board in pairs]
        value = {"format": FORMAT, "tableaux": tableaux} | value
    return json.dumps(value).encode() + b"\n"


def _without_board(value: dict[str, Any]) -> dict[str, Any]:
    of_the_board = (*board_to_dict(Board()), "tableaux", "questions", "unseen")
    return {key: own for key, own in value.items() if key not in of_the_board}


def _relabelled(card: Any, earlier: Label, players: dict[int, tuple[int, Board]]) -> Any:
    """An entry of `cards`, which gives a card's corners. None where its space is now empty."""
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
