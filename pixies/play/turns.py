"""Works out whose cards a photo shows, from the earlier photos."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pixies.play.facts import Photo
from pixies.play.game import Game, Seat
from pixies.play.journal import Journal
from scoring.round_score import ROUNDS

#: The weight of the stacking habit. The photographer may move between rounds, but a habit lasts all evening.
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
    """Where a tableau lies in its photo, and how its player stacks. `habit` holds the shares fanned and dropped."""

    middle: complex
    habit: complex

    def unlike(self, other: "Sitter") -> float:
        return abs(self.middle - other.middle) ** 2 + _FOR_THE_HABIT * abs(self.habit - other.habit) ** 2


def as_they_sat(before: Mapping[str, Sitter], now: Sequence[Sitter]) -> list[str]:
    """Gives the players for today's tableaux. Their clockwise order stays, turned to fit the earlier photo best."""
    players = [*before]
    turned = (players[first:] + players[:first] for first in range(len(players)))
    return min(
        turned, key=lambda order: sum(before[player].unlike(sitter) for player, sitter in zip(order, now, strict=True))
    )


def _taken_alone(journal: Journal, game: Game, number: int, author: str) -> list[str]:
    """Gives the players of a round whom this phone photographed one by one, in that order."""
    at_a_table = {tableau for table in game.tables for tableau in table.tableaux}
    taken = {}
    for player, seat in game.round(number).items() if number in ROUNDS else ():
        first = next((entry for entry in journal.standing(seat.result.tableau) if isinstance(entry.fact, Photo)), None)
        if first and first.is_by(author) and seat.result.tableau not in at_a_table:
            taken[first.number] = player
    return [taken[order] for order in sorted(taken)]
