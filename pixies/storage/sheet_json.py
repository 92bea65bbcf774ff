"""A sheet as the database holds it. This shape is part of the schema version."""

import json
from dataclasses import asdict

from pixies.sheet import Sheet
from scoring.board_file import board_from_dict, board_to_dict
from scoring.checks import Notice
from vision.reading import Question


def sheet_to_json(sheet: Sheet) -> str:
    return json.dumps({**asdict(sheet), "board": sheet.board and board_to_dict(sheet.board)})


def sheet_from_json(text: str) -> Sheet:
    fields = json.loads(text)
    fields["board"] = fields["board"] and board_from_dict(fields["board"])
    fields["questions"] = tuple(Question(q["space"], q["kind"], tuple(q["options"])) for q in fields["questions"])
    fields["warnings"] = tuple(Notice(w["code"], w["message"], tuple(w["spaces"])) for w in fields["warnings"])
    for name in ("confirmed_cards", "confirmed_stacks"):
        fields[name] = tuple(fields[name])
    return Sheet(**fields)
