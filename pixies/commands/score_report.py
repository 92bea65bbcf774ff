"""What `pixies score` puts out for an input: JSON, text for a person, an annotated photo or a complaint."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from pixies.play.result import Result, in_play
from pixies.play.warnings import WARNINGS
from pixies.readings import Reading, annotated
from pixies.storage.files import write_safely
from pixies.words.questions import REASONS
from pixies.words.terminal import warn
from scoring.board import Board
from scoring.board_file import board_with_undecided
from scoring.checks import Notice, check_expansions, check_tableau
from scoring.errors import PixiesError
from scoring.names import space_name
from scoring.round_score import Score, score
from scoring.spaces import EMPTY, POSITION
from vision.decoded import Question

_OF_THE_TABLE = ("round", "flower_power")
#: Between these shares of the photo's width or height, a tableau is said to lie in the middle.
_MIDDLE = (0.4, 0.6)


def complain(name: str, error: PixiesError) -> None:
    named = str(error).startswith(f"{name}: ")
    warn(str(error) if named else f"{name}: {error}")


@dataclass
class AnnotatedPhotos:
    folder: Path | None
    written: set[Path] = field(default_factory=set)

    def write(self, name: str, scored: "ScoredRound") -> bool:
        """Says whether all went well, and complains if not."""
        readings = [tableau.reading for tableau in scored.tableaux if tableau.name == name and tableau.reading]
        if self.folder is None or not readings:
            return True
        import numpy as np  # not at the top: a board file needs none of these

        from vision.load import encode_jpeg

        paths = (self.folder / f"{Path(name).stem}{f'-{n}' * (n > 1)}.annotated.jpg" for n in count(1))
        self.written.add(path := next(path for path in paths if path not in self.written))
        try:
            image = annotated(readings, (), scored.tableaux[0].round_number, scored.tableaux[0].flower_power)
            write_safely(path, encode_jpeg(np.asarray(image)))
        except PixiesError as error:
            complain(name, error)
            return False
        return True


@dataclass(frozen=True)
class ScoredInput:
    name: str
    source: Reading | Result
    round_number: int
    flower_power: bool | None
    little_giants: bool
    #: Its middle in the photo, from 0 to 1 across and down.
    center: tuple[float, float] | None = None

    @property
    def board(self) -> Board:
        return self.source.board

    @property
    def reading(self) -> Reading | None:
        return self.source if isinstance(self.source, Reading) else None

    @property
    def unseen(self) -> tuple[Question, ...]:
        return in_play(self.source.unseen, self.little_giants)

    @property
    def is_final(self) -> bool:
        return not (self.source.questions or self.unseen)

    @property
    def undecided(self) -> tuple[str, ...]:
        twins = self.source.undecided if isinstance(self.source, Reading) else self.source.moot
        return tuple(question.space for question in twins)

    @cached_property
    def score(self) -> Score:
        return replace(score(self.board, self.round_number, self.flower_power), undecided=self.undecided)

    @property
    def warnings(self) -> list[Notice]:
        expansions = check_expansions(self.board, self.flower_power, self.little_giants)
        if isinstance(self.source, Reading):
            return [*self.source.warnings, *check_tableau(self.board), *expansions]
        saved = [Notice(code, WARNINGS[code], spaces) for code, spaces in self.source.warnings.items()]
        return [
            notice
            for notice in (*saved, *check_tableau(self.board), *expansions)
            if notice.code not in self.source.dismissed
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "input": self.name,
            "round": self.score.round_number,
            "flower_power": self.score.flower_power,
            "board": board_with_undecided(self.board, self.undecided),
            "score": self.score.to_dict(),
            "explanation": {
                "points": [asdict(item) for item in self.score.contributions],
                "zone": {"color": self.score.zone_color, "spaces": self.score.zone_spaces},
            },
            "questions": [question.to_dict() for question in self.source.questions],
            "unseen": [question.to_dict() for question in self.unseen],
            "final": self.is_final,
            "warnings": [asdict(warning) for warning in self.warnings],
            "center": self.center,
        }

    def lines(self) -> list[str]:
        expansion = "with" if self.score.flower_power else "without"
        where = f", {place_in_words(self.center)}" if self.center else ""
        lines = [f"{self.name}{where}: round {self.score.round_number}, {expansion} Flower Power", ""]
        breakdown = str(self.score) + "  provisional" * (not self.is_final)
        lines += [*board_lines(self.board, self.undecided), "", *breakdown.splitlines()]
        lines += [f"  Check {space_name(q.space)}: {_choices(q)}" for q in self.source.questions]
        if stacks := [question.space for question in self.unseen if question.kind == "validated"]:
            lines.append(f"  Unseen: a card may lie squarely under {', '.join(stacks)}.")
        if places := [space_name(question.space) for question in self.unseen if question.kind == "card"]:
            lines.append(f"  Unseen: a Giant may lie out of the frame, {', '.join(places)}.")
        lines += [f"  Warning: {warning.message}" for warning in self.warnings]
        return [*lines, ""]


@dataclass(frozen=True)
class ScoredRound:
    """`warnings` are those across a table. The `central` tableau stands for its photo, and has `of_the_central` too."""

    tableaux: Sequence[ScoredInput]
    warnings: Sequence[Notice] = ()
    is_a_table: bool = False
    central: int = 0
    of_the_central: Sequence[Notice] = ()

    def tableaux_as_dicts(self) -> list[dict[str, Any]]:
        return [{k: v for k, v in tableau.to_dict().items() if k not in _OF_THE_TABLE} for tableau in self.tableaux]

    def as_one_input(self) -> dict[str, Any]:
        line = self.tableaux[self.central].to_dict()
        line["warnings"] += map(asdict, (*self.of_the_central, *self.warnings))
        return line | ({"tableaux": self.tableaux_as_dicts()} if self.is_a_table else {})

    def lines(self) -> list[str]:
        if not self.is_a_table:
            return self.tableaux[0].lines()
        lines = []
        for number, tableau in enumerate(self.tableaux, 1):
            heading, *rest = tableau.lines()
            lines += [f"Tableau {number}, in {heading}", *rest]
        return [*lines, *(f"Warning: {warning.message}" for warning in self.warnings)]


def place_in_words(center: tuple[float, float]) -> str:
    across, down = (bisect(_MIDDLE, share) for share in center)
    return " ".join(filter(None, (("top", "", "bottom")[down], ("left", "", "right")[across]))) or "middle"


def _choices(question: Question) -> str:
    words: dict[str | bool, str] = {True: "validated", False: "not validated"}
    first, *others = (words.get(option, str(option)) for option in question.options)
    cause = f" {REASONS[question.cause]}" if question.cause else ""
    return f"{first} (as scored), or {' or '.join(others)}?{cause}"


def board_lines(board: Board, undecided: Sequence[str] = ()) -> list[str]:
    cells = [[""] * 4 for _ in range(4)]
    for space, (row, column) in POSITION.items():
        if board[space] != EMPTY:
            name = board[space].replace("-column", "").replace("-row", "")
            name = f"giant-{board.giants[space].colors[0]}-?" if space in undecided else name
            cells[row + 1][column + 1] = name + " *" * (space in board.validated)
        elif min(row, column) >= 0:
            cells[row + 1][column + 1] = "."
    widths = [max(len(row[column]) for row in cells) for column in range(4)]
    lines = ["".join(f"  {c:<{w + 1}}" for c, w in zip(row, widths, strict=True) if w).rstrip() for row in cells]
    return [line for line in lines if line] + ["  (* validated)"] * bool(board.validated)
