"""A photo of the whole table that waits for its players: they pick their tableaux, or start a game with it."""

from dataclasses import dataclass, replace
from functools import cached_property

from pixies.play.derive_game import successors
from pixies.play.facts import TableSeated
from pixies.play.game import Game, Seat
from pixies.play.result import in_play
from pixies.service.holders import board_in, holder_of
from pixies.service.tables import has_been_seated, tableaux_in
from pixies.storage import games, photos, tables
from pixies.storage.tables import TablePhoto
from pixies.views.screens.new_game import new_game_with
from pixies.views.screens.table_photo import Mark, ShownTable
from pixies.views.screens.visit import Screen, Visit
from scoring.round_score import ROUNDS, score
from vision.decode.tableaux import decode
from vision.decoded import Tableau

#: In the address, this stands for a tableau that is nobody's so far.
_NOBODY = "x"
#: In the address, this says that the players sit in the same order as before, but turned.
_TURNED = "turned"
#: For each tableau, its player's index in the game.
Chosen = list[int | None]


def as_seated(seated: TableSeated, game: Game) -> str:
    return _spelt([game.players.index(seat.player) if seat else None for seat in map(game.seat_of, seated.tableaux)])


def _spelt(chosen: Chosen) -> str:
    """Spells the choice for the address."""
    return "".join(_NOBODY if index is None else str(index) for index in chosen)


def seating(visit: Visit) -> Screen:
    db, table = visit.db, tables.get(visit.db, visit.address["table"])
    read, game = decode([photos.sighting(db, photo) for photo in table.photo_ids]), games.find(db, table.game_id)
    if game is None or ("new" in visit.address and not has_been_seated(visit.journal, table, game)):
        return new_game_with(visit, table, read)
    seated = next((fact for fact in game.tables if fact.table == table.id), None)
    if seated and ("seats" not in visit.address or "first" in visit.address):  # another phone was quicker
        visit = replace(visit, address={"seats": as_seated(seated, game)})
    return "seating.html", {"seating": Seating(visit, table, read, game), "game": game}


@dataclass(frozen=True)
class Seating:
    visit: Visit
    photo: TablePhoto
    read: list[Tableau]
    game: Game

    @cached_property
    def seated_in(self) -> int | None:
        return next((fact.round_number for fact in self.game.tables if fact.table == self.photo.id), None)

    @cached_property
    def was_seated(self) -> bool:
        return has_been_seated(self.visit.journal, self.photo, self.game)

    @cached_property
    def _holders(self) -> list[Seat | None]:
        """For each tableau, the seat that has its cards from another photo."""
        db = self.visit.db
        found = [holder_of(db, board_in(db, photo), self.game.seats) for photo in self.photo.photo_ids]
        return [None if self.was_seated or seat in found[:index] else seat for index, seat in enumerate(found)]

    @cached_property
    def seen_before_in(self) -> int | None:
        """The round whose cards this photo shows again. One tableau of a finished round may be alike by chance."""
        rounds = [seat.round_number for seat in self._holders if seat]
        again = (n for n in ROUNDS[::-1] if rounds.count(n) > (0 if n == self.game.current_round else 1))
        return next(again, None)

    @cached_property
    def number(self) -> int:
        if self.visit.number("round") in ROUNDS:
            return self.visit.number("round")
        return self.seated_in or self.photo.round or self.seen_before_in or self.game.current_round or ROUNDS[-1]

    @cached_property
    def _seats(self) -> list[Seat]:
        return [*self.game.round(self.number).values()]

    @cached_property
    def chosen(self) -> Chosen:
        if "seats" not in self.visit.address:
            return [self._seats.index(seat) if seat in self._seats else None for seat in self._holders]
        free = {str(index): index for index in range(len(self._seats))}
        letters = self.visit.address["seats"].ljust(len(self.read))[: len(self.read)]
        return self._with_the_last([free.pop(letter, None) for letter in letters])

    def _with_the_last(self, chosen: Chosen) -> Chosen:
        """Gives the last tableau to the last player, who then needs no tap."""
        left = [index for index in range(len(self._seats)) if index not in chosen]
        return (
            [left[0] if player is None else player for player in chosen]
            if len(left) == chosen.count(None) == 1
            else chosen
        )

    @cached_property
    def one_tap_does(self) -> bool:
        """Whether one player's tableau settles all the others, because the order round the table is known."""
        is_afresh = self.visit.address.get("seats", _TURNED) == _TURNED and not any(
            player is not None for player in self.chosen
        )
        return is_afresh and len(self.game.clockwise) == len(self._seats) == len(self.read)

    def _is_complete(self, chosen: Chosen) -> bool:
        return len(chosen) - chosen.count(None) == min(len(chosen), len(self._seats))

    @cached_property
    def who(self) -> int | None:
        """The player who picks now. Those with no score yet come first."""
        if self._is_complete(self.chosen):
            return None
        order = sorted(range(len(self._seats)), key=lambda index: self._seats[index].result.total is not None)
        wanted = [self.visit.number("who")] * ("who" in self.visit.address)
        return next(index for index in (*wanted, *order) if index in order and index not in self.chosen)

    def _after_a_tap_on(self, tableau: int, who: int) -> Chosen:
        if not self.one_tap_does:
            return self._with_the_last([who if n == tableau else player for n, player in enumerate(self.chosen)])
        order = [self.game.players.index(player) for player in self.game.clockwise]
        return [order[(order.index(who) + n - tableau) % len(order)] for n in range(len(order))]

    @cached_property
    def _tableaux(self) -> tuple[str, ...]:
        journal = self.visit.journal
        in_the_photo = tableaux_in(self.visit.db, journal, self.photo, self.game, self.number)
        return successors(journal, self.game, in_the_photo)

    def replaced_by(self, chosen: Chosen) -> list[str]:
        """Gives the players who would lose a score."""
        seats = (self._seats[index] for index in chosen if index is not None)
        return [s.player for s in seats if s.result.total is not None and s.result.tableau not in self._tableaux]

    def seats_for(self, chosen: Chosen) -> dict[str, str | None]:
        return {f"tableau {n}": None if index is None else self._seats[index].id for n, index in enumerate(chosen)}

    @property
    def missing(self) -> list[str]:
        return [player for index, player in enumerate(self.game.players) if index not in self.chosen]

    def address(self, **changed: object) -> dict[str, object]:
        kept = {name: self.visit.address.get(name) for name in ("seats", "who")}
        return {"table": self.photo.id, "round": self.number, "first": None if self.seated_in else 1, **kept, **changed}

    @cached_property
    def table(self) -> ShownTable:
        return ShownTable(self.photo, [self._mark(index) for index in range(len(self.read))])

    def _mark(self, index: int) -> Mark:
        tableau, player = self.read[index], self.chosen[index]
        total: int | None = score(tableau.board, self.number, self.game.flower_power).total
        provisional = bool(tableau.questions or in_play(tableau.unseen, self.game.little_giants))
        if holder := self.game.seat_of(self._tableaux[index]):  # this total includes the answers that were given
            result = holder.result.under(self._seats[0].result.rules)
            total, provisional = result.total, result.provisional
        shown = self.photo.outlines[index], total, provisional, None if player is None else self.game.players[player]
        if self.who is None:
            return Mark(*shown)
        after = self._after_a_tap_on(index, self.who)
        if self._is_complete(after) and not self.replaced_by(after) and len(after) >= len(self._seats):
            return Mark(*shown, seats=self.seats_for(after))
        return Mark(*shown, address=self.address(seats=_spelt(after), who=None))
