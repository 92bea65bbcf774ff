"""A photo of the whole table: who sits where in it, and in which round."""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from pixies.play.derive_game import successors
from pixies.play.facts import Dismissed, Photo, Seated, Statements, TableSeated
from pixies.play.game import Game
from pixies.play.journal import Journal
from pixies.service.actions import Actions, Reply, Seen, new_id
from pixies.service.holders import board_in, holder_of
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import games, seats, tables, unreachable
from pixies.storage.files import GoneError
from pixies.storage.tables import NEXT_ROUND, TablePhoto
from scoring.errors import GameError
from scoring.text import Text

actions = Actions()


def _seatings(journal: Journal, table: TablePhoto, game: Game) -> list[tuple[int, TableSeated]]:
    """Gives each time that this photo was seated, with the revision."""
    said = [(entry.revision, entry.fact) for entry in journal.standing(game.id)]
    return [(revision, fact) for revision, fact in said if isinstance(fact, TableSeated) and fact.table == table.id]


def has_been_seated(journal: Journal, table: TablePhoto, game: Game) -> bool:
    return bool(_seatings(journal, table, game))


def waiting_table(db: Connection, journal: Journal, game: Game) -> TablePhoto | None:
    """Gives the table photo that waits for its players.

    That is the oldest that was never seated, as several can come at once after an outage. Else it is the newest, if its
    seating was taken back.
    """
    newest_first = tables.of_game(db, game.id)
    unused = [table for table in newest_first if table.id not in [fact.table for fact in game.tables]]
    for table in unused[::-1]:
        if table.round == NEXT_ROUND and not has_been_seated(journal, table, game):
            return table
    return next((table for table in newest_first[:1] if table in unused), None)


def tableaux_in(db: Connection, journal: Journal, table: TablePhoto, game: Game, round_number: int | None) -> list[str]:
    """Gives a tableau for each outline: the one that it had before, one that it shows again, or a new one."""
    earlier = _seatings(journal, table, game)
    found = list(earlier[-1][1].tableaux if earlier else table.photo_ids)
    for index, photo in enumerate(table.photo_ids if round_number else ()):
        if not (earlier and journal.of(found[index])):
            others = [seat for seat in game.seats if seat.round_number == round_number]
            holder = holder_of(db, board_in(db, photo), (seat for seat in others if seat.result.tableau not in found))
            found[index] = holder.result.tableau if holder else found[index]
    return found


@actions.add
def seat_table(keeper: Scorekeeper, table: str, seated: dict[str, str | None], seen: dict[str, Seen]) -> Reply:
    """`seated` gives a seat of one round for each outline. If it names no seat, the photo is taken back."""
    photo = tables.get(keeper.db, table)
    return seat_players(keeper, photo, games.get(keeper.db, photo.game_id), list(seated.values()), seen)


def seat_players(
    keeper: Scorekeeper,
    table: TablePhoto,
    game: Game,
    seated: Sequence[str | None],
    seen: Mapping[str, int],
    is_proposed: bool = False,
) -> Reply:
    journal, number = keeper.journal, _round_of(seated, table, game)
    tableaux = tableaux_in(keeper.db, journal, table, game, number)
    latest = successors(journal, game, tableaux) if number else tuple(tableaux)
    wanted = {seat: tableau for seat, tableau in zip(seated, latest, strict=False) if seat}
    said: Statements = [
        (tableau, Photo(photo))
        for seat, tableau, photo in zip(seated, tableaux, table.photo_ids, strict=False)
        if seat and photo not in [fact.id for fact in journal.facts(tableau, Photo)]
    ]
    earlier = _seatings(journal, table, game)
    along = _scored_since(journal, game, table, number, latest)
    wanted = along | wanted
    of_the_photo = {*successors(journal, game, tableaux), *along.values()}
    for seat in seats.concerned(keeper.db, [*latest, *along.values()]):
        # The player has now said which tableau is meant.
        if "several_tableaux" in [notice.code for notice in seat.result.notices]:
            said.append((seat.result.tableau, Dismissed("several_tableaux")))
        if seat.id not in wanted and (earlier or seat.result.tableau in wanted.values()):
            had = _before_the_photo(journal, game, seat.id, earlier[0][0], of_the_photo) if earlier else new_id()
            is_free = had not in wanted.values() and seats.concerned(keeper.db, [had]) in ([], [seat])
            wanted[seat.id] = had if is_free else new_id()
    for seat in seats.concerned(keeper.db, wanted):
        if wanted[seat.id] != seat.result.tableau:
            keeper.check_unchanged(seat, seen.get(seat.id, seat.revision), seat.result.tableau in wanted.values())
            said.append((seat.id, Seated(wanted[seat.id])))
    now_seated = TableSeated(table.id, number, tuple(tableaux), is_proposed)
    if said or (earlier and earlier[-1][1] != now_seated):
        tables.give_to(keeper.db, table.id, game.id)
        keeper.record([*said, (game.id, now_seated)], max(seen.values(), default=0))
    return Reply({"game": game.id, "round": number} if number else {"table": table.id})


def _before_the_photo(journal: Journal, game: Game, seat: str, first_seated: int, of_the_photo: set[str]) -> str:
    """Gives the tableau that a seat gets back when the photo leaves it. It may be newer than the photo."""
    held = [(entry.revision, entry.fact.tableau) for entry in journal.standing(seat) if isinstance(entry.fact, Seated)]
    for revision, tableau in reversed(held):
        if revision < first_seated or not of_the_photo.intersection(successors(journal, game, [tableau])):
            return tableau
    return new_id()


def _scored_since(
    journal: Journal, game: Game, table: TablePhoto, number: int | None, in_the_photo: Sequence[str]
) -> dict[str, str]:
    """When a photo moves to another round, later scores of the players whom it lacks move too.

    Gives their new seats.
    """
    was = next((fact.round_number for fact in game.tables if fact.table == table.id), None)
    if not (was and number) or was == number:
        return {}
    since, free = _seatings(journal, table, game)[0][0], {seat.player: seat.id for seat in game.unscored(number)}
    return {
        free[player]: seat.result.tableau
        for player, seat in game.round(was).items()
        if player in free and seat.result.total is not None
        if seat.result.tableau not in (*in_the_photo, journal.tableau_at(seat.id, since))
    }


def _round_of(seated: Sequence[str | None], table: TablePhoto, game: Game) -> int | None:
    chosen = [seat for seat in seated if seat]
    rounds = [seat.round_number for seat in game.seats if seat.id in chosen]
    if len({*chosen}) > len(rounds):
        raise GoneError
    if len(chosen) > len(rounds) or len({*rounds}) > 1 or len(seated) > len(table.photo_ids):
        raise GameError(Text("Each board needs a player of its own; choose the seats again."))
    return rounds[0] if rounds else None


@actions.add
def delete_table(keeper: Scorekeeper, table: str) -> Reply:
    photo = tables.get(keeper.db, table)
    tables.delete(keeper.db, table)
    unreachable.delete_rows(keeper.db)
    return Reply({"game": photo.game_id, "board": photo.seat_id})
