"""Warns of what in a photo makes its reading less sure, and says what to do."""

from collections.abc import Mapping

from scoring.checks import Notice
from scoring.spaces import GRID_SPACES
from vision.arrays import Floats, area
from vision.decode.sighting import Sighting
from vision.decoded import PHOTO_WARNINGS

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
    """`outlines_xy` holds the cards on the board. Each `left_out` space holds a card that is not on the board."""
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
