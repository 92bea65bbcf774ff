"""Pictures by address. What an address shows never changes, so phones keep it."""

import io
import threading
from collections.abc import Callable

import segno
from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import Response

from pixies.hosting.admission import admission_of
from pixies.page.shell import FOR_EVER
from pixies.page.visitor import NOT_STORED, admission_for_a_link
from pixies.pictures.picture import Picture, thumbnail
from pixies.pictures.upright import turned
from pixies.storage import examples, gallery, photos, tables
from pixies.storage.files import GoneError
from scoring.spaces import SPACES
from vision.load import load_photo

#: A board's tiles are asked for together, and should share one decoding of its picture.
_decoded: LRUCache[bytes, Picture] = LRUCache(6)
_cutting = threading.Lock()


def _jpeg(data: bytes | None) -> Response:
    if data is None:
        raise GoneError
    return Response(data, media_type="image/jpeg", headers=FOR_EVER)


def _from_picture(request: Request, cut: Callable[[Picture], bytes | None]) -> Response:
    with admission_for_a_link(request).folder.database.transaction() as db:
        picture = photos.picture(db, request.path_params["photo"])
    with _cutting:
        return _jpeg(cut(_decoded.setdefault(picture.jpeg, picture)) if picture else None)


def _tile(request: Request) -> Response:
    card = request.path_params["card"]
    return _from_picture(request, lambda picture: picture.tile(card) if card < len(picture.outlines_xy) else None)


def _turned(request: Request) -> Response:
    return _from_picture(request, lambda picture: turned(picture, request.path_params["turns"] % 4))


def _space(request: Request) -> Response:
    photo, space = request.path_params["photo"], request.path_params["space"]
    with admission_for_a_link(request).folder.database.transaction() as db:
        if space not in SPACES or not photos.has_evidence(db, photo):
            raise GoneError
        sighting = photos.sighting(db, photo)
    return _from_picture(request, lambda picture: picture.tile_of_space(sighting, space))


def _table(request: Request) -> Response:
    with admission_for_a_link(request).folder.database.transaction() as db:
        return _jpeg(tables.jpeg(db, request.path_params["table"]))


def _in_the_gallery(request: Request) -> bytes | None:
    folder = admission_for_a_link(request).folder
    with folder.database.transaction() as db:
        return gallery.load(db, folder.path).jpeg(request.path_params["picture"])


def _small_deck_picture(request: Request) -> Response:
    jpeg = _in_the_gallery(request)
    return _jpeg(jpeg and thumbnail(load_photo(jpeg, min_side=1)))


def _example(request: Request) -> Response:
    home, name = admission_for_a_link(request).folder.path, request.path_params["name"]
    if name not in examples.names(home):
        raise GoneError
    return _jpeg(thumbnail(load_photo(home / examples.FOLDER / f"{name}.jpg", min_side=1)))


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
    "pictures/{photo}/whole.jpg": lambda request: _from_picture(request, lambda picture: picture.jpeg),
    "pictures/{photo}/thumbnail.jpg": lambda request: _from_picture(request, lambda picture: thumbnail(picture.pixels)),
    "pictures/{photo}/turned/{turns:int}.jpg": _turned,
    "pictures/{photo}/card/{card:int}.jpg": _tile,
    "pictures/{photo}/space/{space}.jpg": _space,
    "tables/{table}.jpg": _table,
    "deck/{picture}.jpg": lambda request: _jpeg(_in_the_gallery(request)),
    "deck/small/{picture}.jpg": _small_deck_picture,
    "examples/{name}.jpg": _example,
    "invitation.svg": _invitation,
}
