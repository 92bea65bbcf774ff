"""Games and their entries, as they are stored, with what is still open in them."""

from dataclasses import dataclass
from functools import cached_property

from pixies.play.sheet import Sheet
from scoring.checks import Notice, TableNotice, check_table
from scoring.game import Standing, standings, winners
from scoring.round_score import ROUNDS, shows_flower_power
from scoring.text import Text

#: The warnings about a setting of the whole game, each with the expansion and the setting that mends it.
EXPANSION_REMEDIES = {
    "flower_power_off": ("flower_power", True),
    "flower_power_unseen": ("flower_power", False),
    "little_giants_off": ("little_giants", True),
}
#: With Flower Power, so many faceup cards show none of its own less than once in a hundred times.
_TOO_MANY_PLAIN_CARDS = 26


@dataclass(frozen=True, eq=False)
class Entry:
    """The place of one player's round in a game, or a board on its own."""

    id: str
    created: str
    game_id: str | None
    player: str | None
    revision: int
    sheet: Sheet


@dataclass(frozen=True)
class Check:
    """The warnings across a round's tableaux that one tap dismisses. `key` names them in `Game.dismissed`."""

    key: str
    round_number: int
    notices: list[TableNotice]


def counts_key(round_number: int) -> str:
    return f"{round_number}:counts"


@dataclass(frozen=True)
class Game:
    """`players` are in the order in which they were named, and `seats` clockwise as the last table photo had them."""

    id: str
    created: str
    players: tuple[str, ...]
    flower_power: bool
    little_giants: bool
    entries: tuple[Entry, ...]
    seats: tuple[str, ...] = ()
    dismissed: tuple[str, ...] = ()
    ended: str | None = None

    def round(self, number: int) -> dict[str, Entry]:
        entries = {str(entry.player): entry for entry in self.entries if entry.sheet.round_number == number}
        return {player: entries[player] for player in self.players}

    def unscored(self, round_number: int) -> list[Entry]:
        return [entry for entry in self.round(round_number).values() if entry.sheet.total is None]

    @cached_property
    def current_round(self) -> int | None:
        """None once every round is in."""
        return next((number for number in ROUNDS if self.unscored(number)), None)

    @cached_property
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
        return bool(self.checks or self.expansion_notices) or any(entry.sheet.provisional for entry in self.entries)

    @cached_property
    def checks(self) -> list[Check]:
        """Those of the rounds that every player has in."""
        checks: dict[str, Check] = {}
        for number in ROUNDS:
            boards = {p: e.sheet.board for p, e in self.round(number).items() if e.sheet.board and e.sheet.score}
            found = check_table(boards, len(self.players), self.flower_power, self.little_giants)
            # An open question about the stacks is the same doubt as unequal counts.
            asking = any(entry.sheet.asks_about_stacks for entry in self.round(number).values())
            for notice in () if self.unscored(number) else found:
                of_counts = notice.code in ("fewer_cards", "more_cards")
                key = counts_key(number) if of_counts else f"{number}:{notice.code}"
                if key not in self.dismissed and not (of_counts and asking):
                    checks.setdefault(key, Check(key, number, [])).notices.append(notice)
        return list(checks.values())

    @cached_property
    def expansion_notices(self) -> list[Notice]:
        notices = {n.code: n for entry in self.entries for n in entry.sheet.notices if n.code in EXPANSION_REMEDIES}
        boards = [entry.sheet.board for entry in self.entries if entry.sheet.board]
        unseen = sum(len(board.faceup) for board in boards) >= _TOO_MANY_PLAIN_CARDS
        if self.flower_power and unseen and not any(map(shows_flower_power, boards)):
            message = Text("Flower Power is on, but none of its cards has shown in this game.")
            notices["flower_power_unseen"] = Notice("flower_power_unseen", message)
        return [notice for code, notice in notices.items() if code not in self.dismissed]

    def parts(self, player: str, round_number: int) -> dict[str, int]:
        """A round's points by category, with crosses negative. A bare total is all "other"."""
        sheet = self.round(round_number)[player].sheet
        if score := sheet.score:
            parts = ("validated", "spirals", "zone", "facedown", "giants")
            return {"crosses": -score.crosses, **{part: getattr(score, part) for part in parts}}
        return dict(sheet.subtotals) or {"other": sheet.typed_total or 0}
