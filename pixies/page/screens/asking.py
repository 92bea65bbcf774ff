"""The one question that a screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from pixies.page.screens.request import ScreenRequest
from pixies.play.asks import Ask, WhichCard
from pixies.storage import tables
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


def asking(request: ScreenRequest, asks: Sequence[Ask]) -> Asking | None:
    skipped = request.number("skip") if request.number("skip") < len(asks) else 0
    return Asking(asks[skipped], len(asks), skipped, _about_twins(request, asks[skipped])) if asks else None


def _about_twins(request: ScreenRequest, ask: Ask) -> Text | None:
    """Before the first answer, that it may not be kept. After that, only why one is asked again."""
    if not (isinstance(ask, WhichCard) and ask.reason == "twins"):
        return None
    named = request.stored.gallery.by_card.keys()
    if named & {*ask.question.options}:
        return REASONS["twins_again"]
    if any(map(twin_of, named)):
        return None
    return REASONS["twins_from_afar" if tables.with_photo(request.db, ask.seat.result.photo) else "twins"]
