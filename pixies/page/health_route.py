"""Says whether a photo that came now could be read and stored."""

import os
import shutil
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from pixies.page.visitor import NOT_STORED
from pixies.service.reading_process import reading_process
from pixies.storage.files import home

#: A photo of a table takes about this much while it is being stored.
_LEAST_FREE_BYTES = 2_000_000


def health(models: Path | None, _request: Request) -> Response:
    trouble = reading_process(models).trouble() or _disk_trouble()
    return PlainTextResponse(trouble or "ok", 503 if trouble else 200, NOT_STORED)


def _disk_trouble() -> str | None:
    """The data folder is only made by the first change."""
    try:
        folder = next(path for path in (home().absolute(), *home().absolute().parents) if path.exists())
        if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
            return "the disk is full"
        if folder.is_dir() and os.access(folder, os.W_OK):
            return None
    except OSError:
        pass
    return "the data folder cannot be written"
