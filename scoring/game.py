"""A game: its players, and who leads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scoring.errors import GameError
from scoring.round_score import ROUNDS
from scoring.text import Text
from scoring.typed_names import as_seen, tidy_name

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class Standing:
    """One player's rounds, with None for one not scored yet. Tied players share a place."""

    player: str
    rounds: tuple[int | None, ...]
    total: int
    place: int


def check_player_count(count: int) -> None:
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        message = Text(
            "A game needs {fewest} to {most} named players, not {count}.",
            fewest=MIN_PLAYERS,
            most=MAX_PLAYERS,
            count=count,
        )
        raise GameError(message)


def check_players(names: Sequence[str]) -> tuple[str, ...]:
    """Gives the names, tidied. Raises `GameError`."""
    players = tuple(filter(None, map(tidy_name, names)))
    check_player_count(len(players))
    if len({*map(as_seen, players)}) < len(players):
        raise GameError(Text("Two players have the same name; give each their own."))
    if any(len(name) > MAX_NAME_LENGTH for name in players):
        raise GameError(Text("A name may have {limit} characters at most.", limit=MAX_NAME_LENGTH))
    return players


def standings(players: Sequence[str], totals: Mapping[tuple[str, int], int]) -> list[Standing]:
    """Gives the standings, best first. `totals` maps a player and a round number to that round's score."""
    rounds = {player: tuple(totals.get((player, number)) for number in ROUNDS) for player in players}
    sums = {player: sum(points or 0 for points in rounds[player]) for player in players}
    return [
        Standing(player, rounds[player], sums[player], 1 + sum(other > sums[player] for other in sums.values()))
        for player in sorted(players, key=lambda player: -sums[player])
    ]


def winners(table: Sequence[Standing]) -> list[str]:
    """Gives nobody until every round is scored, and several players on a tie."""
    if any(None in standing.rounds for standing in table):
        return []
    return [standing.player for standing in table if standing.place == 1]
