"""Answers the page's requests in a web worker, as the phone page's routes do on a server."""

import gc
import io
import json
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import timedelta, timezone
from pathlib import Path
from sqlite3 import Connection
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from pixies.offline.folder import PhoneFolder
from pixies.recognition import load_networks
from pixies.service import restoring
from pixies.service.actions import Reply
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.uploads import Storing, Upload
from pixies.storage import history
from pixies.storage.files import DamageError, GoneError, StorageError, scratch_folder
from pixies.storage.folder import DataFolder
from pixies.views.change import NOT_UNDERSTOOD, TAPS, UPLOADS, Change, done_once, earlier_reply, refusal, worded
from pixies.views.downloads import headers_for, write_download
from pixies.views.markup import compiled_templates, render
from pixies.views.pictures import jpeg_at
from pixies.views.restoring import RESTORED, make_room, restore
from pixies.views.screens import screen_for
from pixies.views.screens.home import home
from pixies.views.screens.visit import Visit
from pixies.views.viewer import Viewer
from pixies.words.translator import Translator
from scoring.errors import PixiesError
from scoring.text import Text
from vision.photo_files import MAX_BYTES

#: The service worker passes requests under this path on to the tab that made them.
_BASE = "pixies-stored/"
_REPLACED = "replaced.zip"


class Scorer:
    """A request's file comes in the file `body`, and a reply's file goes back there."""

    def __init__(self, home: str, body: str, models: str | None) -> None:
        self._folder, self._body, self._models = PhoneFolder(Path(home)), Path(body), Path(models) if models else None

    def answer(self, address: str, sent: str) -> str:
        """Takes the headers as JSON, and gives the status and the reply as JSON.

        For a file, the reply is its headers.
        """
        headers, asked = json.loads(sent), urlsplit(address)
        say = Translator(headers["Pixies-Language"], hides_paths=True)
        viewer = Viewer(headers["Pixies-Author"], say, timezone(timedelta(minutes=int(headers["Pixies-Zone"]))), _BASE)
        try:
            if asked.path == "api/change":
                reply = self._change(viewer, Change.in_header(headers["Pixies-Change"]))
            elif asked.path == "api/screen":
                reply = self._screen(viewer, dict(parse_qsl(asked.query, keep_blank_values=True)))
            else:
                reply = self._file(viewer, unquote(asked.path).removeprefix(_BASE))
        except PixiesError as error:
            return json.dumps(refusal(viewer, error))
        return json.dumps((200, reply))

    def adds(self, change: str) -> bool:
        """Says whether the change in this header needs more room. The others are let through when storage is full."""
        with suppress(PixiesError):
            return Change.in_header(change).adds
        return False

    def warm_up(self, language: str) -> Iterator[None]:
        """Does in small steps what the first photo would else wait for."""
        load_networks(self._models)
        for _ in compiled_templates(Translator(language, hides_paths=True), _BASE, "pixies.offline"):
            yield None

    def free_room(self) -> None:
        self._folder.finish_deleting(at_once=True)

    def _screen(self, viewer: Viewer, address: Mapping[str, str]) -> dict[str, object]:
        folder, has_a_game = self._folder, False
        with suppress(StorageError):
            folder.finish_deleting()
        try:
            with folder.database.transaction() as db:
                visit, has_a_game = Visit(db, folder.path, viewer, address), bool(history.summaries(db, 1))
                template, values = screen_for(visit) or home(visit, "home_alone.html")
                of_the_page = {"for_files": "", "has_replaced": bool(folder.replaced_archives())}
                html = render(viewer, template, of_the_page | values, "pixies.offline")
        except (GoneError, StorageError) as error:
            problem = {"problem": error.args[0], "is_gone": isinstance(error, GoneError)}
            html = render(viewer, "problem.html", problem, "pixies.offline")
        return {"html": html, "hasAGame": has_a_game}

    def _file(self, viewer: Viewer, path: str) -> dict[str, str]:
        if not path.startswith("files/"):
            self._body.write_bytes(jpeg_at(self._folder, path))
            return {"Content-Type": "image/jpeg"}
        if path == f"files/{_REPLACED}" and (archives := self._folder.replaced_archives()):
            shutil.copyfile(archives[-1], self._body)
            return headers_for(f"pixies-{_REPLACED}")
        with self._body.open("wb") as file:
            return headers_for(write_download(path.removeprefix("files/"), file, self._folder, viewer))

    def _change(self, viewer: Viewer, change: Change) -> Any:
        with suppress(DamageError):  # an archive can be restored over a damaged database
            if (reply := earlier_reply(self._folder, change)) is not None:
                return reply
        if change.action == "restore_archive":
            return self._restore(viewer, change)
        action = self._action_for(change)

        def carry_out(db: Connection) -> Any:
            return worded(viewer, action(Scorekeeper(db, self._folder.path, viewer.author, change.overrule)))

        return done_once(self._folder, change, carry_out)

    def _action_for(self, change: Change) -> Callable[[Scorekeeper], Reply | None]:
        if change.action in TAPS:
            return change.bound(TAPS[change.action])
        if change.action in UPLOADS:
            upload = Upload(io.BytesIO(self._body.read_bytes()), self._folder.path, MAX_BYTES, self._models)
            storing: Storing = change.bound(UPLOADS[change.action])(upload)
            gc.collect()  # a photo's pixels are held by cycles, and WebAssembly never gives memory back
            return storing
        if change.action == "delete_replaced":
            return lambda _keeper: self._folder.delete_replaced()
        raise PixiesError(NOT_UNDERSTOOD)

    def _restore(self, viewer: Viewer, change: Change) -> Any:
        with scratch_folder() as scratch:
            restoring.unpack_apart(self._body, scratch, None)
            said = RESTORED
            if kept := make_room(self._folder, change):
                self._folder.delete_replaced(but=kept)
                said = Text("It is restored. What was here before can be downloaded from the menu, under Files.")
            return restore(self._folder, DataFolder(scratch), change, viewer, said)
