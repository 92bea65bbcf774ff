"""One image of all the photos that an evaluation got wrong."""

import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pixies.storage.files import write_safely
from vision.arrays import Pixels

_SIDE, _CAPTION, _COLUMNS = 720, 100, 3
_MAX_CELLS = 90


class ContactSheet:
    def __init__(self) -> None:
        self._cells: list[Image.Image] = []

    def add(self, pixels: Pixels, caption: list[str]) -> None:
        if len(self._cells) < _MAX_CELLS:
            photo, cell = Image.fromarray(pixels), Image.new("RGB", (_SIDE, _SIDE + _CAPTION), "white")
            photo.thumbnail((_SIDE - 8, _SIDE - 8))
            cell.paste(photo, (4, _CAPTION))
            ImageDraw.Draw(cell).text((6, 6), "\n".join(caption[:4]), "black", ImageFont.load_default(18))
            self._cells.append(cell)

    def save(self, path: Path) -> None:
        rows = max(1, -(-len(self._cells) // _COLUMNS))
        sheet = Image.new("RGB", (_SIDE * _COLUMNS, (_SIDE + _CAPTION) * rows), "white")
        if not self._cells:
            ImageDraw.Draw(sheet).text((20, 20), "No failures.", "black", ImageFont.load_default(40))
        for index, cell in enumerate(self._cells):
            sheet.paste(cell, (index % _COLUMNS * cell.width, index // _COLUMNS * cell.height))
        encoded = io.BytesIO()
        sheet.save(encoded, "PNG" if path.suffix.lower() == ".png" else "JPEG", quality=88)
        write_safely(path, encoded.getvalue())
