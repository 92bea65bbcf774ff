"""Games and their seats, with what is still open in them. Their fields are part of the database's schema version."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from pixies.play.facts import Dismissed, TableSeated
from pixies.play.result import Result
from scoring.board import Board
from scoring.breakdown import points_by_part
from scoring.checks import Notice, TableNotice, check_table, same_tableau
from scoring.game import Standing, standings, winners
from scoring.round_score import ROUNDS, shows_flower_power
from scoring.text import Text, listed

EXPANSIONS = {"flower_power": "Flower Power", "little_giants": "Little Giants"}
#: The warnings about a setting of the whole game, each with the expansion and the setting that mends it.
EXPANSION_REMEDIES = {
    "flower_power_guessed": ("flower_power", True),
    "flower_power_off": ("flower_power", True),
    "flower_power_unseen": ("flower_power", False),
    "little_giants_off": ("little_giants", True),
}
#: The key of a check of proposed seats begins with this.
SEATS = "seats:"
#: With Flower Power, fewer than one game in a hundred has this many faceup cards and none of that expansion.
_TOO_MANY_PLAIN_CARDS = 26
#: Two different tableaux may share this many cards through misreading.
_MAY_BE_MISREAD = 2


class Seat(Struct, frozen=True):
    """One player's place in one round, or the place of a single board.

    `revision` is the journal's, as of its result.
    """

    id: str
    created: str
    result: Result
    game_id: str | None = None
    player: str = ""
    revision: int = 0

    @property
    def round_number(self) -> int:
        return self.result.rules.round_number


@dataclass(frozen=True)
class Check:
    """The warnings across a round's tableaux that one tap dismisses. `key` names them in `Game.dismissed`."""

    key: str
    round_number: int
    notices: list[TableNotice]


def expansions_shown(boards: Collection[Board]) -> dict[str, bool]:
    """Gives a first guess at a game's settings."""
    return {
        "flower_power": any(map(shows_flower_power, boards)),
        "little_giants": any(board.giants for board in boards),
    }


def counts_key(round_number: int) -> str:
    return f"{round_number}:counts"


def seats_key(table: TableSeated) -> str:
    return SEATS + table.table


def _tableaux_twice(round_number: int, boards: Mapping[str, Board]) -> list[Check]:
    """Finds tableaux that were given to several players. The key of such a check names one of the shared cards."""
    checks, left = [], dict(boards)
    while left:
        player = next(iter(left))
        board = left.pop(player)
        shared = {other: cards for other in left if (cards := _shared_as_one_tableau(board, left[other]))}
        if shared:
            holders = [player, *shared]
            message = Text("{players} were given the same cards.", players=listed(holders))
            notice = TableNotice("same_tableau", message, dict.fromkeys(holders, ()))
            checks.append(Check(f"{round_number}:same_card:{min(shared[holders[1]])}", round_number, [notice]))
        left = {other: theirs for other, theirs in left.items() if other not in shared}
    return checks


def _shared_as_one_tableau(board: Board, other: Board) -> set[str]:
    cards, others = ({card.id for card in seen.faceup.values()} for seen in (board, other))
    is_one = same_tableau(board, other) and (cards == others or len(cards & others) > _MAY_BE_MISREAD)
    return cards & others if is_one else set()


