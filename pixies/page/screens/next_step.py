"""What the pinned button of a game leads to."""

from dataclasses import dataclass

from pixies.play.game import Game, Seat


@dataclass(frozen=True)
class NextStep:
    """The next player to photograph. `whole_table` leads where the round is untouched and the seats are known."""

    seat: Seat
    untouched: bool
    whole_table: bool


def next_step(game: Game, after: Seat | None = None) -> NextStep | None:
    """`after` a board, the next seat of the same round; otherwise the first that is missing."""
    number = after.round_number if after else game.current_round
    unscored = game.unscored(number) if number else []
    if not unscored:
        return None
    start = game.players.index(after.player) if after else 0
    seat = min(unscored, key=lambda seat: (game.players.index(seat.player) - start) % len(game.players))
    untouched = len(unscored) == len(game.players)
    return NextStep(seat, untouched, untouched and bool(game.clockwise))
