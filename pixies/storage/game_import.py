"""Reads a game's JSON export back."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import replace

from pixies.play.board_files import written_from_dict
from pixies.play.facts import Fact, Written
from pixies.play.game import Game
from pixies.play.game_export import FORMAT
from pixies.play.typed import typed_score
from pixies.storage.upgrades import old_exports
from scoring.board_file import check_sizes
from scoring.errors import GameError, PixiesError
from scoring.game import check_player_count, check_players
from scoring.round_score import ROUNDS
from scoring.text import Text
from scoring.typed_names import tidy_name

_YEARS = range(2000, 3000)
_ROUND_ASTRAY = Text("A round in this file stands twice, or belongs to none of its players.")


class _Round(Struct):
    round: int
    player: str
    total: int | None = None
    subtotals: dict[str, int] = {}
    board: Any = None
    provisional: bool = False
    score: Any = None


class _Export(Struct):
    created: str
    players: list[str]
    flower_power: bool | None
    little_giants: bool
    rounds: list[_Round]
    id: str | int | None = None
    ended: str | None = None
    dismissed: tuple[str, ...] = ()
    totals: Any = None


@dataclass(frozen=True)
class GameFile:
    """`game` has no seats yet. `tableaux` has what the file says of each, by round and player.

    `totals` are the sums that the file states. They are never scored, and only show whether someone has edited one.
    """

    game: Game
    tableaux: dict[tuple[int, str], list[Fact]]
    totals: dict[tuple[object, ...], object]

    @property
    def scores(self) -> object:
        """All that two exports of a game must share to be the same, whatever was still in question."""
        sources = {place: said[0] for place, said in self.tableaux.items() if said}
        boards = {place: (s.contents, s.validated) if isinstance(s, Written) else s for place, s in sources.items()}
        return self.game.players, self.game.flower_power, self.game.little_giants, boards

    def has_the_dates_of(self, other: "GameFile") -> bool:
        """Compares only the dates that both files give, since an early export may not say when its game ended."""
        dates = ((self.game.created, other.game.created), (self.game.ended, other.game.ended))
        return all(datetime.fromisoformat(a) == datetime.fromisoformat(b) for a, b in dates if a and b)

    def has_the_totals_of(self, other: "GameFile") -> bool:
        return all(other.totals.get(place, total) == total for place, total in self.totals.items())


def is_game(value: object) -> bool:
    return isinstance(value, dict) and "rounds" in value and "grid" not in value


def game_from_dict(value: dict[str, Any]) -> GameFile:
    """Raises `GameError` or `BoardError`."""
    try:
        if value["format"] > FORMAT:
            raise GameError(Text("This game was exported by a newer version; update Pixies Scorer."))
        given = convert(value, _Export, strict=False)
        created, ended = _date(given.created), given.ended and _date(given.ended)
    except PixiesError:
        raise
    except (LookupError, TypeError, ValueError) as error:
        raise GameError(Text("This game file is incomplete or damaged; export the game again.")) from error
    _check_counts(given)
    called = old_exports.told_apart(given.players)
    players = check_players([called[name] for name in given.players])
    if any("\N{REPLACEMENT CHARACTER}" in player for player in players):
        raise GameError(Text("The names in this file are garbled; save it as UTF-8, or export it again."))
    tableaux = {(row.round, called.get(row.player, tidy_name(row.player))): _facts(row) for row in given.rounds}
    if len(tableaux) < len(given.rounds) or tableaux.keys() - {(n, player) for n in ROUNDS for player in players}:
        raise GameError(_ROUND_ASTRAY)
    game = Game(str(given.id), created, players, given.flower_power, given.little_giants)
    return GameFile(replace(game, dismissed=given.dismissed, ended=ended), tableaux, _totals(given))


def _check_counts(given: _Export) -> None:
    check_player_count(len(given.players))
    if len(given.rounds) > len(ROUNDS) * len(given.players):
        raise GameError(_ROUND_ASTRAY)
    check_sizes([*given.players, *(row.player for row in given.rounds)], "players")
    check_sizes([*given.dismissed], "dismissed")


def _totals(given: _Export) -> dict[tuple[object, ...], object]:
    totals: dict[tuple[object, ...], object] = {}
    for row in given.rounds:
        totals[row.round, row.player] = row.total
        totals[row.round, row.player, "score"] = row.score.get("total") if isinstance(row.score, dict) else None
    if isinstance(given.totals, dict):
        totals |= {(player,): total for player, total in given.totals.items()}
    return {place: total for place, total in totals.items() if total is not None}


def _date(text: str) -> str:
    date = datetime.fromisoformat(text)
    if date.year not in _YEARS:
        raise ValueError(text)
    return date.isoformat(timespec="seconds")


def _facts(row: _Round) -> list[Fact]:
    if not row.board:
        parts = {part: str(points) for part, points in row.subtotals.items()}
        return [] if row.total is None else [typed_score(str(row.total), parts)]
    written = written_from_dict(row.board)
    return [written] if "warnings" in row.board else old_exports.with_its_doubt(written, row.provisional)
