"""Pictures in a browser. It decodes the player's photo, and libjpeg-turbo does the pictures that are stored."""

import zlib
from pathlib import Path

import cv2
import numpy as np
import png
from browser import jpeg

from scoring.text import Text
from vision.arrays import Pixels
from vision.errors import PhotoError
from vision.other_files import CUT_OFF, why_unreadable
from vision.photo_files import MIN_SIDE, WORKING_SIDE, check_not_too_small, photo_bytes

PhotoSource = Path | bytes
Held = bytes
held = photo_bytes
#: Where `worker.js` puts the file of a request, in Pyodide's own file system.
_BODY = Path("/tmp/body")
_JPEG, _PNG = b"\xff\xd8\xff", b"\x89PNG"
_OTHER_KIND = Text(
    "This browser cannot read this kind of photo, or it is damaged. "
    "Take it with the camera button here, or send it as a JPEG."
)


class _Upload:
    """The file of the request under way, and the levels that `photo.js` has decoded from it."""

    def __init__(self) -> None:
        self.size_wh = (0, 0)
        # Every photo goes into the same memory, since WebAssembly never gives any back.
        self._levels = np.empty(0, np.uint8)

    def make_room(self, width: int, height: int) -> int:
        """Gives the address for the levels."""
        self.size_wh = width, height
        if len(self._levels) < 3 * width * height:
            self._levels = np.empty(3 * width * height, np.uint8)
        return int(self._levels.__array_interface__["data"][0])

    def pixels(self) -> Pixels:
        width, height = self.size_wh
        return self._levels[: 3 * width * height].reshape(height, width, 3)

    def holds(self, data: bytes) -> bool:
        return _BODY.stat().st_size == len(data) and _BODY.read_bytes() == data


upload = _Upload()


def load_photo(source: PhotoSource, working_side: int = WORKING_SIDE, *, min_side: int = MIN_SIDE) -> Pixels:
    width, height = photo_size(data := held(source))
    check_not_too_small(width, height, min_side)
    if upload.holds(data):
        pixels = upload.pixels()
        for _ in range((max(width, height) // working_side).bit_length() - 1):  # by halves, as a JPEG decoder reduces
            pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return pixels
    if data.startswith(_PNG):
        return np.ascontiguousarray(read_png(data)[0][..., :3])
    levels = np.empty(height * width * 3, np.uint8)
    if not (channels := jpeg.decode(data, levels.__array_interface__["data"][0], levels.nbytes)):
        raise PhotoError(CUT_OFF)
    pixels = levels[: height * width * channels].reshape(height, width, channels)
    return pixels if channels == 3 else pixels.repeat(3, 2)


def photo_size(data: Held) -> tuple[int, int]:
    is_upload = upload.holds(data)
    if data.startswith(_PNG) and not is_upload:
        return int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
    if (size := upload.size_wh if is_upload else jpeg.size(data)) and size[0]:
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