class Game(Struct, frozen=True, dict=True):
    """`ended` is when every round was first in. `tables` are the photos of the table that are seated, latest last."""

    id: str
    created: str
    players: tuple[str, ...]
    #: This is None if no card tells, and nobody has said.
    flower_power: bool | None = False
    little_giants: bool = False
    seats: tuple[Seat, ...] = ()
    clockwise: tuple[str, ...] = ()
    dismissed: tuple[str, ...] = ()
    tables: tuple[TableSeated, ...] = ()
    ended: str | None = None
    #: Once a game has been final, changes to My deck no longer change its Giants.
    was_final: bool = False
    #: These go by player. Like the seats, they are stored apart.
    avatars: dict[str, int] = {}

    def round(self, number: int) -> dict[str, Seat]:
        seats = {seat.player: seat for seat in self.seats if seat.round_number == number}
        return {player: seats[player] for player in self.players}

    @property
    def date(self) -> str:
        return self.ended or self.created

    @property
    def revisions(self) -> dict[str, int]:
        return {seat.id: seat.revision for seat in self.seats}

    def revisions_in(self, round_number: int) -> dict[str, int]:
        return {seat.id: seat.revision for seat in self.round(round_number).values()}

    @property
    def first_seats(self) -> dict[str, str]:
        """Each player's seat in round 1. It identifies the player, even after a change of name."""
        return {player: seat.id for player, seat in self.round(ROUNDS[0]).items()}

    def seat_of(self, tableau: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.result.tableau == tableau), None)

    def table_of(self, round_number: int) -> TableSeated | None:
        return next((table for table in self.tables[::-1] if table.round_number == round_number), None)

    def unscored(self, round_number: int) -> list[Seat]:
        return [seat for seat in self.round(round_number).values() if seat.result.total is None]

    @cached_property
    def current_round(self) -> int | None:
        """The first round that lacks a score, or None once every round is in."""
        return next((number for number in ROUNDS if self.unscored(number)), None)

    @cached_property
    def standings(self) -> list[Standing]:
        totals = {(seat.player, seat.round_number): seat.result.total for seat in self.seats}
        return standings(self.players, {place: total for place, total in totals.items() if total is not None})

    @property
    def winners(self) -> list[str]:
        return winners(self.standings)

    @property
    def provisional(self) -> bool:
        return bool(self.checks or self.expansion_notices) or any(seat.result.provisional for seat in self.seats)

    @property
    def is_final(self) -> bool:
        return not self.current_round and not self.provisional

    @cached_property
    def checks(self) -> list[Check]:
        """The warnings across tableaux.

        Most wait for a full round, but a tableau or card at two seats shows at once.
        """
        checks: dict[str, Check] = {}
        for number in ROUNDS:
            boards = {p: seat.result.board for p, seat in self.round(number).items() if seat.result.contents}
            for check in _tableaux_twice(number, boards):
                boards = {p: board for p, board in boards.items() if p not in [*check.notices[0].spaces][1:]}
                checks |= {} if check.key in self.dismissed else {check.key: check}
            found = check_table(boards, len(self.players), bool(self.flower_power), self.little_giants)
            # An open question about the stacks is the same doubt as unequal counts.
            asking = any(seat.result.asks_about_stacks for seat in self.round(number).values())
            for notice in (notice for notice in found if notice.code == "same_card" or not self.unscored(number)):
                of_counts = notice.code in ("fewer_cards", "more_cards")
                key = counts_key(number) if of_counts else f"{number}:{notice.code}"
                if notice.code == "same_card":
                    key += next(f":{boards[player][space]}" for player, (space,) in notice.spaces.items())
                if key not in self.dismissed and not (of_counts and asking):
                    checks.setdefault(key, Check(key, number, [])).notices.append(notice)
        return [*checks.values(), *filter(None, map(self.proposed_seats, ROUNDS))]

    def proposed_seats(self, round_number: int) -> Check | None:
        """Gives the check of a round's proposed seats, until a player has confirmed or changed them."""
        table = self.table_of(round_number)
        if not table or not table.is_proposed or seats_key(table) in self.dismissed:
            return None
        players = {seat.player: () for seat in map(self.seat_of, table.tableaux) if seat and seat.result.contents}
        notice = TableNotice("proposed_seats", Text("Is each name on the right cards?"), players)
        return Check(seats_key(table), round_number, [notice]) if players else None

    def is_in_doubt(self, seat: Seat) -> bool:
        """Says whether a seat is provisional itself, or is named by a check of its round."""
        checks = (check for check in self.checks if check.round_number == seat.round_number)
        return seat.result.provisional or any(
            seat.player in notice.spaces for check in checks for notice in check.notices
        )

    def dismissing(self, key: str) -> Dismissed:
        tableaux = tuple(seat.result.tableau for seat in self.seats if key.startswith(f"{seat.round_number}:"))
        return Dismissed(key, tableaux)

    @cached_property
    def expansion_notices(self) -> list[Notice]:
        notices = {n.code: n for seat in self.seats for n in seat.result.notices if n.code in EXPANSION_REMEDIES}
        boards = [seat.result.board for seat in self.seats]
        unseen = sum(len(board.faceup) for board in boards) >= _TOO_MANY_PLAIN_CARDS
        if self.flower_power and unseen and not any(map(shows_flower_power, boards)):
            message = Text("Flower Power is on, but none of its cards has shown in this game.")
            notices["flower_power_unseen"] = Notice("flower_power_unseen", message)
        return [notice for code, notice in notices.items() if code not in self.dismissed]

    def total_after(self, player: str, round_number: int) -> int:
        return sum(self.round(number)[player].result.total or 0 for number in ROUNDS[:round_number])

    def parts(self, player: str, round_number: int) -> dict[str, int]:
        """Gives a round's points by category, with crosses negative. A bare total is all "other"."""
        result = self.round(round_number)[player].result
        if result.score:
            return points_by_part(result.score)
        return dict(result.counted.parts if result.counted else {}) or {"other": result.total or 0}
