"""The files of taught Giants: one PNG for each view."""

import io
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from msgspec import json
from PIL import Image, PngImagePlugin

from pixies.play.lessons import Links, Named, Origin, TaughtCard, named
from pixies.storage.files import StorageError
from scoring.cards import GIANTS
from scoring.text import Text
from vision.arrays import Pixels
from vision.rectify import LESSON_WINDOW

FORMAT, FOLDER = 2, "taught"
_FORMAT_KEY, _VIEW_KEY = "pixies-taught-format", "pixies-taught-view"


class NewerLessonError(StorageError):
    pass


def views(home: Path, due: Mapping[str, bytes | None] = {}) -> tuple[list[Named], dict[str, StorageError]]:
    """The sound ones, as they will be once the `due` files are written, and by name what is wrong with each other."""
    files: dict[Path, bytes | None] = dict.fromkeys((home / FOLDER).glob("giant-*.png"), b"")
    files |= {home / path: content for path, content in due.items() if path.startswith(FOLDER)}
    cards, problems = [], dict[str, StorageError]()
    for path, content in sorted(files.items(), key=lambda file: file[0].name):
        try:
            if content is not None and giant_of(path.name) in GIANTS:
                cards.append(
                    _card(path, partial(bytes, content)) if content else _stored(path, path.stat().st_mtime_ns)
                )
        except NewerLessonError as error:
            problems[path.name] = error
        except Exception:  # Pillow raises many types on damaged data
            message = Text("The taught card {path} is damaged and was not used; teach it again.", path=path)
            problems[path.name] = StorageError(message)
    return named(cards), problems


def giant_of(name: str) -> str:
    return name.partition(".")[0]


def encoded(face: Pixels, links: Links) -> bytes:
    info, png = PngImagePlugin.PngInfo(), io.BytesIO()
    info.add_text(_FORMAT_KEY, str(FORMAT))
    info.add_text(_VIEW_KEY, json.encode(links).decode())
    Image.fromarray(face).save(png, "PNG", pnginfo=info)
    return png.getvalue()


def decoded(png: bytes) -> Pixels:
    return np.asarray(Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA"))


@lru_cache(maxsize=1024)
def _stored(path: Path, _as_of: int) -> TaughtCard:
    return _card(path, path.read_bytes)


def _card(path: Path, read: Callable[[], bytes]) -> TaughtCard:
    image = Image.open(io.BytesIO(read()), formats=["PNG"])
    image.verify()
    if (version := int(image.info[_FORMAT_KEY])) > FORMAT:
        message = Text("The taught card {path} is from a newer version; update Pixies Scorer to use it.", path=path)
        raise NewerLessonError(message)
    if image.size != LESSON_WINDOW.size_wh:
        raise ValueError(image.size)
    links = Links(0, Origin(path.name, "")) if version == 1 else json.decode(image.info[_VIEW_KEY], type=Links)
    return TaughtCard(path.name, giant_of(path.name), links, lambda: decoded(read()))
