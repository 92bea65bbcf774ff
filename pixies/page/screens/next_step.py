"""What the pinned button of a game leads to."""

from dataclasses import dataclass

from pixies.play.game import Entry, Game


@dataclass(frozen=True)
class NextStep:
    """The next player to photograph. `whole_table` leads where the round is untouched and the seats are known."""

    entry: Entry
    untouched: bool
    whole_table: bool


def next_step(game: Game, after: Entry | None = None) -> NextStep | None:
    """`after` a board, the next seat of the same round; otherwise the first that is missing."""
    number = after.sheet.round_number if after else game.current_round
    unscored = game.unscored(number) if number else []
    if not unscored:
        return None
    seat = game.players.index(str(after.player)) if after else 0
    entry = min(unscored, key=lambda entry: (game.players.index(str(entry.player)) - seat) % len(game.players))
    untouched = len(unscored) == len(game.players)
    return NextStep(entry, untouched, untouched and bool(game.seats))
