"""Keeps a game's seats in step with who its journal says is playing."""

from sqlite3 import Connection

from msgspec.structs import replace

from pixies.play.facts import Named, Seated, Statements
from pixies.play.game import Seat
from pixies.play.journal import Journal
from pixies.service.actions import new_id
from pixies.storage import deleted, games, seats
from scoring.game import check_players


def follow(db: Connection, journal: Journal, game_id: str) -> tuple[list[Seat], Statements]:
    """Adds, renames and removes seats as the journal says.

    Gives the seats whose round must be derived again. It also gives the facts that empty a returning seat if another
    player has taken its tableau. Raises `GameError` if an Undo would leave two of one name, too few or too many.
    """
    ever = [entry.fact.seats for entry in journal.of(game_id) if isinstance(entry.fact, Named)]
    names = dict.fromkeys(ever) | {said.seats: said.name for said in journal.facts(game_id, Named)}
    before = {seat.id: seat for seat in seats.of_game(db, game_id)}
    for seat_id, name in ((seat_id, name) for seat_ids, name in names.items() for seat_id in seat_ids):
        if name is None:
            deleted.add(db, seat_id, for_a_while=False)
        else:
            deleted.take_back(db, seat_id)
            seats.save(db, replace(seats.get(db, seat_id), player=name))
    games.set_players(db, games.get(db, game_id), check_players([name for name in names.values() if name]))
    after = {seat.id: seat for seat in seats.of_game(db, game_id)}
    moved = [(before | after)[seat_id] for seat_id in before.keys() ^ after.keys()]
    taken = [seat for seat in moved if seat.id in after and seats.concerned(db, [seat.result.tableau]) != [seat]]
    return [seat for seat in moved if seat.result.contents or seat in taken], [
        (seat.id, Seated(new_id())) for seat in taken
    ]
