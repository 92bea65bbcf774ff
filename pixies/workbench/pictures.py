"""The pictures that go with a board: its photo with the outlines, each card's crop, and its place at the table."""

import base64
import io
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw

from pixies.pictures.picture import Picture, brightened, for_a_screen
from pixies.play.result import Result
from pixies.storage import photos, tables
from pixies.storage.folder import DataFolder
from scoring.cards import CARDS, DECK
from scoring.spaces import EMPTY, POSITION
from vision.annotate import Overlay
from vision.arrays import Floats, Pixels
from vision.load import encode_jpeg, load_photo
from vision.rectify import Window

_INKS = {"blue": "#5b9bd1", "green": "#62a653", "yellow": "#e6c13f", "red": "#d5604a"}
_BACK, _GOLD = "#3f5d4b", (244, 220, 138)
_ZONE, _ZONE_WIDTH = (39, 150, 80), 16
_FACE_WH = (98, 128)
#: Enough margin to see a lower card's edge.
_CROP = Window((196, 256), (164, 229))


@lru_cache(maxsize=8)
def of_photo(folder: DataFolder, photo: str) -> Picture | None:
    """A photo's picture never changes."""
    with folder.database.transaction() as db:
        return photos.picture(db, photo)


def inline(jpeg: bytes) -> str:
    """It goes down its tab's own websocket. Streamlit would give a file an address that any invited phone can open."""
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


@lru_cache(maxsize=128)
def crop(picture: Picture, card: int, is_in_the_zone: bool) -> bytes:
    pixels = brightened(picture.photo.crop(picture.outlines_xy[card], _CROP))
    if is_in_the_zone:
        cv2.rectangle(pixels, (0, 0), (pixels.shape[1] - 1, len(pixels) - 1), _ZONE, _ZONE_WIDTH)
    return encode_jpeg(pixels, 85)


def annotated(picture: Picture, cards: Mapping[str, int], result: Result) -> bytes:
    pixels, outlines = as_its_player_sees_it(picture.pixels, {s: picture.outlines_xy[n] for s, n in cards.items()})
    image, doubted = Image.fromarray(pixels), {question.space for question in result.questions}
    drawn = {space: xy for space, xy in outlines.items() if space in result.contents or space in doubted}
    Overlay(result.board, drawn, doubted, None, not result.provisional).draw_on(image)
    return encode_jpeg(np.asarray(image), 85)


def as_its_player_sees_it(pixels: Pixels, outlines: dict[str, Floats]) -> tuple[Pixels, dict[str, Floats]]:
    """Turned by quarters until it lies like the board beside it: half of a table's tableaux face away."""
    places = np.array([complex(*POSITION[space][::-1]) for space in outlines])
    middles = np.array([complex(*corners_xy.mean(0)) for corners_xy in outlines.values()])
    heading = np.angle(np.vdot(places - places.mean(), middles - middles.mean()))
    for _ in range(round(heading / (np.pi / 2)) % 4):
        pixels = np.rot90(pixels)
        outlines = {space: xy[:, ::-1] * (1, -1) + (0, len(pixels) - 1) for space, xy in outlines.items()}
    return pixels, outlines


@lru_cache(maxsize=12)
def at_the_table(folder: DataFolder, photo: str) -> bytes | None:
    """The whole table with this photo's tableau outlined, if it came from one."""
    with folder.database.transaction() as db:
        table = tables.with_photo(db, photo)
        jpeg = table and tables.jpeg(db, table.id)
    return outlined(jpeg, table.outlines[table.photo_ids.index(photo)]) if table and jpeg else None


def outlined(jpeg: bytes, outline: Sequence[Sequence[float]]) -> bytes:
    """The `outline` is in shares of the width and the height."""
    image = Image.open(io.BytesIO(jpeg))
    outline_xy = np.multiply(outline, image.size)
    ImageDraw.Draw(image).polygon(outline_xy.ravel().tolist(), outline=_GOLD, width=max(image.size) // 120)
    return encode_jpeg(np.asarray(image), 80)


@lru_cache(maxsize=4)
def whole_photo(path: Path, _fingerprint: str) -> bytes:
    return for_a_screen(load_photo(path))


def drawn_face(content: str, is_in_the_zone: bool = False) -> str:
    """SVG, for a space with no crop: the card's colours and number."""
    width, height = _FACE_WH
    inks = [_INKS[color] for color in DECK[content].colors] if content in DECK else [_BACK] * (content != EMPTY)
    shapes = [
        f'<rect x="{n * width / len(inks)}" width="100%" height="100%" fill="{ink}"/>' for n, ink in enumerate(inks)
    ]
    edge = f'stroke="rgb{_ZONE}" stroke-width="8"' if is_in_the_zone else 'stroke="#8f8a70" stroke-width="2"'
    shapes.append(f'<rect width="100%" height="100%" rx="12" fill="none" {edge}/>')
    if content in CARDS:
        style = 'text-anchor="middle" font-size="48" font-family="serif" fill="#22301f"'
        shapes.append(f'<text x="50%" y="62%" {style}>{CARDS[content].number}</text>')
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{"".join(shapes)}</svg>'
