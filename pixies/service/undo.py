"""The one Undo and the one Redo. A step that touched several seats is taken back as a whole."""

from sqlite3 import Connection

from pixies.play.conflicts import ConflictError, changes_by_others, check_answer, would_replace_a_score
from pixies.play.facts import GALLERY, Answer, Fact, Photo, Redo, Seated, Statements, Undo
from pixies.play.game import Seat
from pixies.play.journal import NOBODY, Entry, Journal
from pixies.play.steps import Reach, to_redo, to_undo
from pixies.service.actions import Actions, Reply, RoundNumber, Seen, new_id
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import deleted, entries, games, seats
from pixies.storage.files import GoneError
from scoring.text import Text

actions = Actions()


@actions.add
def undo(
    keeper: Scorekeeper,
    board: str | None = None,
    game: str | None = None,
    number: RoundNumber | None = None,
    deck: bool = False,
    deletion: str | None = None,
    back_to: str | None = None,
    seen: Seen = 0,
) -> Reply | None:
    """Takes back the last step on a board, in a game or its round `number`, or on My deck.

    It can also name what to take back: the `deletion` of a game or a single board, or all that has happened to a
    board since it held the tableau `back_to`.
    """
    if deletion:
        return _undelete(keeper.db, deletion)
    if board and back_to:
        return _go_back(keeper, seats.get(keeper.db, board), back_to, seen)
    if last := to_undo(keeper.journal, _reach(keeper.db, board, game, number, deck), keeper.author):
        _take_back(keeper, last)
    return None


@actions.add
def redo(
    keeper: Scorekeeper, board: str | None = None, game: str | None = None, number: RoundNumber | None = None
) -> None:
    undone = to_redo(keeper.journal, _reach(keeper.db, board, game, number), keeper.author)
    if undone and isinstance(undone.fact, Undo):
        _do_again(keeper, undone.fact, undone.revision)


def _reach(db: Connection, board: str | None, game: str | None, number: int | None, deck: bool = False) -> Reach:
    """Raises `GoneError` if the board or the game is no longer there."""
    return Reach(board and seats.get(db, board).id, games.get(db, game) if game else None, number, deck)


def facts_of_step(db: Connection, journal: Journal, last: Entry | None) -> list[Fact]:
    """Gives what an Undo of this entry would take back from the boards and the game."""
    step = [entry for entry in entries.of_step(db, last.step) if entry.subject != GALLERY] if last else []
    return [entry.fact for entry in step if not (isinstance(entry.fact, Seated) and journal.opens(entry))]


def earlier_tableaux(db: Connection, journal: Journal, seat: Seat) -> list[str]:
    """Gives the tableaux that this seat can go back to, the latest first. Any phone may have replaced them."""
    held = [entry.fact.tableau for entry in journal.of(seat.id)[::-1] if isinstance(entry.fact, Seated)]
    seated = {other.result.tableau for other in seats.concerned(db, held)}
    return [tableau for tableau in dict.fromkeys(held) if tableau not in seated and journal.of(tableau)]


def _go_back(keeper: Scorekeeper, seat: Seat, tableau: str, seen: int) -> Reply:
    if tableau not in earlier_tableaux(keeper.db, keeper.journal, seat):
        raise GoneError
    keeper.start_afresh(seat, seen, tableau)
    return Reply({"board": seat.id})


def _undelete(db: Connection, subject: str) -> Reply:
    if subject in deleted.lately(db):
        deleted.take_back(db, subject)
    if game := games.find(db, subject):
        games.save(db, game)  # this brings it back into History
        return Reply({"game": subject})
    return Reply({"board": seats.get(db, subject).id})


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
            since = changes_by_others(journal.standing(tableau), keeper.author, last.revision)
            if any(isinstance(entry.fact, Answer | Photo) and not entry.is_by(keeper.author) for entry in since):
                raise ConflictError(Text("Another phone has corrected this board since, and that would go too."))
    keeper.record(_marked(Undo(last.step), [(entry.subject, entry.fact) for entry in step] + forced) + forced)


def _do_again(keeper: Scorekeeper, undone: Undo, undone_at: int) -> None:
    journal = keeper.journal
    step = [entry for entry in _step(keeper, undone.step) if not isinstance(entry.fact, Redo)]
    # The gallery is left out, as `record` teaches it again.
    said: Statements = [(entry.subject, entry.fact) for entry in step if entry.subject != GALLERY]
    wanted = {subject: fact.tableau for subject, fact in said if isinstance(fact, Seated)}
    emptied = [(other, fact) for other, fact in keeper.seating(wanted) if other not in wanted]
    if not keeper.overrule:
        _check_nothing_goes(keeper, emptied)
        for other in (seats.get(keeper.db, seat_id) for seat_id in wanted):
            subjects = [other.id] + [other.result.tableau] * (other.result.tableau not in wanted.values())
            if any(changes_by_others(journal.standing(subject), NOBODY, undone_at) for subject in subjects):
                _check_nothing_goes(keeper, [(other.id, undone)])
        for subject, fact in said:
            if isinstance(fact, Answer):
                for seat in seats.concerned(keeper.db, [subject]):
                    check_answer(journal, seat, fact, keeper.author, undone_at)
    keeper.record(_marked(Redo(undone.step), said) + said + emptied)


def _step(keeper: Scorekeeper, step: int) -> list[Entry]:
    """Gives a step's entries, without those that began a seat or are about a player who has been removed."""
    said = entries.of_step(keeper.db, step)
    return [entry for entry in said if not (keeper.journal.opens(entry) or deleted.holds(keeper.db, entry.subject))]


def _marked(mark: Undo | Redo, said: Statements) -> Statements:
    return [(subject, mark) for subject in dict(said)]


def _check_nothing_goes(keeper: Scorekeeper, said: Statements) -> None:
    for seat in seats.concerned(keeper.db, dict(said)):
        if seat.result.total is not None:
            raise would_replace_a_score(seat)
