"""What the pages and the command say of the pictures in My deck."""

from scoring.text import Text
from vision.rectify import BORDER

_CARD_MILLIMETRES = 63
FLAWS: dict[str, Text] = {
    "cut": Text("The frame cuts it."),
    "covered": Text("Something covers it."),
    "glare": Text("Glare hides it."),
    "too_small": Text("It is too small; go closer."),
}


def place_text(place: tuple[int, int] | None) -> str:
    return Text("Row {row}, card {number}.", row=place[0], number=place[1]) if place else ""


def border_text(rim: float) -> Text:
    width = (rim + BORDER) / (1 + 2 * rim) * _CARD_MILLIMETRES
    return Text("The border is about {width} mm wide, with any sleeve.", width=round(width))
