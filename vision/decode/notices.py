"""Warns of what in a photo makes its reading less sure, and says what to do."""

from collections.abc import Mapping

from scoring.checks import Notice
from scoring.spaces import GRID_SPACES
from scoring.text import Text
from vision.arrays import Floats, area
from vision.decode.sighting import Sighting

#: By code, so that a stored warning can be said in any language.
PHOTO_WARNINGS = {
    "out_of_frame": Text(
        "The tableau runs out of the frame; check the spaces at its edge, or step back and take it again."
    ),
    "too_far": Text("The tableau is too far off to read surely; check the cards, or take a closer photo of it."),
    "dark": Text("The photo is dark; check the cards, or add light and take it again."),
    "blurred": Text("The photo is blurred; check the cards, or hold still and take it again."),
    "several_tableaux": Text(
        "More than one tableau is in the photo; check that this is the right one, or photograph it alone."
    ),
    "stray_card": Text("A card that does not fit the space where it lies was left out; check that space."),
}
#: The level of the cards' white border, and their sharpness, below which a photo gets a warning.
_DARK = 60
_BLURRED = 0.17
#: A card's side in pixels, as if it were square, below which its symbols and a dropped stack are a few pixels wide.
_TOO_FAR = 75
#: How much of a card, and of an empty space, should be in the frame.
_CARD_IN_FRAME, _SPACE_IN_FRAME = 0.85, 0.5


def photo_notice(code: str, spaces: tuple[str, ...] = ()) -> Notice:
    return Notice(code, PHOTO_WARNINGS[code], spaces)


def photo_notices(
    sighting: Sighting, outlines_xy: Mapping[str, Floats], left_out: tuple[str, ...]
) -> tuple[Notice, ...]:
    """`outlines_xy` holds the cards on the board. On the `left_out` spaces lies one that is not."""
    evidence = sighting.evidence
    cut = tuple(
        space
        for space, corners_xy in {**dict(zip(GRID_SPACES, sighting.places_xy, strict=False)), **outlines_xy}.items()
        if evidence.share_in_frame(corners_xy) < (_CARD_IN_FRAME if space in outlines_xy else _SPACE_IN_FRAME)
    )
    applies = {
        "out_of_frame": bool(cut),
        "too_far": area(sighting.places_xy[GRID_SPACES.index("5")]) < _TOO_FAR**2,
        "dark": evidence.white_level < _DARK,
        "blurred": evidence.sharpness < _BLURRED,
        "stray_card": bool(left_out),
    }
    spaces = {"out_of_frame": cut, "stray_card": left_out}
    return tuple(photo_notice(code, spaces.get(code, ())) for code in applies if applies[code])
