"""A player's own deck: the cards that they have shown, what they said of them, and each change to that.

Its fields are a stored format. What follows from them is in `deck_naming.py`.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from vision.perceive.laid_out import Flaw


class Shown(Struct, frozen=True, omit_defaults=True):
    """One card of a photo or a file, which is its `source`. Its `picture` is known by a digest.

    `said` is its name by a player, a label, a file or its own number. `colors` are the log-probabilities that it is a
    Giant of each of `GIANT_COLORS`. It is `like` the Giants whose picture it was seen to share.
    """

    picture: str
    source: str
    said: str | None = None
    colors: tuple[float, ...] = ()
    like: tuple[str, ...] = ()
    flaw: Flaw | None = None
    #: Its row in the photo and its place in that, from 1.
    place: tuple[int, int] | None = None


class DeckState(Struct, frozen=True, omit_defaults=True):
    """The latest cards come last. `rims` has what each source showed of the border and sleeves.

    `superseded` are the lessons of pictures that newer ones replaced, which boards may still rely on.
    Giants that were taught on a board before the `revision` give way to the deck's.
    """

    cards: tuple[Shown, ...] = ()
    rims: dict[str, float] = {}
    superseded: tuple[str, ...] = ()
    revision: int = 0

    @property
    def rim(self) -> float | None:
        return sorted(self.rims.values())[len(self.rims) // 2] if self.rims else None

    def card(self, picture: str) -> Shown | None:
        return next((card for card in self.cards if card.picture == picture), None)

    def with_cards(self, cards: Sequence[Shown], rims: Mapping[str, float] = {}) -> "DeckState":
        sources = {card.source for card in cards}
        kept = {source: rim for source, rim in {**self.rims, **rims}.items() if source in sources}
        return replace(self, cards=tuple(cards), rims=kept)


def lesson_id(name: str, card: Shown) -> str:
    """What a board relies on when this card names one of its Giants."""
    return f"{name}:deck:{card.picture}"
