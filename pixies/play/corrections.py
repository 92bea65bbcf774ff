"""A correction changes only what the player said.

Decoding would make the round fit again, by ticking some other card or by reading another player's card differently.
Nobody checks twice what was settled. So that stays as it was, and what no longer fits becomes a warning.
"""

from collections.abc import Container
from dataclasses import replace

from scoring.board import Board
from scoring.cards import CARDS, DECK
from vision.decoded import Tableau


def with_cards_held(now: Tableau, before: Tableau, named_by_others: Container[str]) -> Tableau:
    """Keeps a settled card that a correction at another seat would take away.

    `before` is the tableau as it reads without the round's corrections.
    """
    in_question = {question.space for question in before.questions if question.kind == "card"}
    held = {
        space: card
        for space, card in before.board.contents.items()
        if card in DECK and card in named_by_others and card == now.alone[space] and space not in in_question
    }
    others = {space: card for space, card in now.board.contents.items() if card not in held.values()}
    validated = [space for space in now.board.validated if (others | held).get(space) in CARDS]
    questions = tuple(question for question in now.questions if question.kind != "card" or question.space not in held)
    return replace(now, board=Board(others | held, validated), questions=questions) if held else now


def with_ticks_held(now: Tableau, before: Tableau, answered: Container[str]) -> Tableau:
    """Puts back each settled tick that a correction moved. `answered` are the spaces whose tick a player gave."""
    in_question = {question.space for question in before.questions if question.kind == "validated"}
    settled = [space for space in now.board.faceup if space not in answered and space not in in_question]
    moved = {space for space in settled if (space in now.board.validated) not in _allowed_ticks(before, space)}
    if not moved:
        return now
    # A card that a player has just put there is still worth its question.
    held = [space for space in settled if space in before.board.faceup]
    questions = tuple(question for question in now.questions if question.kind == "card" or question.space not in held)
    board = Board(now.board.contents, now.board.validated ^ moved)
    return replace(now, board=board, questions=questions, alone=board, stack_count=None)


def _allowed_ticks(before: Tableau, space: str) -> set[bool]:
    """Gives the tick that the card had, and the one that its own photo gives it."""
    if space in before.board.faceup:
        return {space in before.board.validated, space in before.alone.validated}
    return {False, before.validated.get(space, 0) > 0.5}
