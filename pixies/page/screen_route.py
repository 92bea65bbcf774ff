"""Answers with the screen of an address, or with nothing if the phone has it already."""

from contextlib import suppress
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from pixies.hosting.admission import Admission
from pixies.hosting.group_admission import GroupAdmission
from pixies.page import draft_routes, group_screens
from pixies.page.markup import render
from pixies.page.shell import ASSETS
from pixies.page.visitor import NOT_STORED, Visitor
from pixies.storage.files import GoneError, StorageError
from pixies.views.markup import render_cached
from pixies.views.screens import screen_for
from pixies.views.screens.home import home
from pixies.views.screens.visit import Screen, Visit
from scoring.text import Text


def version_of(admission: Admission) -> str:
    """Gives a text that changes whenever a screen may."""
    try:
        return f"{ASSETS}/{admission.version}/{admission.folder.database.change_count()}"
    except StorageError:
        return ""


def screen(models: Path | None, request: Request) -> Response:
    visitor = Visitor.of(request)
    admission, address = visitor.admission, request.query_params
    said = _arrive(admission, address.get("group")) if isinstance(admission, GroupAdmission) else None
    with suppress(StorageError, GoneError):  # the server may have stopped before it got to these
        admission.folder.write_files_due(())
        admission.folder.finish_deleting()
    version = version_of(admission)
    if version and version == request.headers.get("pixies-version") and not said:
        return Response(status_code=204, headers=NOT_STORED)
    shut_out_of = admission.shut_out_of if isinstance(admission, GroupAdmission) else None
    html = _html(visitor, request, models)
    is_sought = not (html or "group" in address)  # a link that names no group may be for any of the phone's
    if is_sought and isinstance(admission, GroupAdmission) and (other := group_screens.that_holds(admission, address)):
        said, version, html = _opening(admission, other), version_of(admission), _html(visitor, request, models)
    reply = {
        "html": html or render(visitor, "problem.html", {"problem": GoneError().args[0], "is_gone": True}),
        "words": render_cached("parts/words.html", visitor.say),
        "version": version,
        "assets": ASSETS,
        "language": visitor.say.language.replace("_", "-"),
        "group": shut_out_of or admission.group,
        "groupNames": admission.renewed_groups() | admission.names() if isinstance(admission, GroupAdmission) else {},
        "isShutOut": bool(shut_out_of),
        "maxBytes": admission.max_bytes,
        "maxArchiveBytes": admission.max_archive_bytes,
        "say": said and visitor.say(said),
    }
    return JSONResponse(reply, headers=NOT_STORED)


def _arrive(admission: GroupAdmission, linked: str | None) -> Text | None:
    """A link names its group, since a restored copy has the same boards and games."""
    if linked:
        admission.follow_link_to(linked)
    is_elsewhere = linked != admission.group or admission.shut_out_of
    if linked and is_elsewhere and linked in (admission.group, *admission.other_groups()):
        return _opening(admission, linked)
    return admission.arrive()


def _opening(admission: GroupAdmission, other: str) -> Text:
    admission.open(other)
    return Text("This is in “{group}”, which is now open.", group=admission.name)


def _html(visitor: Visitor, request: Request, models: Path | None) -> str | None:
    """Gives None if the group does not hold what the address names."""
    if isinstance(admission := visitor.admission, GroupAdmission):
        if admission.shut_out_of:
            return render(visitor, *group_screens.shut_out(admission, admission.shut_out_of, request.query_params))
        if request.query_params.get("group", admission.group) != admission.group:
            return None
    try:
        if gathered := group_screens.VIEWS.get(request.query_params.get("view", "")):
            return render(visitor, *gathered(visitor.admission, request.query_params))
        with admission.folder.database.transaction() as db:
            visit = Visit(db, admission.folder.path, visitor, request.query_params)
            return render(visitor, *(screen_for(visit) or _draft_or_home(request, visit, models)))
    except GoneError:
        return None
    except StorageError as error:
        return render(visitor, "problem.html", {"problem": error.args[0], "is_gone": False})


def _draft_or_home(request: Request, visit: Visit, models: Path | None) -> Screen:
    if visit.address.get("view") == "draft":
        return draft_routes.screen(request, visit, models)
    return home(visit, "served_home.html")
