"""The sample photo, in the forms that phones and chat apps produce."""

import io
import struct

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageCms

from tests.helpers import encoded

_STORED_AS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def oriented(image, orientation, format="JPEG"):
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = image.transpose(_STORED_AS[orientation]) if orientation > 1 else image
    quick = {"AVIF": {"speed": 10}, "HEIF": {"enc_params": {"preset": "ultrafast"}, "quality": 60}}.get(format, {})
    return encoded(stored, format, exif=exif.tobytes(), **{"quality": 90, **quick})


def display_p3(image):
    """Display P3 has the curve of sRGB with other primaries."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
    profile = bytearray(srgb.tobytes().replace("sRGB".encode("utf-16-be"), "P3  ".encode("utf-16-be")))
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.292, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in xyz))
    converted = ImageCms.profileToProfile(image, srgb, ImageCms.ImageCmsProfile(io.BytesIO(profile)))
    return encoded(converted, icc_profile=bytes(profile), quality=95, subsampling=0)


FORMS = {
    **{f"orientation {n}": lambda image, n=n: oriented(image, n) for n in range(1, 9)},
    **{name: lambda image, name=name: oriented(image, 6, name) for name in ("HEIF", "WEBP", "AVIF", "PNG")},
    "MPO": lambda image: encoded(image, "MPO", save_all=True, append_images=[image.convert("L").reduce(4)]),
    "motion photo": lambda image: encoded(image) + b"\0\0\0\x18ftypmp42" + np.random.default_rng(0).bytes(500_000),
    "Display P3": display_p3,
    "damaged profile": lambda image: encoded(image, icc_profile=b"not a profile"),
    "CMYK": lambda image: encoded(image.convert("CMYK"), quality=90),
    "alpha": lambda image: encoded(image.convert("RGBA"), "PNG", compress_level=1),
    "16-bit": lambda image: cv2.imencode(".png", np.asarray(image)[..., ::-1].astype(np.uint16) * 257)[1].tobytes(),
    "progressive": lambda image: encoded(image, progressive=True),
    "chat app": lambda image: encoded(
        image.resize([round(side * 960 / max(image.size)) for side in image.size]), quality=70
    ),
    "50 megapixels": lambda image: encoded(image.resize([side * 8160 // max(image.size) for side in image.size], 0)),
}
