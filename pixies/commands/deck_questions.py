"""Asks in the terminal what each unnamed Giant of the deck does."""

import sys
from collections.abc import Callable

from pixies.play.giant_names import Unnamed
from pixies.storage.gallery import StoredGallery
from pixies.words.card_pictures import place_text
from pixies.words.terminal import warn
from scoring.cards import GIANTS
from scoring.names import card_name

_OTHERS, _NO_GIANT = "a", "n"


def ask_about(load: Callable[[], StoredGallery], answer: Callable[[str, str | None], object]) -> None:
    """`answer` takes a picture, and its Giant or None. The end of the input leaves the rest unnamed."""
    while unnamed := (stored := load()).gallery.unnamed:
        picture = unnamed[0].picture
        _say(f"\n{place_text(picture.place)} What does this Giant do? Its picture is {stored.file_of(picture.id)}")
        try:
            answer(picture.id, _choice(unnamed[0]))
        except EOFError:
            return


def _choice(unnamed: Unnamed) -> str | None:
    options = unnamed.options
    while True:
        for number, giant in enumerate(options, 1):
            _say(f"  {number}. {card_name(giant)}")
        _say(f"Type its number, {_OTHERS} for all the Giants, or {_NO_GIANT} if it is none: ", end="")
        if not (line := sys.stdin.readline()):
            raise EOFError
        typed = line.strip().lower().removesuffix(".")
        chosen = {str(number): giant for number, giant in enumerate(options, 1)}.get(typed, typed)
        if chosen in (*GIANTS, _NO_GIANT):
            return None if chosen == _NO_GIANT else chosen
        options = [*GIANTS] if typed == _OTHERS else options


def _say(words: str, end: str = "\n") -> None:
    """Standard output is for the result."""
    warn(words, end=end)
