"""Turns the doubt that is left into questions. It asks where more points are at stake than a tap costs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from scoring.board import Board
from scoring.cards import CARDS, DECK, twin_of
from scoring.round_score import score
from scoring.spaces import SPACES
from vision.decoded import MAX_OPTIONS, Answers, Cause, Question

#: A tap costs as much as the first number of points. Any wrong space costs the second, on top of the points that it
#: moves, since a total that is off by one is still wrong.
TAP, _WRONG_AT_ALL = 0.7, 18
#: A wrong card costs more again: it takes that card from another seat, or gives its picture a wrong name.
_WRONG_CARD = 9
#: Options less likely than this are not offered, once there are two.
_WORTH_OFFERING = 0.003
#: No space moves more points than this, so a doubt that is too small even then need not be scored.
_MOST_AT_STAKE = 60
#: The round is not known here, so zones count as in the middle one.
_ROUND = 2


def ask(
    board: Board,
    contents: Mapping[str, Mapping[str, float]],
    validated: Mapping[str, float],
    causes: Mapping[str, Cause],
    answers: Answers,
) -> list[Question]:
    """`contents` has each space's chances, likeliest first, and `validated` the chance of a stack under its card."""
    questions = []
    for space in SPACES:
        card = None if space in answers.contents else _about_the_card(board, space, contents[space])
        questions += [replace(card, cause=causes.get(space))] if card else []
        if space not in validated or space in answers.validated:
            continue
        stacked = space in board.validated
        doubt = abs(stacked - validated[space])
        stack = Question(space, "validated", (stacked, not stacked), chances=(1 - doubt, doubt))
        if space in board.faceup and doubt * _MOST_AT_STAKE > TAP:
            worth = doubt * _stake(board, board.validate(space, not stacked))
            # Whether it is a numbered card at all comes first.
            after = card.worth if card and {*card.options} - CARDS.keys() else worth
            questions += [replace(stack, worth=min(worth, after))] * (worth > TAP)
        elif space not in board.faceup and card and CARDS.keys() & card.options:
            # Without this question, picking a numbered card would lose its stack.
            questions += [stack] * (doubt * (_WRONG_AT_ALL + int(space)) > TAP)
    return questions


def _about_the_card(board: Board, space: str, chances: Mapping[str, float]) -> Question | None:
    read = board[space]
    if (1 - chances[read]) * _MOST_AT_STAKE < TAP:
        return None
    rivals = [content for content in chances if content != read]
    likely = [rivals[0], *(content for content in rivals[1 : MAX_OPTIONS - 1] if chances[content] > _WORTH_OFFERING)]
    stakes = [_WRONG_CARD + _stake(board, _with(board, space, content)) for content in likely]
    at_stake = [chances[content] * stakes[min(n, len(stakes) - 1)] for n, content in enumerate(rivals)]
    if sum(at_stake) <= TAP:
        return None
    options = (read, *(likely[:1] if likely[0] == twin_of(read) and sum(at_stake[1:]) <= TAP else likely))
    return Question(space, "card", options, chances=tuple(chances[option] for option in options), worth=sum(at_stake))


def most_useful_first(questions: Sequence[Sequence[Question]]) -> list[tuple[Question, ...]]:
    """Sorts each tableau's questions by their worth, which includes the questions that they settle at other seats.

    Each card exists once, so a question between two cards settles any other between the same two.
    """
    between: dict[Collection[object], float] = {}
    for question in (question for at_a_seat in questions for question in at_a_seat):
        if len(pair := frozenset(question.options)) == 2 and pair <= DECK.keys():
            between[pair] = between.get(pair, 0) + question.worth
    weighed = [
        [replace(q, worth=round(between.get(frozenset(q.options), q.worth), 6)) for q in at_a_seat]
        for at_a_seat in questions
    ]
    return [tuple(sorted(at_a_seat, key=lambda question: -question.worth)) for at_a_seat in weighed]


def _with(board: Board, space: str, content: str) -> Board:
    elsewhere = {at: held for at, held in board.contents.items() if held != content or held not in DECK}
    return Board(elsewhere, board.validated).place(space, content)


def _stake(board: Board, other: Board) -> int:
    return _WRONG_AT_ALL + abs(_total(other) - _total(board))


@lru_cache(maxsize=1024)
def _total(board: Board) -> int:
    return score(board, _ROUND).total
