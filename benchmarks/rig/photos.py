"""Photos as a phone takes them, made from the labelled stand-ins."""

import io
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from benchmarks.rig.server import ROOT
from vision.load import load_photo

STAND_INS = sorted((ROOT / "datasets" / "stand-ins").glob("*.jpg"))
PHONE_PIXELS = 12.2e6


def as_phone_photo(source: Path, pixel_count: float = PHONE_PIXELS) -> bytes:
    """A JPEG with enough sensor noise for a phone's file size: about 3 MB at 12 megapixels."""
    pixels = load_photo(source, working_side=4000)
    scale = (pixel_count / (pixels.shape[0] * pixels.shape[1])) ** 0.5
    large = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    rng, file = np.random.default_rng(0), io.BytesIO()
    for row in large:
        row[:] = np.clip(row + rng.normal(0, 3, (len(row), 1)), 0, 255)
    Image.fromarray(large).save(file, "JPEG", quality=92)
    return file.getvalue()
