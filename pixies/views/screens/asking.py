"""The one question that a screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from pixies.play.asks import Ask, WhichCard
from pixies.storage import tables
from pixies.views.screens.visit import Visit
from pixies.words.questions import REASONS
from scoring.cards import twin_of
from scoring.text import Text


@dataclass(frozen=True)
class Asking:
    """`left` counts this one too. The address says how many were `skipped`."""

    ask: Ask
    left: int
    skipped: int
    #: Why a twin is asked about, where that is worth saying.
    about_twins: Text | None = None

    @property
    def skipped_next(self) -> int | None:
        return (self.skipped + 1) % self.left or None


def asking(visit: Visit, asks: Sequence[Ask], teaches: bool = True) -> Asking | None:
    """An answer that `teaches` goes into My deck."""
    if not asks:
        return None
    skipped = visit.number("skip") if visit.number("skip") < len(asks) else 0
    return Asking(asks[skipped], len(asks), skipped, _about_twins(visit, asks[skipped]) if teaches else None)


def _about_twins(visit: Visit, ask: Ask) -> Text | None:
    """Explains the first question about twins, and why a twin that was named before is asked about again."""
    if not (isinstance(ask, WhichCard) and ask.reason == "twins"):
        return None
    named = visit.stored.gallery.by_card.keys()
    if named & {*ask.question.options}:
        return REASONS["twins_again"]
    if any(map(twin_of, named)):
        return None
    return REASONS["twins_from_afar" if tables.with_photo(visit.db, ask.seat.result.photo) else "twins"]
