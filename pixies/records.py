"""Games and their entries, as the store returns them."""

from dataclasses import dataclass

from pixies.sheet import Sheet
from scoring.checks import TableNotice, check_table
from scoring.game import Standing, standings, winners


@dataclass(frozen=True)
class Entry:
    """One player's round of a game, or a board on its own."""

    id: str
    created: str
    game_id: str | None
    player: str | None
    revision: int
    can_undo: bool
    sheet: Sheet


@dataclass(frozen=True)
class Game:
    id: str
    created: str
    players: tuple[str, ...]
    flower_power: bool
    little_giants: bool
    entries: tuple[Entry, ...]

    def round(self, number: int) -> dict[str, Entry]:
        return {str(entry.player): entry for entry in self.entries if entry.sheet.round_number == number}

    @property
    def standings(self) -> list[Standing]:
        totals = {
            (str(entry.player), entry.sheet.round_number): total
            for entry in self.entries
            if (total := entry.sheet.total) is not None
        }
        return standings(self.players, totals)

    @property
    def winners(self) -> list[str]:
        return winners(self.standings)

    @property
    def provisional(self) -> bool:
        return any(entry.sheet.questions for entry in self.entries)

    def table_notices(self, round_number: int) -> list[TableNotice]:
        """None until every player's round is in."""
        sheets = {player: entry.sheet for player, entry in self.round(round_number).items()}
        if any(sheet.total is None for sheet in sheets.values()):
            return []
        return check_table({player: sheet.board for player, sheet in sheets.items() if sheet.board}, len(self.players))
