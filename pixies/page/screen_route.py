"""Answers with the screen of an address, or with nothing if the phone has it already."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from pixies.hosting.admission import Admission
from pixies.hosting.group_admission import GroupAdmission
from pixies.page.markup import render_screen, script_words
from pixies.page.screens import group, screen_for
from pixies.page.screens.request import ScreenRequest
from pixies.page.shell import ASSETS
from pixies.page.visitor import NOT_STORED, Visitor
from pixies.storage.files import GoneError, StorageError
from scoring.text import Text


def version_of(admission: Admission) -> str:
    """It differs whenever a screen may."""
    try:
        return f"{ASSETS}/{admission.version}/{admission.folder.database.change_count()}"
    except StorageError:
        return ""


def screen(request: Request) -> Response:
    visitor = Visitor.of(request)
    admission, address = visitor.admission, request.query_params
    said = admission.arrive() if isinstance(admission, GroupAdmission) else None
    version = version_of(admission)
    if version and version == request.headers.get("pixies-version") and not said:
        return Response(status_code=204, headers=NOT_STORED)
    html = _html(visitor, request)
    if not html and isinstance(admission, GroupAdmission) and (other := group.that_holds(admission, address)):
        admission.open(other)
        said, version = Text("This is in “{group}”, which is now open.", group=admission.name), version_of(admission)
        html = _html(visitor, request)
    reply = {
        "html": html or render_screen(visitor, "problem.html", {"problem": GoneError().args[0], "is_gone": True}),
        "words": script_words(visitor.say),
        "version": version,
        "assets": ASSETS,
        "language": visitor.say.language.replace("_", "-"),
        "group": admission.group,
        "maxBytes": admission.max_bytes,
        "maxArchiveBytes": admission.max_archive_bytes,
        "say": said and visitor.say(said),
    }
    return JSONResponse(reply, headers=NOT_STORED)


def _html(visitor: Visitor, request: Request) -> str | None:
    """None where the group does not hold what the address names."""
    try:
        if gathered := group.VIEWS.get(request.query_params.get("view", "")):
            return render_screen(visitor, *gathered(visitor.admission, request.query_params))
        with visitor.admission.folder.database.transaction() as db:
            return render_screen(visitor, *screen_for(ScreenRequest(db, visitor, request.query_params)))
    except GoneError:
        return None
    except StorageError as error:
        return render_screen(visitor, "problem.html", {"problem": error.args[0], "is_gone": False})
