"""A game: its players, and who leads."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scoring.errors import GameError
from scoring.round_score import ROUNDS
from scoring.text import Text

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class Standing:
    """One player's rounds, with None for one not scored yet. Tied players share a place."""

    player: str
    rounds: tuple[int | None, ...]
    total: int
    place: int


def tidy_name(name: str) -> str:
    """One name, however a keyboard composes its accents. Control characters go."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(letter for letter in name if unicodedata.category(letter) not in ("Cc", "Cs"))


def check_players(names: Sequence[str]) -> tuple[str, ...]:
    """The names, tidied. Raises `GameError`."""
    players = tuple(filter(None, map(tidy_name, names)))
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise GameError(
            Text(
                "A game needs {fewest} to {most} named players, not {count}.",
                fewest=MIN_PLAYERS,
                most=MAX_PLAYERS,
                count=len(players),
            )
        )
    if len({name.casefold() for name in players}) < len(players):
        raise GameError(Text("Two players have the same name; give each their own."))
    if any(len(name) > MAX_NAME_LENGTH for name in players):
        raise GameError(Text("A name may have {limit} characters at most.", limit=MAX_NAME_LENGTH))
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
