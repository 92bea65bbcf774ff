"""A sheet as the database holds it. This shape is part of the schema version."""

import json
from dataclasses import asdict, replace

from pixies.sheet import Sheet
from scoring.board_file import board_from_dict, board_to_dict
from scoring.checks import Notice
from vision.decode.weights import Weights
from vision.evidence import Table
from vision.reading import Question


def sheet_to_json(sheet: Sheet) -> str:
    fields = {**asdict(replace(sheet, evidence=None)), "board": sheet.board and board_to_dict(sheet.board)}
    if sheet.evidence:
        fields["evidence"] = {"table": sheet.evidence[0].to_dict(), "weights": asdict(sheet.evidence[1])}
    return json.dumps(fields, separators=(",", ":"))


def sheet_from_json(text: str) -> Sheet:
    fields = json.loads(text)
    fields["board"] = fields["board"] and board_from_dict(fields["board"])
    fields["questions"] = tuple(Question(q["space"], q["kind"], tuple(q["options"])) for q in fields["questions"])
    fields["warnings"] = tuple(Notice(w["code"], w["message"], tuple(w["spaces"])) for w in fields["warnings"])
    for name in ("confirmed_cards", "confirmed_stacks"):
        fields[name] = tuple(fields[name])
    if evidence := fields.get("evidence"):  # from version 2
        fields["evidence"] = Table.from_dict(evidence["table"]), Weights.from_dict(evidence["weights"])
    return Sheet(**fields)
