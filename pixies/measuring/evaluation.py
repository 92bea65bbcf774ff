"""Compares readings with their labels, by the measures that docs/accuracy.md defines."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from pixies.measuring.taps import played_out, true_option
from pixies.whole_table.round import Round
from scoring.board import Board
from scoring.board_file import ScoredAs
from scoring.cards import DECK, GIANTS, twin_of
from scoring.round_score import score, shows_flower_power
from scoring.spaces import SPACES
from vision.decoded import Question


@dataclass(frozen=True)
class WrongSpace:
    """`asked` says whether a question or the look covers it, whatever options are offered."""

    space: str
    expected: str
    read: str
    asked: bool


@dataclass(frozen=True)
class Outcome:
    """How one labelled tableau went. `refused` also stands for one that a table's reading lacks, or has too many."""

    wrong: tuple[WrongSpace, ...]
    refused: bool
    questions: int
    cards: int
    cards_right: int
    giants: int
    giants_right: int
    giants_right_by_question: int
    total_right: bool
    all_questions: int
    #: Whether it is right once every question and look has been answered from the label.
    right_in_the_end: bool = False
    taps: int = 0
    answers: int = 0
    twin_answers: int = 0
    #: The spaces that differ from the label after all the answers. A twin that scores the same is left out.
    wrong_in_the_end: tuple[WrongSpace, ...] = ()
    #: Such a board counts as wrong, but nothing is known against its reading.
    has_unusable_label: bool = False

    @property
    def exact(self) -> bool:
        return not self.wrong and not self.refused

    @property
    def silently_wrong(self) -> bool:
        return not self.has_unusable_label and (self.refused or any(not space.asked for space in self.wrong))


def compare(
    label: Board,
    read: Board | None,
    questions: Sequence[Question] = (),
    unseen: Sequence[Question] = (),
    moot: Sequence[Question] = (),
) -> Outcome:
    """`read` is None for a refused photo. The `moot` questions are between twins that score the same."""
    board = read or Board()
    offers = {question.space: question.options for question in (*questions, *moot) if question.kind == "card"}
    cards_asked = {question.space for question in (*questions, *unseen) if question.kind == "card"}
    has_a_look = bool(unseen) or any(question.kind == "validated" for question in questions)
    wrong, by_question = [], 0
    for space in SPACES:
        as_twin = label[space] in offers.get(space, ()) and twin_of(label[space]) == board[space]
        by_question += as_twin
        content_right = label[space] == board[space] or as_twin
        stack_right = (space in label.validated) == (space in board.validated)
        if not (content_right and stack_right):
            asked = (content_right or space in cards_asked) and (stack_right or has_a_look)
            wrong.append(WrongSpace(space, _describe(label, space), _describe(board, space), asked))
    true_score = score(label)
    return Outcome(
        wrong=tuple(wrong),
        refused=read is None,
        questions=sum(not question.between_twins for question in questions),
        cards=len(label.faceup),
        cards_right=sum(board[space] == label[space] for space in label.faceup),
        giants=len(label.giants),
        giants_right=sum(board[s] in GIANTS and GIANTS[board[s]].colors == g.colors for s, g in label.giants.items()),
        giants_right_by_question=by_question,
        total_right=read is not None and score(read, 1, true_score.flower_power).total == true_score.total,
        all_questions=len(questions),
    )


