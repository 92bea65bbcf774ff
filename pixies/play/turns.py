"""Whose cards a photo shows, where the earlier photos tell."""

from collections.abc import Mapping, Sequence

from pixies.play.facts import Photo
from pixies.play.game import Game, Seat
from pixies.play.journal import Journal
from scoring.round_score import ROUNDS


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


def as_they_sat(before: Mapping[str, complex], now: Sequence[complex]) -> list[str]:
    """The players round a table, as near as can be to their places in an earlier photo. Both go clockwise."""
    players = [*before]
    turned = (players[first:] + players[:first] for first in range(len(players)))
    return min(turned, key=lambda order: sum(abs(before[own] - at) ** 2 for own, at in zip(order, now, strict=True)))


def _taken_alone(journal: Journal, game: Game, number: int, author: str) -> list[str]:
    """The players of a round whose first photo this phone took, of their tableau alone, in that order."""
    at_a_table = {tableau for table in game.tables for tableau in table.tableaux}
    taken = {}
    for player, seat in game.round(number).items() if number in ROUNDS else ():
        first = next((own for own in journal.standing(seat.result.tableau) if isinstance(own.fact, Photo)), None)
        if first and first.is_by(author) and seat.result.tableau not in at_a_table:
            taken[first.number] = player
    return [taken[order] for order in sorted(taken)]
