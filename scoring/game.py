"""A game: its players, and who leads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scoring.errors import GameError
from scoring.round_score import ROUNDS

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class Standing:
    """One player's rounds, with None for one not scored yet. Tied players share a place."""

    player: str
    rounds: tuple[int | None, ...]
    total: int
    place: int


def check_players(names: Sequence[str]) -> tuple[str, ...]:
    """The names, tidied. Raises `GameError`."""
    players = tuple(" ".join(name.split()) for name in names if name.strip())
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise GameError(f"A game needs {MIN_PLAYERS} to {MAX_PLAYERS} named players, not {len(players)}.")
    if len({name.casefold() for name in players}) < len(players):
        raise GameError("Two players have the same name; give each their own.")
    if any(len(name) > MAX_NAME_LENGTH for name in players):
        raise GameError(f"A name may have {MAX_NAME_LENGTH} characters at most.")
    return players


def standings(players: Sequence[str], totals: Mapping[tuple[str, int], int]) -> list[Standing]:
    """Best first. `totals` maps a player and a round number to that round's score."""
    rounds = {player: tuple(totals.get((player, number)) for number in ROUNDS) for player in players}
    sums = {player: sum(points or 0 for points in rounds[player]) for player in players}
    return [
        Standing(player, rounds[player], sums[player], 1 + sum(other > sums[player] for other in sums.values()))
        for player in sorted(players, key=lambda player: -sums[player])
    ]


def winners(table: Sequence[Standing]) -> list[str]:
    """Nobody until every round is scored, and several on a tie."""
    if any(None in standing.rounds for standing in table):
        return []
    return [standing.player for standing in table if standing.place == 1]
