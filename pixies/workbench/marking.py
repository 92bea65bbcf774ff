"""Lets a person mark the corners of labelled cards that recognition did not find, so that fine-tuning learns them."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import streamlit as st

from pixies.measuring import drafts
from pixies.measuring.corners import Located, Place, clockwise, is_outline, located, marked_corners
from pixies.measuring.labels import Label, label_path, load_label
from pixies.recognition import load_networks
from pixies.storage.files import home
from pixies.storage.inputs import fingerprint
from pixies.workbench.app import served_models
from pixies.workbench.tab import Tab
from pixies.workbench.text import capitalized, inline, short_name
from scoring.errors import PixiesError
from scoring.names import space_name
from vision.arrays import Floats, area
from vision.load import encode_jpeg

#: Streamlit reports no click on a picture, but it does on a chart. This one is a grid of so many cells across.
CELLS, _SIDE = 90, 560
#: The close view is so many card sides across.
_CLOSE_VIEW = 3
_FOUND, _CLICKED = (70, 190, 90), (255, 170, 0)


@dataclass
class _Marking:
    """The first of the `clicks` is the card's middle. `turn` keeps each chart apart from the last."""

    clicks: list[Floats] = field(default_factory=list)
    turn: int = 0


@lru_cache(maxsize=2)
def _located(photo: Path, models: Path | None, *_fingerprints: str) -> tuple[Label, Located] | None:
    label = load_label(photo)
    return (label, located(photo, label, load_networks(models))) if label and label.boards else None


def labelled_cards(photo: Path) -> tuple[Label, Located] | None:
    try:
        return _located(photo, served_models(), fingerprint(photo), fingerprint(label_path(photo)))
    except PixiesError:  # the Label screen says what is wrong
        return None


def wants_corners(photo: Path, is_done: bool) -> bool:
    """Offers to mark them, and begins once a label is checked that has a card which was not found."""
    if not (found := labelled_cards(photo)):
        return False
    missing = found[1].missing
    title = f"Corners: {len(missing)} of the label's cards not found" if missing else "Corners"
    begins = is_done and bool(missing)
    return st.toggle(title, begins, key=f"corners-{hash(photo)}-{begins}")


def mark_corners(tab: Tab, photo: Path) -> None:
    if not (found := labelled_cards(photo)):
        return
    label, cards = found

    def name(place: Place) -> str:
        tableau = f"tableau {place[0] + 1}, " * label.is_table
        return capitalized(f"{tableau}{space_name(place[1])}: {short_name(label.boards[place[0]][place[1]])}")

    places = [*cards.missing, *cards.corners]
    with st.container(border=True):
        place = st.selectbox("The card to mark", places, format_func=name, key=f"place-{hash((photo, *places))}")
        _mark(tab, photo, label, cards, place)


def _mark(tab: Tab, photo: Path, label: Label, cards: Located, place: Place) -> None:
    key, seen = f"marking-{hash((photo, place))}", fingerprint(label_path(photo))
    marking: _Marking = st.session_state.setdefault(key, _Marking())
    origin_xy, side = _view(cards, marking)
    chart = f"{key}-{marking.turn}"

    def save(corners_xy: Floats | None) -> None:
        with tab.showing_errors():
            drafts.mark_corners(home(), photo, place, corners_xy, seen)

    def start_again() -> None:
        marking.clicks, marking.turn = [], marking.turn + 1

    def clicked() -> None:
        points = st.session_state[chart]["selection"]["at"]
        if not points or chart != f"{key}-{marking.turn}":
            return
        cell_xy = np.array(divmod(int(points[0]["cell"]), CELLS)[::-1])
        marking.clicks, marking.turn = [*marking.clicks, origin_xy + (cell_xy + 0.5) * side / CELLS], marking.turn + 1
        if len(marking.clicks) > 4:
            corners_xy = clockwise(cards.in_the_file(np.array(marking.clicks[1:])))
            start_again()
            save(corners_xy) if is_outline(corners_xy) else tab.errors.append("Those are no card's corners; try again.")

    steps = ["the middle of that card", "its own top left corner", *(f"corner {n} of 4" for n in (2, 3, 4))]
    st.markdown(f":orange[**Click {steps[len(marking.clicks)]}.**] Fine-tuning learns to find the cards that you mark.")
    spec = _chart(_picture(cards, marking, origin_xy, side))
    st.vega_lite_chart(spec=spec, key=chart, on_select=clicked, width="content", theme=None)
    with st.container(horizontal=True):
        st.button("Start this card again", on_click=start_again, disabled=not marking.clicks)
        if place in marked_corners(label):
            st.button("Remove its corners", on_click=tab.once(lambda: save(None)))


def _view(cards: Located, marking: _Marking) -> tuple[Floats, float]:
    """Gives the top left and the side of the square that is shown: all of the photo, and then the card."""
    longest = float(max(cards.photo.size_wh))
    if not marking.clicks:
        return (np.array(cards.photo.size_wh) - longest) / 2, longest
    areas = [area(corners_xy) for corners_xy in cards.corners.values()]
    side = _CLOSE_VIEW * float(np.sqrt(np.median(areas))) if areas else longest / 2
    return marking.clicks[0] - side / 2, side


def _picture(cards: Located, marking: _Marking, origin_xy: Floats, side: float) -> bytes:
    scale = 2 * _SIDE / side
    pixels = cv2.warpAffine(cards.photo.pixels, np.column_stack([np.eye(2), -origin_xy]) * scale, (2 * _SIDE,) * 2)
    outlines = [((corners_xy - origin_xy) * scale).astype(np.int32) for corners_xy in cards.corners.values()]
    cv2.polylines(pixels, outlines, True, _FOUND, 4, cv2.LINE_AA)
    for click_xy in marking.clicks[1:]:
        cv2.circle(pixels, ((click_xy - origin_xy) * scale).astype(int).tolist(), 10, _CLICKED, -1, cv2.LINE_AA)
    return encode_jpeg(pixels, 80)


def _chart(jpeg: bytes) -> dict[str, Any]:
    cell = _SIDE / CELLS
    picture = {
        "data": {"sequence": {"start": 0, "stop": 1}},
        "mark": {"type": "image", "width": _SIDE, "height": _SIDE, "aria": False},
        "encoding": {
            "url": {"value": inline(jpeg)},
            "x": {"value": _SIDE / 2},
            "y": {"value": _SIDE / 2},
        },
    }
    cells = {
        "data": {"sequence": {"start": 0, "stop": CELLS**2, "as": "cell"}},
        "params": [{"name": "at", "select": {"type": "point", "fields": ["cell"], "toggle": False}}],
        "mark": {"type": "rect", "fill": "transparent", "cursor": "crosshair", "aria": False, "tooltip": None},
        "encoding": {
            "x": {"value": {"expr": f"datum.cell % {CELLS} * {cell}"}},
            "x2": {"value": {"expr": f"(datum.cell % {CELLS} + 1) * {cell}"}},
            "y": {"value": {"expr": f"floor(datum.cell / {CELLS}) * {cell}"}},
            "y2": {"value": {"expr": f"floor(datum.cell / {CELLS} + 1) * {cell}"}},
        },
    }
    return {"width": _SIDE, "height": _SIDE, "padding": 0, "autosize": "none", "layer": [picture, cells]}
