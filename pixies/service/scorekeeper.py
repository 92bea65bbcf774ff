"""Writes one phone's change in the journal, and stores all that follows from it, in one transaction."""

from collections.abc import Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from sqlite3 import Connection

from msgspec import json
from msgspec.structs import replace

from pixies.play.conflicts import replaced, unseen
from pixies.play.derive import Sources
from pixies.play.derive_game import derive_game, derive_single
from pixies.play.facts import Named, Seated, Statements, TableSeated
from pixies.play.game import Game, Seat
from pixies.play.journal import NOBODY, Journal
from pixies.play.lessons import standing_ids
from pixies.service import examples, roster, teaching
from pixies.service.actions import new_id, now
from pixies.storage import deck, entries, games, photos, seats, tables, unreachable
from scoring.round_score import ROUNDS


def sources_of(db: Connection, home: Path, journal: Journal) -> Sources:
    lessons = cache(lambda: standing_ids(teaching.views(db, home)) | deck.load_in(db, home).naming.lesson_ids)
    return Sources(journal, cache(partial(photos.sighting, db)), partial(photos.has_picture, db), lessons)


class Scorekeeper:
    """For one request. `seen` is the revision that the player was looking at, and `overrule` ignores conflicts."""

    def __init__(self, db: Connection, home: Path, author: str, overrule: bool = False) -> None:
        self.db, self.home, self.author, self.overrule = db, home, author, overrule
        self.journal = Journal(partial(entries.about, db))

    def check_unchanged(self, seat: Seat, seen: int, tableau_stays: bool = False) -> None:
        """Raises `ConflictError` where a score would go that this phone has not seen. One that stays only moves."""
        subjects = [seat.id] if tableau_stays else [seat.id, seat.result.tableau]
        news = [entry for subject in subjects for entry in unseen(self.journal.of(subject), self.author, seen)]
        if news and seat.result.total is not None and not self.overrule:
            raise replaced(seat)

    def seating(self, wanted: Mapping[str, str]) -> Statements:
        """Gives seats these tableaux, and empties any other seat that holds one of them."""
        left = {seat.id: new_id() for seat in seats.concerned(self.db, wanted.values()) if seat.id not in wanted}
        return [(seat, Seated(tableau)) for seat, tableau in {**left, **wanted}.items()]

    def note(self, said: Statements, seen: int = 0, author: str | None = None) -> int:
        """Writes one step, and gives its revision."""
        step = entries.next_revision(self.db)
        self.journal.add(entries.append(self.db, said, step, step, self.author if author is None else author, seen))
        return step

    def record(self, said: Statements, seen: int = 0) -> None:
        revision, subjects = self.note(said, seen), {subject for subject, _ in said}
        before, came_or_went = seats.concerned(self.db, subjects), list[Seat]()
        game_ids = {subject for subject in subjects if games.exists(self.db, subject)}
        for game_id in (own for own in game_ids if self.journal.facts(own, Named)):
            moved, emptied = roster.follow(self.db, self.journal, game_id)
            self.note(emptied, author=NOBODY)
            came_or_went += moved
        after = self.derive(before + came_or_went, game_ids, revision)
        self.lessons_changed(teaching.follow(self.db, self.home, self.journal, before, after), revision)

    def lessons_changed(self, lessons: Iterable[str], revision: int) -> None:
        self.derive(seats.relying_on(self.db, lessons), (), revision)

    def derive(self, changed: list[Seat], game_ids: Iterable[str], revision: int) -> list[Seat]:
        """Stores the results of these seats' rounds, and of these games. Returns the seats that were touched."""
        sources, spared = sources_of(self.db, self.home, self.journal), [seat.result.photo for seat in changed]
        singles = [derive_single(sources, seat) for seat in changed if not seat.game_id]
        touched = self._store(singles, [], revision)
        unreachable.delete_pictures(self.db, [seat.id for seat in singles if not seat.result.provisional], spared)
        for game_id in {*game_ids, *(seat.game_id for seat in changed if seat.game_id)}:
            before = games.get(self.db, game_id)
            game = derive_game(sources, before, {seat.round_number for seat in changed if seat.game_id == game_id})
            touched += self._store(game.seats, [seat for seat in before.seats if seat not in changed], revision)
            games.save(self.db, replace(game, ended=game.ended or (None if game.current_round else now())))
            self.delete_pictures(game, spared)
        return touched

    def _store(self, derived: Iterable[Seat], as_they_were: list[Seat], revision: int) -> list[Seat]:
        stored = set(map(json.encode, as_they_were))  # equal questions may differ in their chances
        touched = [replace(seat, revision=revision) for seat in derived if json.encode(seat) not in stored]
        for seat in touched:
            seats.save(self.db, seat)
            examples.follow(self.db, self.home, seat.result)
        return touched

    def delete_pictures(self, game: Game, spared: Iterable[str | None] = ()) -> None:
        """Those that only an Undo could show again, once the game is over."""
        if game.is_final:
            shown = {own.table for own in map(game.table_of, ROUNDS) if own}
            seated = {own.table for own in self.journal.facts(game.id, TableSeated)}  # another may be on its way there
            for table in tables.of_game(self.db, game.id)[1:]:  # the newest may have been taken back
                if table.id in seated - shown and not {*spared} & {*table.photo_ids}:
                    tables.delete(self.db, table.id)
                    unreachable.delete_rows(self.db)
            unreachable.delete_pictures(self.db, [seat.id for seat in game.seats], spared)
