"""Undo and Redo, of this phone's last change to a board. A step that touched several seats goes as a whole."""

from math import inf
from sqlite3 import Connection
from typing import Literal

from pixies.play.conflicts import ConflictError, check_answer, unseen, would_go
from pixies.play.facts import GALLERY, Answer, Dismissed, Fact, Named, Photo, Redo, Seated, Setting, Statements, Undo
from pixies.play.game import EXPANSION_REMEDIES, Game, seats_key
from pixies.play.journal import NOBODY, Entry, Journal, last_undone
from pixies.service.actions import Actions, new_id
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import deleted, entries, games, seats
from scoring.text import Text

actions = Actions()


@actions.add
def undo(keeper: Scorekeeper, board: str) -> None:
    if last := keeper.journal.to_undo(seats.get(keeper.db, board).id, keeper.author):
        _take_back(keeper, last)


@actions.add
def undo_in_round(keeper: Scorekeeper, game: str, number: Literal[1, 2, 3]) -> None:
    if last := last_in_round(keeper.journal, games.get(keeper.db, game), number, keeper.author):
        _take_back(keeper, last)


@actions.add
def undo_in_game(keeper: Scorekeeper, game: str) -> None:
    if last := last_in_game(keeper.journal, games.get(keeper.db, game), keeper.author):
        _take_back(keeper, last)


def last_in_game(journal: Journal, game: Game, author: str) -> Entry | None:
    """This phone's last change to the players or the expansions."""
    own = (entry for entry in journal.standing(game.id)[::-1] if entry.is_by(author))
    began = journal.of(game.id)[0].step
    return next((entry for entry in own if isinstance(entry.fact, Named | Setting) and entry.step != began), None)


def facts_of_step(db: Connection, journal: Journal, last: Entry | None) -> list[Fact]:
    """What an Undo of this entry would take back."""
    step = entries.of_step(db, last.step) if last else []
    return [
        own.fact for own in step if own.subject != GALLERY and not (isinstance(own.fact, Seated) and journal.opens(own))
    ]


def last_in_round(journal: Journal, game: Game, number: int, author: str) -> Entry | None:
    """This phone's last change at any of its seats, or its last answer since about the game as a whole."""
    at_seats = [entry for seat in game.round(number).values() if (entry := journal.to_undo(seat.id, author))]
    standing = journal.standing(game.id)
    of_the_game = [own for own in _of_the_round(journal, game, number) if own.is_by(author) and own in standing]
    return max([*at_seats, *of_the_game], default=None)


def last_undone_in_round(journal: Journal, game: Game, number: int, author: str) -> Entry | None:
    """This phone's last Undo there, unless it has made a change since."""
    steps = {entry.step for entry in _of_the_round(journal, game, number)}
    marks = (entry for entry in journal.of(game.id) if isinstance(entry.fact, Undo | Redo) and entry.fact.step in steps)
    seat_ids = [seat.id for seat in game.round(number).values()]
    at_seats = (entry for seat in seat_ids for own in (seat, journal.tableau_at(seat)) for entry in journal.of(own))
    return last_undone([*_of_the_round(journal, game, number), *marks, *at_seats], author)


def _of_the_round(journal: Journal, game: Game, number: int) -> list[Entry]:
    """The answers about the game as a whole that a round's screen asks for."""
    began = min((own.number for seat in game.round(number).values() for own in journal.of(seat.id)[1:]), default=inf)
    keys = {*EXPANSION_REMEDIES, *(seats_key(table) for table in game.tables if table.round_number == number)}

    def is_of_it(fact: Fact) -> bool:
        if isinstance(fact, Dismissed):
            return fact.key in keys or fact.key.startswith(f"{number}:")
        return isinstance(fact, Setting)

    return [entry for entry in journal.of(game.id) if entry.number > began and is_of_it(entry.fact)]


def _take_back(keeper: Scorekeeper, last: Entry) -> None:
    journal = keeper.journal
    step, wanted, by_itself = _step(keeper, last.step), dict[str, str](), set[str]()
    moved = {entry.subject: entry.fact.tableau for entry in step if isinstance(entry.fact, Seated)}
    for seat in moved:
        seatings = [(e.step, e.fact.tableau) for e in journal.standing(seat) if isinstance(e.fact, Seated)]
        earlier = seatings[seatings.index((last.step, moved[seat])) - 1][1]
        wanted[seat] = new_id() if earlier in wanted.values() else earlier
        if seatings[-1][0] == last.step and wanted[seat] == earlier:
            by_itself.add(seat)
    forced = [(seat, fact) for seat, fact in keeper.seating(wanted) if seat not in by_itself]
    if not keeper.overrule:
        _check_nothing_goes(keeper, forced)
        for tableau in {*moved.values()} - {*wanted.values()}:
            since = unseen(journal.standing(tableau), keeper.author, last.revision)
            if any(isinstance(entry.fact, Answer | Photo) and not entry.is_by(keeper.author) for entry in since):
                raise ConflictError(Text("Another phone has corrected this board since, and that would go too."))
    keeper.record(_marked(Undo(last.step), [(entry.subject, entry.fact) for entry in step] + forced) + forced)


@actions.add
def redo(keeper: Scorekeeper, board: str) -> None:
    _do_again(keeper, keeper.journal.to_redo(seats.get(keeper.db, board).id, keeper.author))


@actions.add
def redo_in_round(keeper: Scorekeeper, game: str, number: Literal[1, 2, 3]) -> None:
    _do_again(keeper, last_undone_in_round(keeper.journal, games.get(keeper.db, game), number, keeper.author))


def _do_again(keeper: Scorekeeper, undone: Entry | None) -> None:
    journal = keeper.journal
    if not undone or not isinstance(undone.fact, Undo):
        return
    step = [entry for entry in _step(keeper, undone.fact.step) if not isinstance(entry.fact, Redo)]
    said: Statements = [(entry.subject, entry.fact) for entry in step if entry.subject != GALLERY]  # it is taught anew
    wanted = {subject: fact.tableau for subject, fact in said if isinstance(fact, Seated)}
    emptied = [(other, fact) for other, fact in keeper.seating(wanted) if other not in wanted]
    if not keeper.overrule:
        _check_nothing_goes(keeper, emptied)
        for other in (seats.get(keeper.db, seat_id) for seat_id in wanted):
            subjects = [other.id] + [other.result.tableau] * (other.result.tableau not in wanted.values())
            if any(unseen(journal.standing(subject), NOBODY, undone.revision) for subject in subjects):
                _check_nothing_goes(keeper, [(other.id, undone.fact)])
        for subject, fact in said:
            if isinstance(fact, Answer):
                for seat in seats.concerned(keeper.db, [subject]):
                    check_answer(journal, seat, fact, keeper.author, undone.revision)
    keeper.record(_marked(Redo(undone.fact.step), said) + said + emptied)


def _step(keeper: Scorekeeper, step: int) -> list[Entry]:
    """Without the seats of a player who has been removed since."""
    said = entries.of_step(keeper.db, step)
    return [own for own in said if not (keeper.journal.opens(own) or deleted.holds(keeper.db, own.subject))]


def _marked(mark: Undo | Redo, said: Statements) -> Statements:
    return [(subject, mark) for subject in dict(said)]


def _check_nothing_goes(keeper: Scorekeeper, said: Statements) -> None:
    for seat in seats.concerned(keeper.db, dict(said)):
        if seat.result.total is not None:
            raise would_go(seat)
