"""A site for the phone alone, served from a subfolder by Python's plain file server."""

import subprocess
import sys
import tempfile
from base64 import b64decode
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from sqlite3 import Connection

from playwright.sync_api import Page

from benchmarks.rig.server import LOOPBACK, free_port, wait_for
from pixies.storage.folder import DataFolder
from pixies.storage.unpacking import Archive

_EVERYTHING = """async () => {
  const reader = new FileReader();
  reader.readAsDataURL(await (await fetch("pixies-stored/files/everything.zip")).blob());
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result.split(",")[1])));
}"""


def build_site(folder: Path, *flags: str) -> Path:
    subprocess.run([sys.executable, "-m", "pixies", "site", str(folder), *flags], check=True)
    return folder


class StaticHost:
    """`log` has a line for each request."""

    def __init__(self, site: Path, log: Path, port: int | None = None) -> None:
        self.site, self.port, self.log = site, port or free_port(), log
        command = [sys.executable, "-m", "http.server", str(self.port), "--bind", LOOPBACK]
        with log.open("ab") as lines:
            self._process = subprocess.Popen(command, cwd=site.parent, stdout=subprocess.DEVNULL, stderr=lines)
        wait_for(self.port, self._process)
        self.url = f"http://{LOOPBACK}:{self.port}/{site.name}/"

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


@contextmanager
def stored_on(page: Page) -> Iterator[Connection]:
    """A copy of the database of a phone alone, by way of Download everything."""
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Archive(BytesIO(b64decode(page.evaluate(_EVERYTHING))))) as archive,
    ):
        archive.unpack(folder := DataFolder(Path(home)))
        with folder.database.transaction() as db:
            yield db
