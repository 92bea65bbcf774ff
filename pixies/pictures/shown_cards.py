"""What is kept of a photo of cards laid out side by side, of a deck file, and of a Giant that was named on a board."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from msgspec.structs import replace

from pixies.pictures.picture import brightened
from pixies.play.facts import Face, Pictured, Shown
from pixies.play.giant_names import A_FEW
from scoring.cards import GIANTS
from scoring.spaces import FACEDOWN
from scoring.text import Text
from vision.arrays import Pixels
from vision.decoded import Flaw
from vision.errors import PhotoError
from vision.evidence import DIGITS
from vision.load import encode_jpeg
from vision.matcher import hidden_cells, view_of
from vision.perceive.laid_out import NO_CARDS, LaidCard, LaidOut, is_read
from vision.rectify import card_width

_QUALITY = 88
#: At least this share of a card on a board must show for its picture to be matched.
_LEAST_SHOWN = 0.6
#: A numbered card names itself from the first chance on. Among Giants, which can pass for one, it needs the second.
_READ, _READ_AMONG_GIANTS = 0.95, 0.999
#: At this size a card's border is one pixel. A border is brighter than the first level, and bare paper than the second.
_COARSE_WH, _LEAST_BORDER, _PAPER = (20, 28), 170, 205
#: A Giant's picture leaves at most this share of its card bare.
_MOST_PAPER = 0.6
#: The chance of being a Giant that the reader must give most of a few cards.
_SEEM_GIANTS = 0.7
#: A few other cards may lie about, such as the rules' summary.
_MOST_WITHOUT_A_NUMBER = len(GIANTS) + 4


@dataclass(frozen=True)
class ShownCards:
    """An entry for the gallery, with its `jpegs` by id. `unread` counts the numbered cards that could not be told."""

    shown: Shown
    jpegs: Mapping[str, bytes]
    unread: int = 0

    @classmethod
    def of_a_file(cls, jpegs: Mapping[str, bytes], rim: float | None) -> "ShownCards":
        """Takes each card's picture."""
        source = digest(b"".join(jpegs.values()))
        pictures = {Pictured(digest(j), source, name, view_of(j).clarity()): j for name, j in jpegs.items()}
        return cls(Shown("file", tuple(pictures), rim), {picture.id: jpeg for picture, jpeg in pictures.items()})

    @classmethod
    def of_an_answer(cls, masked: Pixels, width: float, face: Face, giant: str) -> "ShownCards":
        """Takes a card on a board, which had this `width` in its photo."""
        jpeg = encode_jpeg(brightened(np.ascontiguousarray(masked[..., :3])), _QUALITY)
        hidden, is_shown = hidden_cells(masked), masked[..., 3].mean() > 255 * _LEAST_SHOWN
        clarity = view_of(jpeg, hidden).clarity(width)
        flaw: Flaw | None = None if is_shown else "covered"
        picture = Pictured(digest(jpeg), face.photo, giant, clarity, flaw, card=face.card, hidden=hidden)
        return cls(Shown("board", (picture,)), {picture.id: jpeg})

    @classmethod
    def of(cls, laid: LaidOut, label: Mapping[LaidCard, str] = {}) -> "ShownCards":
        """Raises `PhotoError` for cards of another game."""
        is_no_giant = np.array([is_read(card.seen) or card.seen.chance_of("back") > 0.5 for card in laid.cards])
        may_be_all = abs(len(is_no_giant) - len(GIANTS)) <= 1
        if not label and is_no_giant.mean() < 0.5 and not _pass_for_giants(laid.cards, may_be_all):
            raise PhotoError(NO_CARDS)
        if sum(card.seen.chance_of("giant", "other") > 0.5 for card in laid.cards) > _MOST_WITHOUT_A_NUMBER:
            raise PhotoError(Text("This photo shows more cards without a number than Pixies has Giants."))
        if not label and len(is_no_giant) > A_FEW and all(card.flaw == "too_small" for card in laid.cards):
            raise PhotoError(Text("The cards are too small in this photo; go closer, or send it at full size."))
        among_giants, cards, unread = is_no_giant.mean() < 0.5, dict[str, tuple[Pictured, bytes]](), 0
        source = digest(b"".join(card.face.tobytes() for card in laid.cards))
        places = {card: (y, x) for y, row in enumerate(laid.rows, 1) for x, card in enumerate(row, 1)}
        for card, place in places.items():
            name = label.get(card) or _name_on(card, among_giants)
            if not name and not among_giants and card.seen.chance_of("numbered") > 0.5:
                unread += 1
                continue
            jpeg = encode_jpeg(card.face, _QUALITY)
            picture = Pictured(
                digest(jpeg), source, name, view_of(jpeg).clarity(card_width(card.seen.corners_xy)), card.flaw
            )
            if name is None or name in GIANTS:
                doubt = 0 if may_be_all else np.log(1.001 - card.seen.chance_of("other"))
                colors = tuple((card.seen.giant_colors + doubt).round(DIGITS).tolist())
                picture = replace(picture, colors=colors, place=place)
            if not (name in cards and card.flaw):
                cards[name or picture.id] = picture, jpeg
        if not cards:
            raise PhotoError(Text("None of these cards could be read; take the photo closer, in even light."))
        # A Giant's outline is too uncertain to measure a border from.
        shown = Shown("photo", tuple(picture for picture, _ in cards.values()), None if among_giants else laid.rim)
        return cls(shown, {picture.id: jpeg for picture, jpeg in cards.values()}, unread)


def _pass_for_giants(cards: Sequence[LaidCard], may_be_all: bool) -> bool:
    """The real Giants may look like nothing that the reader knows, but they are 14 pictures with a white border."""
    small = np.array([cv2.resize(card.face, _COARSE_WH, interpolation=cv2.INTER_AREA).min(2) for card in cards])
    border, inside = np.hstack([small[:, 2:-2, 0], small[:, 2:-2, -1]]), small[:, 3:-3, 3:-3]
    is_framed = np.median(border) > _LEAST_BORDER and np.median((inside > _PAPER).mean((1, 2))) < _MOST_PAPER
    return bool(
        is_framed and (may_be_all or np.median([card.seen.chance_of("giant") for card in cards]) > _SEEM_GIANTS)
    )


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _name_on(card: LaidCard, among_giants: bool) -> str | None:
    seen, least = card.seen, _READ_AMONG_GIANTS if among_giants else _READ
    if seen.read_chance > least:
        return seen.read_as
    return FACEDOWN if seen.chance_of("back") > least else None
