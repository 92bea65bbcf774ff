"""Warns of what in a photo makes its reading less sure, and says what to do."""

from collections.abc import Mapping

import numpy as np

from scoring.checks import Notice
from scoring.spaces import GRID_SPACES
from vision.arrays import Floats, project, rotation, share_in_frame
from vision.decode.lattice import Lattice
from vision.evidence import Table
from vision.rectify import CARD_XY

#: The level of the cards' white border, and their sharpness, below which a photo gets a warning.
_DARK = 60
_BLURRED = 0.17
#: How much of a card, and of an empty space, should be in the frame.
_CARD_IN_FRAME, _SPACE_IN_FRAME = 0.85, 0.5


def photo_notices(
    table: Table, lattice: Lattice, outlines_xy: Mapping[str, Floats], left_out: tuple[str, ...], several: bool
) -> tuple[Notice, ...]:
    """`outlines_xy` holds the cards on the board. On the `left_out` spaces lies one that is not."""
    notices = []
    middles = np.column_stack([lattice.places.real, lattice.places.imag])[:, None]
    places_xy = project(np.linalg.inv(table.plane), middles + CARD_XY @ rotation(float(np.angle(lattice.heading))))
    cut = tuple(
        space
        for space, corners_xy in {**dict(zip(GRID_SPACES, places_xy, strict=False)), **outlines_xy}.items()
        if share_in_frame(corners_xy, table.size_wh) < (_CARD_IN_FRAME if space in outlines_xy else _SPACE_IN_FRAME)
    )
    if cut:
        message = "The tableau runs out of the frame; check the spaces at its edge, or step back and take it again."
        notices.append(Notice("out_of_frame", message, cut))
    if table.white_level < _DARK:
        notices.append(Notice("dark", "The photo is dark; check the cards, or add light and take it again."))
    if table.sharpness < _BLURRED:
        notices.append(Notice("blurred", "The photo is blurred; check the cards, or hold still and take it again."))
    if several:
        message = "More than one tableau is in the photo; check that this is the right one, or photograph it alone."
        notices.append(Notice("several_tableaux", message))
    if left_out:
        message = "A card that does not fit the space where it lies was left out; check that space."
        notices.append(Notice("stray_card", message, left_out))
    return tuple(notices)
