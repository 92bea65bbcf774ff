"""Files to download: a board, a game, the deck, the examples, everything, and the program's own source."""

import io
import re
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache, partial
from importlib.metadata import files
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from pixies.hosting.group_admission import GroupAdmission
from pixies.hosting.group_names import first_name
from pixies.page.visitor import NOT_STORED, Visitor, admission_for_a_link
from pixies.play.board_files import board_file
from pixies.play.game_export import game_to_csv, game_to_json
from pixies.storage import archive, gallery, games, seats
from pixies.storage.files import GoneError, not_saved

_ROOT = Path(__file__).parent.parent.parent
_CHUNK = 1 << 20


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"', **NOT_STORED}


def _board(request: Request) -> Response:
    with admission_for_a_link(request).folder.database.transaction() as db:
        result = seats.get(db, request.path_params["id"]).result
    if not result.score:
        raise GoneError
    content = board_file(result)
    return Response(content, media_type="application/json", headers=_saved_as("pixies-board.json"))


def _game(suffix: str, media_type: str, request: Request) -> Response:
    visitor = Visitor.of(request)
    with admission_for_a_link(request).folder.database.transaction() as db:
        game = games.get(db, request.path_params["id"])
    content = game_to_csv(game, visitor.say) if suffix == "csv" else game_to_json(game)
    day = datetime.fromisoformat(game.created).astimezone(visitor.zone).date()
    return Response(content, media_type=media_type, headers=_saved_as(f"pixies-{day}.{suffix}"))


def _deck(request: Request) -> Response:
    folder = admission_for_a_link(request).folder
    with folder.database.transaction() as db:
        content = gallery.load(db, folder.path).as_file()
    return Response(content, media_type="application/zip", headers=_saved_as("pixies-deck.zip"))


def _examples(request: Request) -> Response:
    return _archive(partial(archive.write_examples, admission_for_a_link(request).folder), "pixies-examples.zip")


def _everything(request: Request) -> Response:
    admission = admission_for_a_link(request)
    access = admission.access if isinstance(admission, GroupAdmission) else None
    name = (access.name or first_name(admission.group)) if access else ""

    def write(file: IO[bytes]) -> None:
        with archive.new_archive(file, name) as everything:
            archive.add_folder(everything, admission.folder)

    plain = re.findall("[a-z0-9]+", unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower())
    day = datetime.now(Visitor.of(request).zone).date()
    return _archive(write, "-".join(("pixies", *(plain or ["everything"]), f"{day}.zip")))


def _archive(write: Callable[[IO[bytes]], None], name: str) -> Response:
    def chunks() -> Iterator[bytes]:
        with tempfile.TemporaryFile() as file:
            write(file)
            file.seek(0)
            yield b""
            yield from iter(partial(file.read, _CHUNK), b"")

    stream = chunks()
    try:
        next(stream)  # a fault must come before the response begins
    except OSError as error:
        raise not_saved(Path(name), error.strerror) from None
    return StreamingResponse(stream, media_type="application/zip", headers=_saved_as(name))


@cache
def _source() -> bytes:
    """The code that is running, with its licence and its list of dependencies."""
    paths = [path for package in ("pixies", "scoring", "vision") for path in sorted((_ROOT / package).rglob("*.*"))]
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, strict_timestamps=False) as source:
        for path in paths:
            if path.suffix != ".pyc":
                source.write(path, path.relative_to(_ROOT))
        for file in files("pixies-scorer") or ():
            if file.name in ("LICENSE", "METADATA"):
                source.writestr(file.name, file.read_binary())
    return content.getvalue()


ROUTES: dict[str, Callable[[Request], Response]] = {
    "files/board/{id}.json": _board,
    "files/game/{id}.json": partial(_game, "json", "application/json"),
    "files/game/{id}.csv": partial(_game, "csv", "text/csv"),
    "files/deck.zip": _deck,
    "files/examples.zip": _examples,
    "files/everything.zip": _everything,
    "files/source.zip": lambda _request: Response(
        _source(), media_type="application/zip", headers=_saved_as("pixies-scorer-source.zip")
    ),
}
