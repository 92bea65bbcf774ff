"""Finds the step that an Undo would take back, and the one that a Redo would do again."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from pixies.play.facts import GALLERY, Dismissed, Fact, GalleryFact, Named, Redo, Seated, Setting, Undo
from pixies.play.game import EXPANSION_REMEDIES, Game, seats_key
from pixies.play.journal import ANY_PHONE, Entry, Journal


@dataclass(frozen=True)
class Reach:
    """What the Undo button of one screen reaches: a board, a game's round, a game's settings, or My deck."""

    board: str | None = None
    game: Game | None = None
    round_number: int | None = None
    deck: bool = False


def to_undo(journal: Journal, reach: Reach, author: str) -> Entry | None:
    """Gives an entry of this phone's last step within reach. On My deck, the steps of every phone count."""
    if reach.board:
        return _last_on_a_board(journal, reach.board, author)
    if reach.game and reach.round_number:
        return _last_in_a_round(journal, reach.game, reach.round_number, author)
    if reach.game:
        return _last_change_of_settings(journal, reach.game, author)
    return _last_on_my_deck(journal) if reach.deck else None


def to_redo(journal: Journal, reach: Reach, author: str) -> Entry | None:
    """Gives this phone's last Undo on a board or in a round, unless it has made a change there since."""
    boards, entries = [reach.board] if reach.board else [], []
    if reach.game and reach.round_number:
        boards = [seat.id for seat in reach.game.round(reach.round_number).values()]
        entries = _answers_about_the_game(journal, reach.game, reach.round_number)
        steps, of_the_game = {entry.step for entry in entries}, journal.of(reach.game.id)
        entries += [entry for entry in of_the_game if isinstance(entry.fact, Undo | Redo) and entry.fact.step in steps]
    for board in boards:
        entries += journal.of(board) + journal.of(journal.tableau_at(board))
    return _last_undone(entries, author)


def _last_on_a_board(journal: Journal, board: str, author: str) -> Entry | None:
    entries = sorted(journal.standing(board) + journal.standing(journal.tableau_at(board)), reverse=True)
    undoing = {entry.step for entry in entries if type(entry.fact) is Undo}
    replaced = {entry.step for entry in [entry for entry in entries if type(entry.fact) is Seated][1:]}
    mine = (entry for entry in entries if entry.step not in undoing and entry.is_by(author))
    return next((entry for entry in mine if entry.step not in replaced and not journal.opens(entry)), None)


def _last_in_a_round(journal: Journal, game: Game, number: int, author: str) -> Entry | None:
    on_boards = (_last_on_a_board(journal, seat.id, author) for seat in game.round(number).values())
    standing, answers = journal.standing(game.id), _answers_about_the_game(journal, game, number)
    mine = [entry for entry in answers if entry.is_by(author) and entry in standing]
    return max([*filter(None, on_boards), *mine], default=None)


def _last_change_of_settings(journal: Journal, game: Game, author: str) -> Entry | None:
    """The settings are the players and the expansions. Those that the game began with cannot be undone."""
    mine = (entry for entry in journal.standing(game.id)[::-1] if entry.is_by(author))
    began = journal.of(game.id)[0].step
    return next((entry for entry in mine if isinstance(entry.fact, Named | Setting) and entry.step != began), None)


def _last_on_my_deck(journal: Journal) -> Entry | None:
    """What an answer on a board taught is left out, as it is taken back on that board."""
    made_here = (entry for entry in journal.standing(GALLERY)[::-1] if entry.author == ANY_PHONE)
    return next((entry for entry in made_here if isinstance(entry.fact, GalleryFact)), None)


def _answers_about_the_game(journal: Journal, game: Game, number: int) -> list[Entry]:
    """Gives the answers that a round's screen asks for, and that are about no single board."""
    at_seats = (entry for seat in game.round(number).values() for entry in journal.of(seat.id)[1:])
    began = min((entry.number for entry in at_seats), default=inf)
    keys = {*EXPANSION_REMEDIES, *(seats_key(table) for table in game.tables if table.round_number == number)}

    def is_of_this_round(fact: Fact) -> bool:
        if isinstance(fact, Dismissed):
            return fact.key in keys or fact.key.startswith(f"{number}:")
        return isinstance(fact, Setting)

    return [entry for entry in journal.of(game.id) if entry.number > began and is_of_this_round(entry.fact)]


def _last_undone(entries: Iterable[Entry], author: str) -> Entry | None:
    redone, steps = set(), {entry.step: entry for entry in sorted(entries, reverse=True)}
    for entry in (first for first in steps.values() if first.is_by(author)):
        if isinstance(entry.fact, Redo):
            redone.add(entry.fact.step)
        elif not isinstance(entry.fact, Undo):
            break
        elif entry.fact.step not in redone:
            return entry
    return None
