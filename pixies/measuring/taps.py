"""A player who knows the true boards, and what it costs them to make a round final."""

from collections import Counter
from collections.abc import Mapping

from pixies.play.answering import answer, confirmation
from pixies.play.asks import WhichCard
from pixies.play.facts import Answer
from pixies.play.result import Result
from pixies.whole_table.round import Round
from scoring.board import Board
from scoring.spaces import EMPTY
from vision.decoded import Option, Question

#: The taps are opening the picker, finding the card in it, and choosing that.
_TO_PICK_A_CARD = 3


def true_option(question: Question, label: Board | None) -> Option:
    """A tableau that no label has is left as it was read."""
    if label is None:
        return question.options[0]
    return label[question.space] if question.kind == "card" else question.space in label.validated


def played_out(table: Round, labels: Mapping[int, Board]) -> tuple[Round, Counter[int]]:
    """Gives the final round, and each tableau's taps."""
    taps = Counter[int]()
    while ask := next((ask for ask in table.asks if ask.questions), None):
        seat, result = int(ask.seat.id), ask.seat.result
        if isinstance(ask, WhichCard):
            option = true_option(ask.question, labels.get(seat))
            taps[seat] += (not ask.question.between_twins) if option in ask.question.options else _TO_PICK_A_CARD
            table = table.told(seat, answer(result, ask.question.space, option))
        else:
            said, cost = _look(result, labels.get(seat, result.board))
            table, taps[seat] = table.told(seat, *said), taps[seat] + cost
    return table, taps


def _look(result: Result, label: Board) -> tuple[list[Answer], int]:
    """Answers a look: every tick, and the Giants' places that the frame left out."""
    ticks = {space: space in label.validated for space in result.board.faceup}
    added = [answer(result, space, label[space]) for space in result.unseen_giants if label[space] != EMPTY]
    changed = sum(tick != (space in result.validated) for space, tick in ticks.items())
    return [*added, confirmation(result, ticks, result.unseen_giants)], 1 + changed + _TO_PICK_A_CARD * len(added)
