"""The one photo loader: any file that a phone makes, to upright 8-bit sRGB pixels."""

import io
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import BinaryIO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageCms

from scoring.text import Text
from vision.arrays import Pixels
from vision.decoding_memory import MAX_MEMORY, bytes_needed, check_memory, check_webp, comes_in_passes
from vision.errors import PhotoError
from vision.other_files import CUT_OFF, RAW, TIFF, why_unreadable
from vision.photo_files import MAX_PIXELS, MIN_SIDE, NO_MEMORY, WORKING_SIDE, check_not_too_small, photo_bytes

PhotoSource = str | os.PathLike[str] | bytes | BinaryIO | Image.Image | Pixels
#: A photo that can be loaded more than once.
Held = bytes | Image.Image

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP")
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_STRIP = 64
_PILLOW_LIMIT = threading.Lock()


def load_photo(source: PhotoSource, working_side: int = WORKING_SIDE, *, min_side: int = MIN_SIDE) -> Pixels:
    """Decodes a photo. A large one is reduced, but its long side stays at least `working_side`."""
    file = _open(data := held(source))
    check_not_too_small(*file.size, min_side)
    with _decoding(MAX_PIXELS):
        if isinstance(data, bytes):  # a caller's own image must stay as it is
            _draft(file, data, working_side, MAX_MEMORY)
        return _decode(file, working_side)


def check_fits(data: bytes, max_memory: int) -> None:
    """Raises `PhotoError` for a photo that takes more than `max_memory` to decode."""
    check_webp(data, max_memory)
    file = _open(data)
    with _decoding(MAX_PIXELS):
        _draft(file, data, WORKING_SIDE, max_memory)


def _draft(file: Image.Image, data: bytes, working_side: int, max_memory: int) -> None:
    scale, whole_pixels = working_side / max(file.size), file.width * file.height
    in_passes = comes_in_passes(file, data)
    file.draft(None, (max(1, int(file.width * scale)), max(1, int(file.height * scale))))
    needed = bytes_needed(file, whole_pixels, in_passes)
    if needed > max_memory and file.format == "HEIF":
        message = Text(
            "A HEIC photo of {count} megapixels is too large to read. In the camera app, choose 50 or 12 megapixels, "
            "or turn off “High efficiency pictures” so that it saves JPEG.",
            count=round(whole_pixels / 10**6),
        )
        raise PhotoError(message)
    check_memory(needed, max_memory)


def photo_size(data: Held) -> tuple[int, int]:
    """Reads only the header. Raises `PhotoError`."""
    return _open(data).size


def held(source: PhotoSource) -> Held:
    if isinstance(source, np.ndarray):
        if source.dtype != np.uint8 or source.shape[2:] != (3,):
            raise PhotoError(
                f"An array must be height × width × 3 RGB levels of uint8, not {source.shape} of {source.dtype}."
            )
        return Image.fromarray(source)
    return source if isinstance(source, Image.Image) else photo_bytes(source)


@cache
def _register_heif() -> None:
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


@contextmanager
def _decoding(max_pixels: int | None) -> Iterator[None]:
    """Pillow's own limit is below what phones make. It is a global, so the calling program gets its own back."""
    with _PILLOW_LIMIT, warnings.catch_warnings(action="ignore"):  # it warns of damaged metadata, which is not needed
        theirs, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, max_pixels
        try:
            yield
        except PhotoError:
            raise
        except MemoryError:
            raise PhotoError(NO_MEMORY) from None
        except Exception as error:  # the decoders raise many types on damaged data
            raise PhotoError(CUT_OFF) from error
        finally:
            Image.MAX_IMAGE_PIXELS = theirs


def _open_file(data: bytes) -> Image.Image:
    _register_heif()
    with _decoding(None):
        if _is_raw(data):  # Pillow would take its thumbnail for the photo
            raise PhotoError(RAW)
        check_webp(data)
        try:
            return Image.open(io.BytesIO(data), formats=_FORMATS)
        except Exception:  # not only Pillow's own error, since ultralytics replaces this function
            raise PhotoError(why_unreadable(data)) from None


def _is_raw(data: bytes) -> bool:
    """Most RAW formats are TIFF files: DNG says so, Canon's has a mark, and the others lead with a preview."""
    if not data.startswith(TIFF):
        return False
    tags = Image.Exif()
    tags.load(data)
    preview_first = tags.get(ExifTags.Base.NewSubfileType) == 1 and ExifTags.Base.SubIFDs in tags
    return ExifTags.Base.DNGVersion in tags or data[8:11] == b"CR\x02" or preview_first


def _open(data: Held) -> Image.Image:
    file = _open_file(data) if isinstance(data, bytes) else data
    if file.width * file.height > MAX_PIXELS:
        raise PhotoError(
            Text(
                "The image has {count} megapixels, over the limit of {limit}; send a smaller copy.",
                count=-(-file.width * file.height // 10**6),
                limit=MAX_PIXELS // 10**6,
            )
        )
    return file


def _decode(file: Image.Image, working_side: int) -> Pixels:
    file.load()
    orientation = 1
    with suppress(Exception):  # the grid is found any way up, so damaged EXIF need not stop it
        orientation = int(file.getexif().get(ExifTags.Base.Orientation, 1))
    image = _to_srgb(_reduced(file, working_side), file.info.get("icc_profile"))
    return _as_array(image.transpose(_UPRIGHT[orientation]) if orientation in _UPRIGHT else image)


def _as_array(image: Image.Image) -> Pixels:
    """Copies in strips, as `np.asarray` copies the whole image twice."""
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, _STRIP):
        pixels[top : top + _STRIP] = np.asarray(image.crop((0, top, image.width, min(top + _STRIP, image.height))))
    return pixels


def _reduced(image: Image.Image, working_side: int) -> Image.Image:
    if image.mode not in ("RGB", "RGBA", "CMYK"):
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    factor = max(image.size) // working_side
    return image.reduce(factor) if factor > 1 else image


def _to_srgb(image: Image.Image, icc_profile: bytes | None) -> Image.Image:
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    if icc_profile:
        with suppress(ImageCms.PyCMSError, OSError):  # a damaged profile counts as none
            profile = ImageCms.ImageCmsProfile(io.BytesIO(icc_profile))
            if not ImageCms.getProfileDescription(profile).startswith("sRGB"):
                srgb = ImageCms.createProfile("sRGB")
                return ImageCms.profileToProfile(image, profile, srgb, outputMode="RGB") or image
    return image if image.mode == "RGB" else image.convert("RGB")


def read_png(data: bytes) -> tuple[Pixels, dict[str, str]]:
    """Gives H×W×4 levels, and the file's texts by their keywords. Raises `PhotoError`."""
    with _decoding(MAX_PIXELS):
        image = Image.open(io.BytesIO(data), formats=["PNG"])
        pixels = np.asarray(image.convert("RGBA"))
    return pixels, {key: text for key, text in image.info.items() if isinstance(key, str) and isinstance(text, str)}


def encode_jpeg(pixels: Pixels, quality: int = 90) -> bytes:
    """Gives a JPEG with no metadata at all."""
    options = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
    _, encoded = cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), options)
    return encoded.tobytes()
