"""One scored input, as JSON or as text for a person."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from textwrap import fill
from typing import Any

from pixies.wording import breakdown, space_name
from scoring.board import Board
from scoring.board_file import board_to_dict
from scoring.checks import Notice
from scoring.round_score import Score
from scoring.spaces import EMPTY, POSITION
from vision.reading import Question


@dataclass(frozen=True)
class ScoredInput:
    name: str
    board: Board
    score: Score
    questions: Sequence[Question]
    warnings: Sequence[Notice]

    def to_dict(self) -> dict[str, Any]:
        return {
            "input": self.name,
            "round": self.score.round_number,
            "flower_power": self.score.flower_power,
            "board": board_to_dict(self.board),
            "score": self.score.to_dict(),
            "explanation": {
                "points": [asdict(item) for item in self.score.contributions],
                "zone": {"color": self.score.zone_color, "spaces": self.score.zone_spaces},
            },
            "questions": [asdict(question) for question in self.questions],
            "warnings": [asdict(warning) for warning in self.warnings],
        }

    def to_text(self) -> str:
        expansion = "with" if self.score.flower_power else "without"
        lines = [f"{self.name}: round {self.score.round_number}, {expansion} Flower Power", ""]
        lines += [*_board_lines(self.board), ""]
        for row in breakdown(self.score):
            head = f"  {row.title:<16}{row.points:>4}  "
            lines.append(
                fill("; ".join(row.details), 100, initial_indent=head, subsequent_indent=" " * 24) or head.rstrip()
            )
        lines.append(f"  {'Total':<16}{self.score.total:>4}" + "  provisional" * bool(self.questions))
        lines += [f"  Check {space_name(q.space)}: {_choices(q)}?" for q in self.questions]
        lines += [f"  Warning: {warning.message}" for warning in self.warnings]
        return "\n".join(lines) + "\n"


def _choices(question: Question) -> str:
    words: dict[str | bool, str] = {True: "validated", False: "not validated"}
    first, *others = (words.get(option, str(option)) for option in question.options)
    return f"{first} (as scored), or {' or '.join(others)}"


def _board_lines(board: Board) -> list[str]:
    cells = [[""] * 4 for _ in range(4)]
    for space, (row, column) in POSITION.items():
        if board[space] != EMPTY:
            name = board[space].replace("-column", "").replace("-row", "")
            cells[row + 1][column + 1] = name + " *" * (space in board.validated)
        elif min(row, column) >= 0:
            cells[row + 1][column + 1] = "."
    widths = [max(len(row[column]) for row in cells) for column in range(4)]
    lines = ["".join(f"  {c:<{w + 1}}" for c, w in zip(row, widths, strict=True) if w).rstrip() for row in cells]
    return [line for line in lines if line] + ["  (* validated)"] * bool(board.validated)
