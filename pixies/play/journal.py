"""What happened, in order. Nothing in it is ever changed: an Undo is one more entry."""

from collections.abc import Callable, Iterable
from math import inf
from typing import TypeVar

from msgspec import Struct

from pixies.play.facts import Fact, Seated, Source, Undo
from pixies.play.told import Told

#: These authors are no phone. What `NOBODY` wrote cannot be undone, and any phone can undo `ANY_PHONE`.
NOBODY, ANY_PHONE = "", "*"
_Kind = TypeVar("_Kind", bound=Fact)


class Entry(Struct, frozen=True, order=True, array_like=True, gc=False):
    """The entries of one tap share a `step`. `author` is "phone.tab", and `seen` the revision that it was showing."""

    number: int
    step: int
    revision: int
    author: str
    seen: int
    subject: str
    fact: Fact

    def is_by(self, author: str) -> bool:
        """A phone undoes its own changes, from any tab."""
        return self.author == ANY_PHONE or self.author.partition(".")[0] == author.partition(".")[0]


class Journal:
    """`read` gives a subject's entries, oldest first, and is asked once for each."""

    def __init__(self, read: Callable[[str], list[Entry]]) -> None:
        self._read = read
        self._entries: dict[str, list[Entry]] = {}

    def of(self, subject: str) -> list[Entry]:
        if subject not in self._entries:
            self._entries[subject] = self._read(subject)
        return self._entries[subject]

    def add(self, entries: Iterable[Entry]) -> None:
        """Adds entries that were just stored to the subjects that have been read already."""
        for entry in entries:
            self._entries.get(entry.subject, []).append(entry)

    def standing(self, subject: str, revision: float = inf) -> list[Entry]:
        """Gives the entries that no Undo has taken back, now or as of a revision."""
        entries = [entry for entry in self.of(subject) if entry.revision <= revision]
        undone = {entry.fact.step for entry in entries if type(entry.fact) is Undo}
        return [entry for entry in entries if entry.step not in undone]

    def told(self, tableau: str) -> Told:
        return Told.of(entry.fact for entry in self.standing(tableau))

    def facts(self, subject: str, kind: type[_Kind], revision: float = inf) -> list[_Kind]:
        return [entry.fact for entry in self.standing(subject, revision) if isinstance(entry.fact, kind)]

    def tableau_at(self, seat: str, revision: float = inf) -> str:
        return self.facts(seat, Seated, max(revision, self.of(seat)[0].revision))[-1].tableau

    def opens(self, entry: Entry) -> bool:
        """Says whether an entry belongs to the step that began its seat or tableau. That step cannot be undone."""
        first = self.of(entry.subject)[0]
        return first.step == entry.step and isinstance(first.fact, Seated | Source)