def judge(labels: Sequence[Board], table: Round | None, scored_as: ScoredAs) -> list[tuple[int | None, Outcome]]:
    """Gives each tableau that is labelled or read, with its index in the round and its outcome."""
    first = [result for result, _ in table.derived] if table else []
    pairs = pair_up(labels, [result.board for result in first])
    truths = {found: labels[index] for index, found in pairs if index is not None and found is not None}
    asked, one_by_one = [], table
    while one_by_one and one_by_one.questions:
        asked.append(question := one_by_one.questions[0])
        one_by_one = one_by_one.answered(question, true_option(question, truths.get(question.tableau)))
    last, taps = played_out(table, truths) if table else (None, Counter[int]())
    flower_power = any(map(shows_flower_power, labels)) if scored_as.flower_power is None else scored_as.flower_power

    def total(board: Board) -> int:
        return score(board, scored_as.round_number or 1, flower_power).total

    def outcome(index: int | None, found: int | None) -> Outcome:
        truth = Board() if index is None else labels[index]
        if found is None or last is None:
            return compare(truth, None)
        answered = [question for question in asked if question.tableau == found]
        at_first, at_last = first[found], last.derived[found].result
        judged = replace(
            compare(truth, at_first.board, at_first.questions, at_first.unseen, at_first.moot),
            right_in_the_end=total(at_last.board) == total(truth),
            wrong_in_the_end=compare(truth, at_last.board, moot=at_last.moot).wrong,
            taps=taps[found],
            answers=len(answered),
            twin_answers=sum(question.between_twins for question in answered),
        )
        return replace(judged, refused=True, total_right=False, right_in_the_end=False) if index is None else judged

    return [(found, outcome(index, found)) for index, found in pairs]


def pair_up(labels: Sequence[Board], boards: Sequence[Board]) -> list[tuple[int | None, int | None]]:
    """Gives pairs of a label's index and a reading's, those that agree best first.

    None stands for a missing partner.
    """

    def agreement(pair: tuple[int, int]) -> int:
        label, board = labels[pair[0]], boards[pair[1]]
        return sum(
            (2 if content in DECK else 1) * (board[space] == content) for space, content in label.contents.items()
        )

    pairs: dict[int, int] = {}
    for label, board in sorted(product(range(len(labels)), range(len(boards))), key=agreement, reverse=True):
        if label not in pairs and board not in pairs.values():
            pairs[label] = board
    extra = [(None, board) for board in range(len(boards)) if board not in pairs.values()]
    return [*((label, pairs.get(label)) for label in range(len(labels))), *extra]


def _describe(board: Board, space: str) -> str:
    return board[space] + " (validated)" * (space in board.validated)


@dataclass(frozen=True)
class Measure:
    count: int
    out_of: int

    @property
    def rate(self) -> float | None:
        return self.count / self.out_of if self.out_of else None


def measures(
    outcomes: Sequence[Outcome], unlabelled_refused: Sequence[bool] = (), players_right: Sequence[bool] = ()
) -> dict[str, Measure]:
    giants = sum(outcome.giants for outcome in outcomes)
    return {
        "right_in_the_end": Measure(sum(outcome.right_in_the_end for outcome in outcomes), len(outcomes)),
        "taps": Measure(sum(outcome.taps for outcome in outcomes), len(outcomes)),
        "answers": Measure(sum(outcome.answers for outcome in outcomes), len(outcomes)),
        "twin_answers": Measure(sum(outcome.twin_answers for outcome in outcomes), len(outcomes)),
        "exact": Measure(sum(outcome.exact for outcome in outcomes), len(outcomes)),
        "silently_wrong": Measure(sum(outcome.silently_wrong for outcome in outcomes), len(outcomes)),
        "questions": Measure(sum(outcome.questions for outcome in outcomes), len(outcomes)),
        "total_right": Measure(sum(outcome.total_right for outcome in outcomes), len(outcomes)),
        "all_questions": Measure(sum(outcome.all_questions for outcome in outcomes), len(outcomes)),
        "cards": Measure(sum(o.cards_right for o in outcomes), sum(o.cards for o in outcomes)),
        "giants": Measure(sum(outcome.giants_right for outcome in outcomes), giants),
        "giants_by_question": Measure(sum(outcome.giants_right_by_question for outcome in outcomes), giants),
        "refused": Measure(sum(unlabelled_refused), len(unlabelled_refused)),
        "players": Measure(sum(players_right), len(players_right)),
    }
