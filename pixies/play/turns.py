"""Whose cards a photo shows, where the earlier photos tell."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pixies.play.facts import Photo
from pixies.play.game import Game, Seat
from pixies.play.journal import Journal
from scoring.round_score import ROUNDS

#: The photographer may move between rounds, but a player stacks alike all evening.
_FOR_THE_HABIT = 0.7


def whose_turn(journal: Journal, game: Game, author: str) -> Seat | None:
    """A phone takes the same players as in the round before, or else goes on round the table."""
    number = game.current_round
    if number is None:
        return None
    unscored = {seat.player: seat for seat in game.unscored(number)}
    if len(unscored) == 1:
        return unscored.popitem()[1]
    if before := _taken_alone(journal, game, number - 1, author):
        return next((unscored[player] for player in before if player in unscored), None)
    if taken := _taken_alone(journal, game, number, author):
        order = game.clockwise or game.players
        after = order.index(taken[-1]) + 1
        return next(unscored[player] for player in order[after:] + order[:after] if player in unscored)
    return None


class Sitter(NamedTuple):
    """Where a tableau lies, in shares of its photo, and the shares of its stacks that are fanned, and dropped."""

    middle: complex
    habit: complex

    def unlike(self, other: "Sitter") -> float:
        return abs(self.middle - other.middle) ** 2 + _FOR_THE_HABIT * abs(self.habit - other.habit) ** 2


def as_they_sat(before: Mapping[str, Sitter], now: Sequence[Sitter]) -> list[str]:
    """The players in the same order round the table, each as like their earlier self as can be. Both go clockwise."""
    players = [*before]
    turned = (players[first:] + players[:first] for first in range(len(players)))
    return min(
        turned, key=lambda order: sum(before[player].unlike(sitter) for player, sitter in zip(order, now, strict=True))
    )


def _taken_alone(journal: Journal, game: Game, number: int, author: str) -> list[str]:
    """The players of a round whose first photo this phone took, of their tableau alone, in that order."""
    at_a_table = {tableau for table in game.tables for tableau in table.tableaux}
    taken = {}
    for player, seat in game.round(number).items() if number in ROUNDS else ():
        first = next((entry for entry in journal.standing(seat.result.tableau) if isinstance(entry.fact, Photo)), None)
        if first and first.is_by(author) and seat.result.tableau not in at_a_table:
            taken[first.number] = player
    return [taken[order] for order in sorted(taken)]
