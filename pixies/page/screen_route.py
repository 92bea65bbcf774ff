"""Answers with the screen of an address, or with nothing if the phone has it already."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from pixies.hosting.admission import Admission
from pixies.hosting.group_admission import LEFT_BEHIND, GroupAdmission
from pixies.page.markup import render
from pixies.page.screens import screen_for
from pixies.page.screens.request import ScreenRequest
from pixies.page.shell import ASSETS
from pixies.page.visitor import NOT_STORED, Visitor
from pixies.storage.files import GoneError, StorageError


def version_of(admission: Admission) -> str:
    """It differs whenever a screen may."""
    try:
        return f"{ASSETS}/{admission.group}/{admission.folder.database.change_count()}"
    except StorageError:
        return ""


def screen(request: Request) -> Response:
    visitor = Visitor.of(request)
    admission = visitor.admission
    left_behind = isinstance(admission, GroupAdmission) and admission.arrive()
    version = version_of(admission)
    if version and version == request.headers.get("pixies-version") and not left_behind:
        return Response(status_code=204, headers=NOT_STORED)
    try:
        with admission.folder.database.transaction() as db:
            html = render(visitor, *screen_for(ScreenRequest(db, visitor, request.query_params)))
    except (GoneError, StorageError) as error:
        html = render(visitor, "problem.html", {"problem": error.args[0]})
    reply = {
        "html": html,
        "words": render(visitor, "parts/words.html", {}),
        "version": version,
        "assets": ASSETS,
        "language": visitor.say.language.replace("_", "-"),
        "group": admission.group,
        "maxBytes": admission.max_bytes,
        "say": visitor.say(LEFT_BEHIND) if left_behind else None,
    }
    return JSONResponse(reply, headers=NOT_STORED)
