"""The one question that a screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from pixies.page.screens.request import ScreenRequest
from pixies.play.asks import Ask


@dataclass(frozen=True)
class Asking:
    """`left` counts this one too. The address says how many were `skipped`."""

    ask: Ask
    left: int
    skipped: int

    @property
    def skipped_next(self) -> int | None:
        return (self.skipped + 1) % self.left or None


def asking(request: ScreenRequest, asks: Sequence[Ask]) -> Asking | None:
    skipped = request.number("skip") if request.number("skip") < len(asks) else 0
    return Asking(asks[skipped], len(asks), skipped) if asks else None
