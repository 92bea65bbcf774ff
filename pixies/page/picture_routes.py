"""Pictures by address. What an address shows never changes, so phones keep it."""

import io
from collections.abc import Callable
from functools import partial

import segno
from starlette.requests import Request
from starlette.responses import Response

from pixies.hosting.admission import admission_of
from pixies.page.shell import FOR_EVER
from pixies.page.visitor import NOT_STORED, admission_for_a_link
from pixies.storage.files import GoneError
from pixies.views.pictures import KINDS, jpeg_at


def _picture(kind: str, request: Request) -> Response:
    jpeg = jpeg_at(admission_for_a_link(request).folder, f"{kind}/{request.path_params['path']}")
    return Response(jpeg, media_type="image/jpeg", headers=FOR_EVER)


def _invitation(request: Request) -> Response:
    link = admission_for_a_link(request).invite_link()
    if link is None:
        raise GoneError
    if "game" in request.query_params and not admission_of(request).is_public:
        link += "&game=" + "".join(filter(str.isalnum, request.query_params["game"][:12]))
    picture = io.BytesIO()
    segno.make(link).save(picture, "svg", border=3, light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml", headers=NOT_STORED)


ROUTES: dict[str, Callable[[Request], Response]] = {
    **{f"{kind}/{{path:path}}.jpg": partial(_picture, kind) for kind in KINDS},
    "invitation.svg": _invitation,
}
