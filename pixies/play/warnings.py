"""The warnings that a stored board can have, by their codes."""

from scoring.text import Text
from vision.reading import PHOTO_WARNINGS

WARNINGS = {
    **PHOTO_WARNINGS,
    "unchecked": Text("This board was still provisional when its game was exported; check it."),
    "taught_card_unreadable": Text("A card that you taught could not be read; see My deck."),
}
#: Warnings whose doubt is already in the questions.
ADVICE = ("dark", "blurred", "taught_card_unreadable")
