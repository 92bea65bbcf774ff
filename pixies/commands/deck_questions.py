"""Asks in the terminal what each unnamed Giant of the deck does."""

from collections.abc import Callable

from pixies.play.giant_names import Unnamed
from pixies.storage.gallery import StoredGallery
from pixies.words.card_pictures import place_text
from pixies.words.terminal import choice, warn
from scoring.cards import GIANTS
from scoring.names import card_name

_NO_GIANT = {"n": "it is no Giant"}


def ask_about(load: Callable[[], StoredGallery], answer: Callable[[str, str | None], object]) -> None:
    """`answer` takes a picture, and its Giant or None. The end of the input leaves the rest unnamed."""
    while unnamed := (stored := load()).gallery.unnamed:
        picture = unnamed[0].picture
        warn("", f"{place_text(picture.place)} What does this Giant do? Its picture is {stored.file_of(picture.id)}")
        try:
            answer(picture.id, _choice(unnamed[0]))
        except EOFError:
            return


def _choice(unnamed: Unnamed) -> str | None:
    offered, possible = (
        {giant: card_name(giant) for giant in giants} | _NO_GIANT for giants in (unnamed.options, GIANTS)
    )
    return chosen if (chosen := choice(offered, possible)) in GIANTS else None
