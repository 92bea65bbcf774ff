"""Works out a game, or a single board, from its journal."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from pixies.play.derive import Photos, derive_round
from pixies.play.facts import Clockwise, Dismissed, Seated, Setting, TableSeated
from pixies.play.game import EXPANSION_REMEDIES, Game, Seat, counts_key
from pixies.play.journal import Journal
from pixies.play.result import Result, Rules
from scoring.round_score import ROUNDS


def derive_single(journal: Journal, photos: Photos, seat: Seat) -> Seat:
    (result,) = results_of(journal, photos, [journal.tableau_at(seat.id)])
    return replace(seat, result=result.under(Rules(**_settings(journal, seat.id))))


def results_of(journal: Journal, photos: Photos, tableaux: Iterable[str], equal_counts: bool = True) -> list[Result]:
    return [result for result, _ in derive_round(photos, {key: journal.told(key) for key in tableaux}, equal_counts)]


def derive_game(journal: Journal, photos: Photos, names: Mapping[str, str], game: Game, rounds: Container[int]) -> Game:
    """Derives only the given `rounds` again, so that an upgrade moves no stored total. `names` are the gallery's."""
    settings = _settings(journal, game.id)
    dismissed = sorted({key for said in journal.facts(game.id, Dismissed) for key in _keys(journal, game, said)})
    seats = []
    for number in ROUNDS:
        in_round, key = [*game.round(number).values()], counts_key(number)
        results = [seat.result for seat in in_round]
        if number in rounds or (key in dismissed) != (key in game.dismissed):
            results = results_of(journal, photos, [journal.tableau_at(s.id) for s in in_round], key not in dismissed)
        rules = Rules(number, **settings, dismissed=tuple(key for key in dismissed if key in EXPANSION_REMEDIES))
        results = [result.under(rules).checked_against(names if game.was_final else {}) for result in results]
        seats += [replace(seat, result=result) for seat, result in zip(in_round, results, strict=True)]
    game = replace(game, seats=tuple(seats), dismissed=tuple(dismissed), **settings)
    tables: dict[str, TableSeated] = {}
    for table in journal.facts(game.id, TableSeated):
        tables.pop(table.table, None)
        tables[table.table] = replace(table, tableaux=successors(journal, game, table.tableaux))
    game = replace(game, tables=tuple(table for table in tables.values() if table.round_number))
    return replace(game, clockwise=_clockwise(journal, game))


def _keys(journal: Journal, game: Game, said: Dismissed) -> Iterator[str]:
    """Gives the keys that a dismissal stands for now. It lapses with a new tableau, and moves along with a round."""
    if not said.key[:1].isdigit():
        yield said.key
    for number in ROUNDS if said.key[:1].isdigit() else ():
        held = {journal.tableau_at(seat.id) for seat in game.round(number).values()}
        are_moved = {*filter(journal.of, held)} == {*filter(journal.of, said.tableaux)} != set()
        if are_moved or (said.key.startswith(f"{number}:") and held <= {*said.tableaux}):
            yield f"{number}{said.key[1:]}"


def successors(journal: Journal, game: Game, tableaux: Iterable[str]) -> tuple[str, ...]:
    """Gives what has replaced each tableau, such as a closer photo or a typed score, or else the tableau itself."""
    entries = sorted(entry for seat in game.seats for entry in journal.standing(seat.id))
    after = {entry.fact.instead_of: entry.fact.tableau for entry in entries if isinstance(entry.fact, Seated)}

    def seated(tableau: str | None, left: dict[str | None, str]) -> str | None:
        return tableau if tableau is None or game.seat_of(tableau) else seated(left.pop(tableau, None), left)

    return tuple(seated(tableau, dict(after)) or tableau for tableau in tableaux)


def _settings(journal: Journal, subject: str) -> dict[str, Any]:
    return {setting.name: setting.value for setting in journal.facts(subject, Setting)}


def _clockwise(journal: Journal, game: Game) -> tuple[str, ...]:
    """Gives the players' order round the table. It goes by who holds each tableau now, so a swap mends it too."""
    by_id = {seat.id: seat for seat in game.seats}
    orders = [[*map(by_id.get, before.seats)] for before in journal.facts(game.id, Clockwise)]
    orders += [[*map(game.seat_of, table.tableaux)] for table in game.tables]
    named = [tuple(seat.player for seat in order if seat) for order in orders]
    return next((players for players in named[::-1] if sorted(players) == sorted(game.players)), ())
