"""The one photo loader: any file that a phone makes, to upright 8-bit sRGB pixels."""

import io
import os
import re
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageCms, ImageFile

from vision.arrays import Pixels
from vision.errors import PhotoError

PhotoSource = str | os.PathLike[str] | bytes | BinaryIO

MAX_BYTES = 200_000_000
MAX_PIXELS = 260_000_000
MIN_SIDE = 320
#: Unless the cards are far away, a long side beyond this adds only time.
WORKING_SIDE = 1400

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP")
_CUT_OFF = "The photo is cut off or damaged; send or copy it again."
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_END_OF_JPEG = re.compile(b"\xff\xd9")


def load_photo(
    source: PhotoSource, working_side: int = WORKING_SIDE, *, min_side: int = MIN_SIDE, need_color: bool = True
) -> Pixels:
    """Decodes a photo. A large one is reduced, but its long side stays at least `working_side`."""
    data = photo_bytes(source)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of damaged metadata, which is not needed
            pixels = _decode(data, working_side, min_side)
    except PhotoError:
        raise
    except MemoryError:
        raise PhotoError("The photo does not fit in memory; send a smaller copy, or a JPEG.") from None
    except Exception as error:  # the decoders raise many types on damaged data
        raise PhotoError(_CUT_OFF) from error
    if need_color and _is_grey(pixels):
        raise PhotoError("The photo is greyscale, and the score needs the cards' colours; take it in colour.")
    return pixels


def _is_grey(pixels: Pixels) -> bool:
    sample = pixels[::16, ::16].astype(np.int16)
    return bool(np.abs(sample - sample[..., 1:2]).max() <= 2)


def photo_size(data: bytes) -> tuple[int, int]:
    """The full size of a photo that `load_photo` has accepted."""
    with warnings.catch_warnings(action="ignore"):
        return _open(data).size


def photo_bytes(source: PhotoSource) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                _check_size(size)
                data = file.read(size or MAX_BYTES + 1)  # a pipe has no size
        else:
            data = source if isinstance(source, bytes) else source.read(MAX_BYTES + 1)
    except OSError as error:
        raise PhotoError(f"The file cannot be read ({error.strerror}); check its name and place.") from None
    _check_size(len(data))
    if not data:
        raise PhotoError("The file is empty; send or copy the photo again.")
    return data


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PhotoError(f"The file is over the limit of {MAX_BYTES // 10**6} MB; send a smaller photo.")


@cache
def _register_formats() -> None:
    Image.init()
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _open(data: bytes) -> ImageFile.ImageFile:
    """Reads the header alone. `Image.open` would apply Pillow's limit, below what phones make."""
    _register_formats()
    failure = None
    for name in _FORMATS:
        factory, accept = Image.OPEN[name]
        if accept and accept(data[:16]) is True:
            try:
                return factory(io.BytesIO(data), "")
            except SyntaxError as error:  # AVIF and HEIF share some brands
                failure = error
    if failure:
        raise failure
    if data[4:8] in (b"ftyp", b"moov") or data[:4] == b"\x1aE\xdf\xa3" or data[8:12] == b"AVI ":
        raise PhotoError("This is a video; take a still photo of the tableau.")
    raise PhotoError("This file is not a photo; use a JPEG, HEIC, PNG, WebP or AVIF image.")


def _decode(data: bytes, working_side: int, min_side: int) -> Pixels:
    file = _open(data)
    width, height = file.size
    if width * height > MAX_PIXELS:
        raise PhotoError(
            f"The image has {width * height // 10**6} megapixels, over the limit of "
            f"{MAX_PIXELS // 10**6}; send a smaller copy."
        )
    if min(width, height) < min_side:
        raise PhotoError(f"The image is too small to read, at {width}×{height} pixels; send the full-size photo.")
    is_jpeg = file.format in ("JPEG", "MPO")
    if is_jpeg and not _END_OF_JPEG.search(data, _first_scan(data)):
        raise PhotoError(_CUT_OFF)
    scale = working_side / max(width, height)
    file.draft(None, (max(1, int(width * scale)), max(1, int(height * scale))))
    file.load()
    if is_jpeg and _ends_in_filler(file):
        raise PhotoError(_CUT_OFF)
    orientation = 1
    with suppress(Exception):  # the grid is found any way up, so damaged EXIF need not stop it
        orientation = int(file.getexif().get(ExifTags.Base.Orientation, 1))
    image = _to_srgb(_reduced(file, working_side), file.info.get("icc_profile"))
    return np.asarray(image.transpose(_UPRIGHT[orientation]) if orientation in _UPRIGHT else image)


def _first_scan(jpeg: bytes) -> int:
    """Skips the header's segments, where a thumbnail has an end marker of its own."""
    position = 2
    while (position := jpeg.index(b"\xff", position)) and jpeg[position + 1] != 0xDA:
        padding = jpeg[position + 1] in (0, 0xFF)
        position += 1 if padding else 2 + int.from_bytes(jpeg[position + 2 : position + 4])
    return position


def _ends_in_filler(jpeg: Image.Image) -> bool:
    """A cut JPEG that was closed again decodes without error, with exact mid-grey for what is lost."""
    last_row = np.asarray(jpeg.crop((jpeg.width // 2, jpeg.height - 1, jpeg.width, jpeg.height)))
    return bool((last_row == 128).all()) and jpeg.getpixel((0, 0)) != jpeg.getpixel((jpeg.width - 1, jpeg.height - 1))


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


def encode_jpeg(pixels: Pixels, quality: int = 90) -> bytes:
    """A JPEG with no metadata at all."""
    _, encoded = cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])
    return encoded.tobytes()
