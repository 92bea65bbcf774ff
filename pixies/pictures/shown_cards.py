"""What is kept of a photo of cards laid out side by side, or of a deck file."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scoring.cards import GIANTS, twin_of
from scoring.spaces import FACEDOWN
from scoring.text import Text
from vision.errors import PhotoError
from vision.evidence import DIGITS
from vision.load import encode_jpeg
from vision.perceive.laid_out import NO_CARDS, Flaw, LaidCard, LaidOut, is_read

_QUALITY = 88
#: A numbered card names itself from the first chance, or from the second among Giants, which can pass for one.
_READ, _READ_AMONG_GIANTS = 0.95, 0.999
#: So many cards may be Giants that are added to a deck, whatever they look like.
_A_FEW = 4
#: A few other cards may lie about, such as the rules' summary.
_MOST_WITHOUT_A_NUMBER = len(GIANTS) + 4


@dataclass(frozen=True)
class CardPicture:
    """The fields are those of `Shown`."""

    jpeg: bytes
    name: str | None
    colors: tuple[float, ...] = ()
    like: tuple[str, ...] = ()
    flaw: Flaw | None = None
    place: tuple[int, int] | None = None

    @cached_property
    def id(self) -> str:
        return digest(self.jpeg)


@dataclass(frozen=True)
class ShownCards:
    """`unread` counts the numbered cards that could not be told."""

    cards: list[CardPicture]
    rim: float | None
    unread: int = 0

    @property
    def id(self) -> str:
        return digest("".join(card.id for card in self.cards).encode())

    @classmethod
    def of(cls, laid: LaidOut, label: Mapping[LaidCard, str] = {}) -> "ShownCards":
        """Raises `PhotoError` for cards of another game."""
        looks = np.array([is_read(card.seen) or card.seen.chance_of("back") > 0.5 for card in laid.cards])
        foreign = sum(card.seen.chance_of("other") > 0.5 for card in laid.cards)
        # The real Giants may look like nothing that the reader knows, but there are fourteen of them.
        may_be_all = abs(len(looks) - len(GIANTS)) <= 1
        if not label and foreign > max(len(looks) / 2, _A_FEW) and not may_be_all:
            raise PhotoError(NO_CARDS)
        if sum(card.seen.chance_of("giant", "other") > 0.5 for card in laid.cards) > _MOST_WITHOUT_A_NUMBER:
            raise PhotoError(Text("This photo shows more cards without a number than Pixies has Giants."))
        if not label and len(looks) > _A_FEW and all(card.flaw == "too_small" for card in laid.cards):
            raise PhotoError(Text("The cards are too small in this photo; go closer, or send it at full size."))
        among_giants, cards, unread = looks.mean() < 0.5, dict[str, CardPicture](), 0
        places = {card: (y, x) for y, row in enumerate(laid.rows, 1) for x, card in enumerate(row, 1)}
        for card, place in places.items():
            name = label.get(card) or _own_name(card, among_giants)
            if not name and not among_giants and card.seen.chance_of("numbered") > 0.5:
                unread += 1
                continue
            is_giant = name is None or name in GIANTS
            if name in GIANTS and name in cards:
                name = None  # two cards of one photo are not the same
            alike = {own for giant in card.seen.lessons for own in (giant, twin_of(giant)) if own}
            doubt = 0 if may_be_all else np.log(1.001 - card.seen.chance_of("other"))
            colors = tuple((card.seen.giant_colors + doubt).round(DIGITS).tolist()) if is_giant else ()
            like = tuple(sorted(alike))
            picture = CardPicture(
                encode_jpeg(card.face, _QUALITY), name, colors, like, card.flaw, place if is_giant else None
            )
            if not (name in cards and card.flaw):
                cards[name or picture.id] = picture
        if not cards:
            raise PhotoError(Text("None of these cards could be read; take the photo closer, in even light."))
        # A Giant's outline is too uncertain to measure a border from.
        return cls([*cards.values()], None if among_giants else laid.rim, unread)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _own_name(card: LaidCard, among_giants: bool) -> str | None:
    seen, least = card.seen, _READ_AMONG_GIANTS if among_giants else _READ
    if seen.read_chance > least:
        return seen.read_as
    if seen.chance_of("back") > least:
        return FACEDOWN
    # A lesson alone is too weak a witness between twins for something that lasts.
    is_sure = len(seen.lessons) == 1 and (seen.likeness or not twin_of(seen.lessons[0]))
    return seen.lessons[0] if is_sure else None
