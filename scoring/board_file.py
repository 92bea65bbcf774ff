"""Board files, format 1, read as people type them."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from scoring.board import Board
from scoring.errors import BoardError
from scoring.round_score import ROUNDS
from scoring.spaces import EMPTY, FACEDOWN, GRID_SPACES, LEFT_SPACES, TOP_SPACES
from scoring.text import Text

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_DEPTH = 20
#: The limits on each list and each text that is read from a file. No real file comes near them.
MAX_ITEMS, MAX_TEXT_LENGTH = 200, 200

_Read = TypeVar("_Read")
_SIDES = {"top": TOP_SPACES, "left": LEFT_SPACES}
_TOO_DEEP = Text("The JSON is nested over {limit} levels deep, which no board file is.", limit=MAX_DEPTH)


def board_to_dict(board: Board) -> dict[str, Any]:
    """Gives the board as the JSON value of a board file."""

    def cell(space: str) -> dict[str, Any] | None:
        if board[space] == EMPTY:
            return None
        if board[space] == FACEDOWN:
            return {"facedown": True}
        return {"card": board[space], "validated": space in board.validated}

    grid = [[cell(space) for space in GRID_SPACES[start : start + 3]] for start in (0, 3, 6)]
    sides = {side: [board.contents.get(space) for space in spaces] for side, spaces in _SIDES.items()}
    return {"format": FORMAT, "grid": grid, **sides}


def board_with_undecided(board: Board, undecided: Sequence[str]) -> dict[str, Any]:
    """Also lists the spaces, if any, whose Giant may as well be its twin."""
    return board_to_dict(board) | ({"undecided": sorted(undecided)} if undecided else {})


def board_from_dict(value: object) -> Board:
    """Reads the JSON value of a board file. Raises `BoardError`."""
    if not isinstance(value, dict):
        raise BoardError(Text('A board file must hold a JSON object with a "grid".'))
    fields = _fields(value, ("format", "grid", "top", "left"), Text("The board"))
    version = fields.get("format", FORMAT)
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= FORMAT:
        raise BoardError(Text('"format" must be the number {format}.', format=FORMAT))
    if version > FORMAT:
        raise BoardError(
            Text(
                "The board has format {version}, newer than format {format}; update Pixies Scorer.",
                version=version,
                format=FORMAT,
            )
        )
    rows = _three(fields.get("grid"), '"grid"', Text("rows"))
    cells = [
        cell
        for n, row in enumerate(rows, 1)
        for cell in _three(row, Text('Row {number} of "grid"', number=n), Text("spaces"))
    ]
    by_space = dict(zip(GRID_SPACES, cells, strict=True))
    for side, spaces in _SIDES.items():
        if fields.get(side) is not None:
            by_space.update(zip(spaces, _three(fields[side], f'"{side}"', Text("Giant ids or nulls")), strict=True))
    read = {space: _read_cell(space, cell) for space, cell in by_space.items()}
    return Board(
        {space: content for space, (content, _) in read.items()},
        [space for space, (_, validated) in read.items() if validated],
    )


@dataclass(frozen=True)
class ScoredAs:
    """How a board file asks to be scored, where it says."""

    round_number: int | None = None
    flower_power: bool | None = None
    little_giants: bool = True


def scored_as_from_dict(value: Any) -> ScoredAs:
    """Reads from the JSON value of a sound board file. Raises `BoardError`."""
    given = value.get("scored_as")
    if given is None:
        return ScoredAs()
    if isinstance(given, dict):
        round_number, flower_power = given.get("round"), given.get("flower_power")
        is_round = round_number is None or (round_number in ROUNDS and round_number is not True)
        if is_round and isinstance(flower_power, bool | None):
            return ScoredAs(round_number and int(round_number), flower_power, given.get("little_giants") is not False)
    raise BoardError(
        Text('In "scored_as", "round" must be 1, 2 or 3, and "flower_power" true or false, without quotes.')
    )


def parse_json(data: bytes) -> Any:
    """Reads a file's bytes, in UTF-8, UTF-16 or UTF-32, and tidies its keys. Raises `BoardError`."""
    if len(data) > MAX_BYTES:
        raise BoardError(Text("The file is over {limit} MB, which no board file is.", limit=MAX_BYTES // 10**6))
    # In a board file only ignored keys can hold non-ASCII text, so a legacy code page does no harm.
    text = data.decode(json.detect_encoding(data), errors="replace").replace("\N{NO-BREAK SPACE}", " ")
    if not text.strip():
        raise BoardError(Text("The board file is empty."))
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BoardError(
            Text(
                "This board or game file is cut off or broken at line {lineno}, column {colno}, "
                "so it is not valid JSON. Mend that place, download it again, or load the photo instead.",
                lineno=error.lineno,
                colno=error.colno,
            )
        ) from None
    except RecursionError:
        raise BoardError(_TOO_DEEP) from None
    except BoardError:
        raise
    except ValueError:
        raise BoardError(Text("The JSON holds a number too long to read.")) from None
    _check_depth(value, MAX_DEPTH)
    return well_formed(value)


def check_sizes(value: object, key: str) -> None:
    """Raises `BoardError` for a list or text that is long enough to hold the scorer up. The message names `key`."""
    if isinstance(value, str) and len(value) > MAX_TEXT_LENGTH:
        raise BoardError(Text('"{key}" holds a text of over {limit} characters.', key=key, limit=MAX_TEXT_LENGTH))
    if isinstance(value, dict | list):
        if len(value) > MAX_ITEMS:
            raise BoardError(Text('"{key}" holds a list of over {limit} entries.', key=key, limit=MAX_ITEMS))
        for item in value.values() if isinstance(value, dict) else value:
            check_sizes(item, key)


def well_formed(value: Any) -> Any:
    """Mends halves of characters in a JSON value. JSON can escape them, but no database or reply can hold them."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="ignore"))


def load_board(path: str | os.PathLike[str]) -> Board:
    """Reads a board file. Raises `BoardError`, whose message starts with the file's name."""
    return load_json(path, board_from_dict)


def load_json(path: str | os.PathLike[str], read: Callable[[Any], _Read]) -> _Read:
    """Gives what `read` makes of a file's JSON value."""
    try:
        with Path(path).open("rb") as file:
            return read(parse_json(file.read(MAX_BYTES + 1)))
    except OSError as error:
        raise BoardError(f"{path}: The file cannot be read ({error.strerror}).") from None
    except BoardError as error:
        raise BoardError(f"{path}: {error}") from None


def _clean(text: str) -> str:
    return "".join(text.split()).lower()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        known = _clean(key) in ("format", "grid", "top", "left", "card", "facedown", "validated")
        if known and _clean(key) in fields and fields[_clean(key)] != value:
            raise BoardError(
                Text("The key {key} stands twice in one object, with different values.", key=repr(_clean(key)))
            )
        fields[_clean(key)] = value
    return fields


def _check_depth(value: object, levels_left: int) -> None:
    if isinstance(value, dict | list):
        if not levels_left:
            raise BoardError(_TOO_DEEP)
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, levels_left - 1)


def _fields(value: dict[Any, Any], known: tuple[str, ...], where: str) -> dict[str, Any]:
    if len(value) > MAX_ITEMS:
        raise BoardError(Text("{where} has over {limit} keys.", where=where, limit=MAX_ITEMS))
    fields = {_clean(str(key)[:MAX_TEXT_LENGTH]): item for key, item in value.items()}
    if not fields.keys() & known:
        near = [match for key in fields for match in get_close_matches(key[:60], known, n=1)]
        raise BoardError(Text('{where} has no "{key}" key.', where=where, key=near[0] if near else known[1]))
    return fields


def _three(value: object, name: str, items: str) -> list[object]:
    if not isinstance(value, list) or len(value) != 3:
        raise BoardError(Text("{name} must be a list of 3 {items}.", name=name, items=items))
    return value


def _read_cell(space: str, cell: object) -> tuple[str, bool]:
    if cell is None:
        return EMPTY, False
    if isinstance(cell, str):
        check_sizes(cell, "card")
        return _clean(cell), False
    if not isinstance(cell, dict):
        raise BoardError(Text('Space {space} must hold null, {{"facedown": true}} or {{"card": "<id>"}}.', space=space))
    fields = _fields(cell, ("facedown", "card"), Text("Space {number}", number=space))
    # Unknown keys are ignored, but ignoring this slip would silently change the score.
    slips = [] if "validated" in fields else get_close_matches("validated", fields, cutoff=0.85)
    if slips:
        raise BoardError(
            Text('On space {space}, "{key}" looks like a misspelt "validated".', space=space, key=slips[0])
        )
    for flag in ("facedown", "validated"):
        if not isinstance(fields.get(flag), bool | None):
            raise BoardError(
                Text('On space {space}, "{flag}" must be true or false, without quotes.', space=space, flag=flag)
            )
    card, validated = fields.get("card"), bool(fields.get("validated"))
    if fields.get("facedown"):
        if card is not None:
            raise BoardError(
                Text('Space {space} is both facedown and a card; for a stack write "validated": true.', space=space)
            )
        return FACEDOWN, validated
    if not isinstance(card, str):
        raise BoardError(Text('On space {space}, "card" must be a card id in quotes.', space=space))
    check_sizes(card, "card")
    return _clean(card), validated
