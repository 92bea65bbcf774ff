"""Undo and Redo, of this phone's last change to a board. A step that touched several seats goes as a whole."""

from math import inf
from sqlite3 import Connection
from typing import Literal

from pixies.play.conflicts import ConflictError, check_answer, unseen, would_go
from pixies.play.facts import GALLERY, Answer, Dismissed, Fact, Named, Photo, Redo, Seated, Setting, Statements, Undo
from pixies.play.game import EXPANSION_REMEDIES, Game
from pixies.play.journal import NOBODY, Entry, Journal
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
    began = min((own.number for seat in game.round(number).values() for own in journal.of(seat.id)[1:]), default=inf)
    of_the_game = [
        entry
        for entry in journal.standing(game.id)
        if entry.is_by(author) and entry.number > began
        if isinstance(entry.fact, Setting) or (isinstance(entry.fact, Dismissed) and _is_of(entry.fact, number))
    ]
    return max([*at_seats, *of_the_game], default=None)


def _is_of(dismissed: Dismissed, number: int) -> bool:
    return dismissed.key.startswith(f"{number}:") or dismissed.key in EXPANSION_REMEDIES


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
    seat, journal = seats.get(keeper.db, board), keeper.journal
    undone = journal.to_redo(board, keeper.author)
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
        for _, fact in said:
            if isinstance(fact, Answer):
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
