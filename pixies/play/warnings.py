"""The warnings that a stored board can have, by their codes."""

from scoring.text import Text
from vision.decoded import PHOTO_WARNINGS

WARNINGS = {
    **PHOTO_WARNINGS,
    "unchecked": Text("This board was still provisional when its game was exported; check it."),
    "taught_card_unreadable": Text("A card that you taught could not be read; see My deck."),
}
LEFT_OVER = Text("Some cards belong to no player. If a player is cut off, photograph their cards alone.")
#: So many loose numbered cards may be what shows of a tableau.
MANY_LEFT_OVER = 2
#: Warnings whose doubt is already in the questions.
ADVICE = ("too_far", "dark", "blurred", "taught_card_unreadable")
