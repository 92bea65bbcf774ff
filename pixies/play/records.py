"""Finds the records that a game broke. The first game, and a person's first, break none."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pixies.play.game import Game
from scoring.text import Text, listed


class Bests(NamedTuple):
    game: int
    round: int


def records_broken(game: Game, earlier: Mapping[str, Bests]) -> Iterator[Text]:
    """`earlier` goes by names in lower case. A person's own record is left out where it is everyone's too."""
    if not (game.is_final and earlier):
        return
    now = {row.player: Bests(row.total, max(points or 0 for points in row.rounds)) for row in game.standings}
    for kind in Bests._fields:
        points = {player: getattr(bests, kind) for player, bests in now.items()}
        before = {key: getattr(bests, kind) for key, bests in earlier.items()}
        most, to_beat = max(points.values()), max(before.values())
        holders = [player for player in points if points[player] == most > to_beat]
        if holders:
            yield _of_all(kind, players=listed(holders), points=most, before=to_beat)
        for player, scored in points.items():
            if player not in holders and scored > before.get(player.casefold(), scored):
                yield _personal(kind, player=player, points=scored, before=before[player.casefold()])


def _of_all(kind: str, **fields: object) -> Text:
    if kind == "game":
        return Text("Highest total ever: {points} for {players}, beating {before}.", **fields)
    return Text("Best round ever: {points} for {players}, beating {before}.", **fields)


def _personal(kind: str, **fields: object) -> Text:
    if kind == "game":
        return Text("{player}'s highest total: {points}, beating {before}.", **fields)
    return Text("{player}'s best round: {points}, beating {before}.", **fields)
