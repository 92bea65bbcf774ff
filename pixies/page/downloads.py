"""Sends the files that a player can download."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from pixies.hosting.group_admission import GroupAdmission
from pixies.hosting.group_names import first_name
from pixies.page.visitor import NOT_STORED, Visitor, admission_for_a_link
from pixies.storage.files import temporary_space
from pixies.views.downloads import headers_for, source_code, write_download

#: A larger file waits in the temporary folder while it is sent.
_IN_MEMORY = _CHUNK = 1 << 20


def _download(request: Request) -> Response:
    admission, path = admission_for_a_link(request), request.path_params["path"]
    access = admission.access if isinstance(admission, GroupAdmission) else None
    group_name = (access.name or first_name(admission.group)) if access else ""
    with temporary_space(), ExitStack() as opened:
        file = opened.enter_context(tempfile.SpooledTemporaryFile(_IN_MEMORY))
        name = write_download(path, file, admission.folder, Visitor.of(request), group_name)
        file.seek(0)
        until_sent = opened.pop_all()

    def chunks() -> Iterator[bytes]:
        with until_sent:
            yield from iter(partial(file.read, _CHUNK), b"")

    return StreamingResponse(chunks(), headers=headers_for(name) | NOT_STORED)


def _source(_request: Request) -> Response:
    return Response(source_code(), headers=headers_for("pixies-scorer-source.zip") | NOT_STORED)


ROUTES: dict[str, Callable[[Request], Response]] = {"files/source.zip": _source, "files/{path:path}": _download}
