"""A sheet as the database holds it. This shape is part of the schema version."""

import dataclasses
import json
from functools import lru_cache

from pixies.play.sheet import Sheet
from pixies.storage.files import DamagedRowError
from scoring.board_file import board_from_dict, board_to_dict
from scoring.checks import Notice
from vision.reading import Question

_BOARDS = ("board", "alone")
_OF_A_QUESTION = ("space", "kind", "options", "cause", "worth")
_TUPLES = ("confirmed_cards", "confirmed_stacks", "taught", "dismissed")


def sheet_to_json(sheet: Sheet) -> str:
    boards = {name: (board := getattr(sheet, name)) and board_to_dict(board) for name in _BOARDS}
    values = {field.name: getattr(sheet, field.name) for field in dataclasses.fields(sheet)}
    values["questions"] = [{name: getattr(q, name) for name in _OF_A_QUESTION} for q in sheet.questions]
    return json.dumps(values | boards, separators=(",", ":"), default=vars)


@lru_cache(maxsize=512)  # one tap reads a sheet several times
def sheet_from_json(text: str) -> Sheet:
    """Earlier versions have fewer fields."""
    try:
        fields = json.loads(text)
        fields |= {name: board_from_dict(fields[name]) for name in _BOARDS if fields.get(name)}
        fields |= {name: tuple(fields.get(name, ())) for name in _TUPLES}
        fields["questions"] = tuple(Question(**{**q, "options": tuple(q["options"])}) for q in fields["questions"])
        fields["warnings"] = tuple(Notice(w["code"], w["message"], tuple(w["spaces"])) for w in fields["warnings"])
        return Sheet(**fields)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise DamagedRowError from error
