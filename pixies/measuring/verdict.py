"""How recognition did on one photo, as `pixies eval` and the workbench report it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from pixies.measuring.evaluation import Measure, Outcome, WrongSpace, compare, judge, measures, pair_up
from pixies.measuring.labels import load_label
from pixies.readings import Question, annotated
from pixies.recognition import Models, read_round
from scoring.board import Board
from scoring.cards import twin_of
from scoring.errors import BoardError
from vision.arrays import Pixels
from vision.errors import NoTableauError, PhotoError
from vision.load import load_photo

TITLES = {
    "right_in_the_end": "Total right in the end",
    "taps": "Taps a board",
    "answers": "Answers a board",
    "twin_answers": "Of those, between twins",
    "exact": "Exact boards",
    "silently_wrong": "Silently wrong boards",
    "questions": "Questions a board",
    "total_right": "First total right",
    "all_questions": "Questions a board, twins included",
    "cards": "Numbered cards identified",
    "giants": "Giants' place and colour right",
    "giants_by_question": "Giants right only by a twin question",
    "refused": "Unlabelled photos refused",
    "players": "Tables with every player found",
}


@dataclass(frozen=True)
class Judged:
    """One tableau. Either board is None where only the other side has it. `index` is its place in the reading."""

    expected: Board | None
    read: Board | None
    index: int | None
    outcome: Outcome
    questions: Sequence[Question] = ()


@dataclass(frozen=True)
class Verdict:
    """`error` is about a file that cannot be read. The last two are None where they do not apply."""

    photo: Path
    tableaux: list[Judged] = field(default_factory=list)
    problem: str | None = None
    error: str | None = None
    unlabelled_refused: bool | None = None
    players_right: bool | None = None

    @property
    def wrong(self) -> list[WrongSpace]:
        """The wrong spaces, in the order of the reading's tableaux."""
        read = sorted(
            (tableau for tableau in self.tableaux if tableau.index is not None), key=lambda tableau: tableau.index or 0
        )
        return [space for reading in read for space in reading.outcome.wrong]

    @property
    def right_in_the_end(self) -> bool:
        return bool(self.tableaux) and all(tableau.outcome.right_in_the_end for tableau in self.tableaux)

    @property
    def is_failure(self) -> bool:
        return bool(self.problem or self.wrong or (self.tableaux and not self.right_in_the_end))

    @property
    def headline(self) -> str | None:
        return self.problem or (None if self.right_in_the_end else "The total is still wrong after the answers.")


def evaluate(photo: Path, models: Models, taught: bool, pictured: bool) -> tuple[Verdict, Pixels | None]:
    """With `pictured`, a failure comes with its photo, the wrong spaces outlined in red."""
    try:
        label = load_label(photo)
    except BoardError as error:
        unjudged = Judged(None, None, None, replace(compare(Board(), None), has_unusable_label=True))
        return Verdict(photo, [unjudged], "Its label cannot be used.", str(error)), None
    if label and not label.boards:
        return Verdict(photo), None
    table = problem = unreadable = None
    try:
        table = read_round([photo], models, taught, is_a_table=bool(label and label.is_table))
    except PhotoError as error:
        problem, unreadable = str(error), None if isinstance(error, NoTableauError) else f"{photo}: {error}"
    readings = table.readings if table else []
    wrong: list[list[str]] = [[] for _ in readings]
    if label is None:
        problem = "It has no label, and was not refused." if readings else None
        verdict = Verdict(photo, [], problem, unreadable, unlabelled_refused=not readings)
    else:
        boards, judged = [reading.board for reading in readings], list[Judged]()
        outcomes = [outcome for _, outcome in judge(label.boards, table, label.scored_as)]
        for (index, found), outcome in zip(pair_up(label.boards, boards), outcomes, strict=True):
            expected, read = None if index is None else label.boards[index], None if found is None else boards[found]
            judged.append(Judged(expected, read, found, outcome, () if found is None else readings[found].questions))
            if found is not None:
                wrong[found] = [space.space for space in outcome.wrong]
        if readings and len(readings) != len(label.boards):
            problem = f"Tableaux labelled: {len(label.boards)}, read: {len(readings)}."
        players_right = len(readings) == len(label.boards) if label.is_table else None
        verdict = Verdict(photo, judged, problem, unreadable, players_right=players_right)
    if pictured and verdict.is_failure:
        with suppress(PhotoError):  # an unreadable file has no picture to show
            return verdict, np.asarray(annotated(readings, wrong)) if readings else load_photo(photo)
    return verdict, None


def measures_of(verdicts: Sequence[Verdict]) -> dict[str, Measure]:
    return measures(
        [tableau.outcome for verdict in verdicts for tableau in verdict.tableaux],
        [verdict.unlabelled_refused for verdict in verdicts if verdict.unlabelled_refused is not None],
        [verdict.players_right for verdict in verdicts if verdict.players_right is not None],
    )


def rate_text(name: str, measure: Measure) -> str:
    return format(measure.rate, ".2f" if name.endswith(("questions", "answers", "taps")) else ".1%")


def confusions(verdicts: Sequence[Verdict]) -> Counter[tuple[str | bool, str | bool]]:
    """Gives how often each content was read as another.

    A bool is a card's stack. Twins that were asked about are right.
    """
    confused: Counter[tuple[str | bool, str | bool]] = Counter()
    for tableau in (tableau for verdict in verdicts for tableau in verdict.tableaux):
        if tableau.expected is None or tableau.read is None:
            continue
        for wrong in tableau.outcome.wrong:
            expected, read = tableau.expected[wrong.space], tableau.read[wrong.space]
            if expected != read and not (wrong.asked and twin_of(expected) == read):
                confused[expected, read] += 1
            elif expected == read:
                confused[wrong.space in tableau.expected.validated, wrong.space in tableau.read.validated] += 1
    return confused
