"""How much memory a photo takes to decode, as its header tells."""

import mmap

from PIL import Image, JpegImagePlugin

from scoring.text import Text
from vision.errors import PhotoError
from vision.photo_files import NO_MEMORY

MAX_MEMORY = 1_200_000_000
#: The measured bytes for each pixel. A converted copy adds more, by the image's mode.
_DECODED = {"WEBP": 16, "AVIF": 11, "HEIF": 7.5}
_PLAIN = 4.3
_CONVERTED = {"RGB": 0, "CMYK": 0, "1": 1, "L": 1, "P": 1, "LA": 8}
_OTHER_MODE = 4
_JPEG_COEFFICIENT = 2
#: Decoders reserve somewhat more than they use.
_RESERVED = 1.25


def bytes_needed(file: Image.Image, whole_pixels: int, in_passes: bool) -> int:
    """The file must be opened and drafted. A JPEG that comes `in_passes` is held at full size until the last pass."""
    per_pixel = _DECODED.get(file.format or "", _PLAIN) + _CONVERTED.get(file.mode, _OTHER_MODE)
    needed = file.width * file.height * per_pixel
    if in_passes and isinstance(file, JpegImagePlugin.JpegImageFile):
        samples = [max(1, across * down) for _, across, down, _ in file.layer]
        needed += whole_pixels * _JPEG_COEFFICIENT * sum(samples) / max(samples, default=1)
    return int(needed)


def comes_in_passes(file: Image.Image, data: bytes) -> bool:
    """Says whether a file that was just opened is a progressive JPEG, or one whose first scan lacks a channel."""
    if not isinstance(file, JpegImagePlugin.JpegImageFile) or not file.fp:
        return False
    header = b"\xff\xda\0" + bytes((6 + 2 * len(file.layer), len(file.layer)))
    return "progressive" in file.info or not data.startswith(header, file.fp.tell() - 8 - 2 * len(file.layer))


def check_webp(data: bytes, max_memory: int = MAX_MEMORY) -> None:
    """Checks a WebP by its header, since its decoder takes the memory as soon as the file is opened."""
    kind, bits = data[8:16], int.from_bytes(data[21:30], "little")
    sides = {
        b"WEBPVP8X": (bits >> 24 & 0xFFFFFF, bits >> 48),
        b"WEBPVP8L": (bits & 0x3FFF, bits >> 14 & 0x3FFF),
        b"WEBPVP8 ": (bits >> 40 & 0x3FFF, bits >> 56 & 0x3FFF),
    }
    if kind in sides:
        check_memory(int(sides[kind][0] * sides[kind][1] * _DECODED["WEBP"]), max_memory)


def check_memory(needed: int, max_memory: int = MAX_MEMORY) -> None:
    """The decoders report a lack of memory as damage, so it is asked for first."""
    if needed > max_memory:
        message = Text(
            "The image needs {needed} MB of memory, over the limit of {limit}; send a smaller copy, or a plain JPEG.",
            needed=-(-needed // 10**6),
            limit=max_memory // 10**6,
        )
        raise PhotoError(message)
    try:
        mmap.mmap(-1, int(needed * _RESERVED) + 1).close()
    except OSError:
        raise PhotoError(NO_MEMORY) from None
