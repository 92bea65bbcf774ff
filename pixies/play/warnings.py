"""The warnings that a stored board can have, by their codes."""

from scoring.text import Text
from vision.decoded import PHOTO_WARNINGS

WARNINGS = {
    **PHOTO_WARNINGS,
    "unchecked": Text("This board was still provisional when its game was exported; check it."),
    "taught_card_unreadable": Text("A card that you taught could not be read; see My deck."),
}
LEFT_OVER = Text("Some cards belong to no player. If a player is cut off, photograph their cards alone.")
#: This many numbered cards outside any grid may be part of a tableau that is cut off.
MANY_LEFT_OVER = 2
#: These warnings do not keep a board provisional, as the questions already cover their doubt.
ADVICE = ("too_far", "dark", "blurred", "taught_card_unreadable")
