"""Pictures in a browser. It decodes the player's photo, and libjpeg-turbo does the pictures that are stored."""

import zlib
from pathlib import Path

import numpy as np
import png
from browser import jpeg, upload

from scoring.text import Text
from vision.arrays import Pixels
from vision.errors import PhotoError
from vision.other_files import CUT_OFF, why_unreadable
from vision.photo_files import MIN_SIDE, WORKING_SIDE, check_not_too_small, photo_bytes

PhotoSource = Path | bytes
Held = bytes
held = photo_bytes
_JPEG, _PNG = b"\xff\xd8\xff", b"\x89PNG"
_OTHER_KIND = Text(
    "This browser cannot read this kind of photo, or it is damaged. "
    "Take it with the camera button here, or send it as a JPEG."
)


def load_photo(source: PhotoSource, working_side: int = WORKING_SIDE, *, min_side: int = MIN_SIDE) -> Pixels:
    width, height = photo_size(data := held(source))
    check_not_too_small(width, height, min_side)
    if upload.holds(data):
        halvings = max(1, max(width, height) // working_side).bit_length() - 1  # as a JPEG decoder reduces
        pixels = np.empty((-(-height >> halvings), -(-width >> halvings), 3), np.uint8)
        upload.drawInto(pixels)
        return pixels
    if data.startswith(_PNG):
        return np.ascontiguousarray(read_png(data)[0][..., :3])
    if not (decoded := jpeg.decode(data)):
        raise PhotoError(CUT_OFF)
    levels = np.frombuffer(decoded.to_memoryview(), np.uint8).reshape(height, width, -1)
    return levels if levels.shape[2] == 3 else levels.repeat(3, 2)


def photo_size(data: Held) -> tuple[int, int]:
    is_upload = upload.holds(data)
    if data.startswith(_PNG) and not is_upload:
        return int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
    if size := upload.size() if is_upload else jpeg.size(data):
        return size[0], size[1]
    reason = why_unreadable(data)
    raise PhotoError(_OTHER_KIND if reason == CUT_OFF and not data.startswith((_JPEG, _PNG)) else reason)


def check_fits(data: bytes, max_memory: int) -> None:
    """The browser has decoded it already."""


def read_png(data: bytes) -> tuple[Pixels, dict[str, str]]:
    try:
        width, height, rows, _ = png.Reader(bytes=data).asRGBA8()
        pixels = np.array([*rows], np.uint8).reshape(height, width, 4)
        texts = [text.decode("latin-1") for kind, text in png.Reader(bytes=data).chunks() if kind == b"tEXt"]
    except (png.Error, zlib.error, EOFError, ValueError):
        raise PhotoError(CUT_OFF) from None
    return pixels, dict(text.partition("\0")[::2] for text in texts)


def encode_jpeg(pixels: Pixels, quality: int = 90) -> bytes:
    return bytes(jpeg.encode(np.ascontiguousarray(pixels), quality).to_bytes())
