"""Reads a photo's file, and holds it to the limits that count for every decoder."""

import os
from pathlib import Path
from typing import BinaryIO

from scoring.text import Text
from vision.errors import PhotoError

MAX_BYTES = 200_000_000
MAX_PIXELS = 260_000_000
MIN_SIDE = 320
#: Unless the cards are far away, a long side beyond this adds only time.
WORKING_SIDE = 1400
NO_MEMORY = Text("The photo does not fit in this machine's free memory; send a smaller copy.")


def photo_bytes(source: str | os.PathLike[str] | bytes | BinaryIO) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                check_size(size)
                data = file.read(size or MAX_BYTES + 1)  # a pipe has no size
        else:
            data = source if isinstance(source, bytes) else source.read(MAX_BYTES + 1)
    except OSError as error:
        raise PhotoError(f"The file cannot be read ({error.strerror}); check its name and place.") from None
    check_size(len(data))
    if not data:
        raise PhotoError(Text("The file is empty; send or copy the photo again."))
    return data


def check_size(size: int, max_bytes: int = MAX_BYTES) -> None:
    if size > max_bytes:
        raise PhotoError(
            Text("The file is over the limit of {limit} MB; send a smaller photo.", limit=max_bytes // 10**6)
        )


def check_not_too_small(width: int, height: int, min_side: int) -> None:
    if min(width, height) < min_side:
        raise PhotoError(
            Text(
                "The image is too small to read, at {width}×{height} pixels; send the full-size photo.",
                width=width,
                height=height,
            )
        )
