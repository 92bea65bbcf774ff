"""Writes one phone's change in the journal, and stores all that follows from it, in one transaction."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from sqlite3 import Connection

from msgspec import json
from msgspec.structs import replace

from pixies.play.conflicts import changes_by_others, replaced_meanwhile
from pixies.play.derive_game import derive_game, derive_single
from pixies.play.facts import GALLERY, Fact, Named, Seated, Shown, Statements, TableSeated
from pixies.play.game import Game, Seat
from pixies.play.journal import NOBODY
from pixies.service import examples, roster, teaching
from pixies.service.actions import new_id, now
from pixies.service.rematching import rematched, what_changed
from pixies.storage import entries, gallery, games, photos, seats, tables, unreachable
from pixies.storage.gallery import StoredGallery
from scoring.round_score import ROUNDS
from scoring.spaces import GRID_SPACES
from vision.decode.sightings import Sightings


class Scorekeeper:
    """Carries out one request. `seen` is always the revision on the player's screen. `overrule` ignores conflicts."""

    def __init__(self, db: Connection, home: Path, author: str, overrule: bool = False) -> None:
        self.db, self.home, self.author, self.overrule = db, home, author, overrule
        self.journal = entries.journal(db)
        #: If this is set, the change is added to that earlier step, and is undone with it.
        self.step: int | None = None

    @property
    def stored_gallery(self) -> StoredGallery:
        return gallery.load(self.db, self.home, self.journal)

    def check_unchanged(self, seat: Seat, seen: int, tableau_stays: bool = False) -> None:
        """Raises `ConflictError` if another phone has changed a scored seat since this phone saw it.

        If the `tableau_stays`, it is only moved, so newer answers about it are no conflict.
        """
        subjects = [seat.id] if tableau_stays else [seat.id, seat.result.tableau]
        news = [
            entry for subject in subjects for entry in changes_by_others(self.journal.of(subject), self.author, seen)
        ]
        if news and seat.result.total is not None and not self.overrule:
            raise replaced_meanwhile(seat, news, self.author)

    def start_afresh(self, seat: Seat, seen: int, tableau: str, said: Sequence[tuple[str, Fact]] = ()) -> None:
        """Puts another tableau in the place of the seat's, with what is `said` of it."""
        self.check_unchanged(seat, seen)
        self.record([(seat.id, Seated(tableau, instead_of=seat.result.tableau)), *said], seen)

    def seating(self, wanted: Mapping[str, str]) -> Statements:
        """Gives seats these tableaux, and empties any other seat that holds one of them."""
        left = {seat.id: new_id() for seat in seats.concerned(self.db, wanted.values()) if seat.id not in wanted}
        return [(seat, Seated(tableau)) for seat, tableau in {**left, **wanted}.items()]

    def note(self, said: Statements, seen: int = 0, author: str | None = None) -> int:
        """Writes one step, and gives its revision."""
        revision, author = entries.next_revision(self.db), self.author if author is None else author
        self.journal.add(entries.append(self.db, said, self.step or revision, revision, author, seen))
        return revision

    def record(self, said: Statements, seen: int = 0, author: str | None = None) -> bool:
        """Writes one step and derives what follows. Says whether My deck has gained a picture to match with.

        An answer about a Giant joins the gallery in the same step, so that one Undo takes both back.
        """
        before = self.stored_gallery
        taught: Statements = [(GALLERY, fact) for fact in teaching.taught_by(self.db, self.journal, before, said)]
        revision, subjects = self.note(said, seen, author), {subject for subject, _ in said}
        self.journal.add(entries.append(self.db, taught, revision, revision, NOBODY, seen))
        changed = seats.concerned(self.db, subjects)
        game_ids = {subject for subject in subjects if games.exists(self.db, subject)}
        for game_id in (game_id for game_id in game_ids if self.journal.facts(game_id, Named)):
            moved, emptied = roster.follow(self.db, self.journal, game_id)
            self.note(emptied, author=NOBODY)
            changed += moved
        self.follow_gallery(before, revision, changed, game_ids)
        return any(not picture.flaw for _, fact in taught if isinstance(fact, Shown) for picture in fact.pictures)

    def follow_gallery(
        self, before: StoredGallery, revision: int, changed: Sequence[Seat] = (), game_ids: Iterable[str] = ()
    ) -> None:
        """Derives the `changed` seats again, and those that a change to the gallery affects."""
        after, changed, game_ids = self.stored_gallery, [*changed], {*game_ids}
        gallery.delete_pictures(self.db, before, after.facts)
        for seat in seats.relying_on(self.db, what_changed(before.gallery, after.gallery)):
            if not (seat.game_id and games.was_final(self.db, seat.game_id)):
                changed += [seat] * (seat not in changed)
            elif seat.result.checked_against(after.gallery.names) != seat.result:
                game_ids.add(seat.game_id)
        if after.gallery.to_match != before.gallery.to_match:
            # Match their Giants now. Else the next tap would do so, and an Undo of that tap would not restore them.
            open_seats = (seat for seat in seats.photographed_in_open_games(self.db) if seat not in changed)
            changed += [seat for seat in open_seats if seat.result.cards.keys() - {*GRID_SPACES}]
        self._derive(changed, game_ids, revision, after)

    def _derive(self, changed: list[Seat], game_ids: Iterable[str], revision: int, stored: StoredGallery) -> None:
        """Stores the results of these seats' rounds, and of these games."""
        as_read, spared = photos.sightings(self.db), [seat.result.photo for seat in changed]
        up_to_date = Sightings(cache(partial(rematched, self.db, stored)), as_read.has_picture)
        singles = [derive_single(self.journal, up_to_date, seat) for seat in changed if not seat.game_id]
        self._store(singles, [], revision)
        unreachable.delete_pictures(self.db, [seat.id for seat in singles if not seat.result.provisional], spared)
        for game_id in {*game_ids, *(seat.game_id for seat in changed if seat.game_id)}:
            before = games.get(self.db, game_id)
            rounds = {seat.round_number for seat in changed if seat.game_id == game_id}
            seen = as_read if before.was_final else up_to_date
            game = derive_game(self.journal, seen, stored.gallery.names, before, rounds)
            self._store(game.seats, [seat for seat in before.seats if seat not in changed], revision)
            ended = game.ended or (None if game.current_round else now())
            games.save(self.db, replace(game, ended=ended, was_final=game.was_final or game.is_final))
            self.delete_pictures(game, spared)

    def _store(self, derived: Iterable[Seat], as_they_were: list[Seat], revision: int) -> None:
        stored = set(map(json.encode, as_they_were))  # equal questions may differ in their chances
        touched = [replace(seat, revision=revision) for seat in derived if json.encode(seat) not in stored]
        for seat in touched:
            seats.save(self.db, seat)
            examples.follow(self.db, self.home, seat.result)

    def delete_pictures(self, game: Game, spared: Iterable[str | None] = ()) -> None:
        """Once a game is final, deletes the pictures that only an Undo could show again."""
        if game.is_final:
            shown = {fact.table for fact in map(game.table_of, ROUNDS) if fact}
            seated = {
                fact.table for fact in self.journal.facts(game.id, TableSeated)
            }  # a table that was never seated may still be waiting for its players
            for table in tables.of_game(self.db, game.id)[1:]:  # the newest may have been taken back, so it stays
                if table.id in seated - shown and not {*spared} & {*table.photo_ids}:
                    tables.delete(self.db, table.id)
                    unreachable.delete_rows(self.db)
            unreachable.delete_pictures(self.db, [seat.id for seat in game.seats], spared)
