"""A game, or a single board, as its journal has it."""

from collections.abc import Container, Iterable
from typing import Any

from msgspec.structs import replace

from pixies.play.derive import Sources, derive_round
from pixies.play.facts import Clockwise, Dismissed, Seated, Setting, TableSeated
from pixies.play.game import EXPANSION_REMEDIES, Game, Seat, counts_key
from pixies.play.journal import Journal
from pixies.play.result import Rules
from scoring.round_score import ROUNDS


def derive_single(sources: Sources, seat: Seat) -> Seat:
    (result,) = derive_round(sources, [sources.journal.tableau_at(seat.id)])
    return replace(seat, result=result.under(Rules(**_settings(sources.journal, seat.id))))


def derive_game(sources: Sources, game: Game, rounds: Container[int] = ROUNDS) -> Game:
    """The other rounds keep their boards, so that an upgrade moves no stored total."""
    journal, settings = sources.journal, _settings(sources.journal, game.id)
    tableaux = {seat.id: journal.tableau_at(seat.id) for seat in game.seats}
    in_round = {str(number): {tableaux[seat.id] for seat in game.round(number).values()} for number in ROUNDS}
    said = journal.facts(game.id, Dismissed)
    dismissed = sorted({own.key for own in said if in_round.get(own.key[:1], set()) <= {*own.tableaux}})
    seats = []
    for number in ROUNDS:
        own, key = [*game.round(number).values()], counts_key(number)
        results = [seat.result for seat in own]
        if number in rounds or (key in dismissed) != (key in game.dismissed):
            results = derive_round(sources, [tableaux[seat.id] for seat in own], key not in dismissed)
        rules = Rules(number, **settings, dismissed=tuple(key for key in dismissed if key in EXPANSION_REMEDIES))
        seats += [replace(seat, result=result.under(rules)) for seat, result in zip(own, results, strict=True)]
    game = replace(game, seats=tuple(seats), dismissed=tuple(dismissed), **settings)
    tables: dict[str, TableSeated] = {}
    for table in journal.facts(game.id, TableSeated):
        tables.pop(table.table, None)
        tables[table.table] = replace(table, tableaux=successors(journal, game, table.round_number, table.tableaux))
    game = replace(game, tables=tuple(table for table in tables.values() if table.round_number))
    return replace(game, clockwise=_clockwise(journal, game))


def successors(journal: Journal, game: Game, round_number: int | None, tableaux: Iterable[str]) -> tuple[str, ...]:
    """What has taken the place of each in a round, such as a closer photo, or else that tableau itself."""
    seats = game.round(round_number).values() if round_number else ()
    after = {said.instead_of: said.tableau for seat in seats for said in journal.facts(seat.id, Seated)}

    def seated(tableau: str | None) -> str | None:
        return tableau if tableau is None or game.seat_of(tableau) else seated(after.get(tableau))

    return tuple(seated(tableau) or tableau for tableau in tableaux)


def _settings(journal: Journal, subject: str) -> dict[str, Any]:
    return {setting.name: setting.value for setting in journal.facts(subject, Setting)}


def _clockwise(journal: Journal, game: Game) -> tuple[str, ...]:
    """By who holds each tableau now, so that a swap mends the order too."""
    by_id = {seat.id: seat for seat in game.seats}
    orders = [[*map(by_id.get, before.seats)] for before in journal.facts(game.id, Clockwise)]
    orders += [[*map(game.seat_of, table.tableaux)] for table in game.tables]
    named = [tuple(seat.player for seat in order if seat) for order in orders]
    return next((players for players in named[::-1] if sorted(players) == sorted(game.players)), ())
