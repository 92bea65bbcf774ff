"""Deletes the half-written files and the temporary folders that a kill has left. They may hold pictures."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

#: A name holds the number of its process. A `.part` file without one is always deleted.
_LEFTOVER = re.compile(r"\.(?:(\d{1,9})-)?[0-9a-f]{12}\.part|pixies-scratch-(\d{1,9})-\w+")


def clear_leftovers(folder: Path, subfolders: Iterable[str] = ("*",), is_starting: bool = False) -> None:
    """A process that `is_starting` may have the number of the one that was killed, as in a container."""
    with suppress(OSError):
        parts = [path for within in (".", *subfolders) for path in folder.glob(f"{within}/.*.part")]
        for path in (*parts, *Path(tempfile.gettempdir()).glob("pixies-scratch-*")):
            if found := _LEFTOVER.fullmatch(path.name):
                process = int(found[1] or found[2] or -1)
                if not psutil.pid_exists(process) or (is_starting and process == os.getpid()):
                    with suppress(OSError):
                        shutil.rmtree(path) if found[2] else path.unlink()
