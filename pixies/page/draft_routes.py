"""The screen, taps and pictures of a label's draft. They read this computer's folders, so they are the owner's."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from pixies.hosting.admission import admission_of
from pixies.hosting.private_gate import is_owners
from pixies.measuring import draft_taps
from pixies.measuring.drafts import Draft
from pixies.page.draft_screen import draft_screen
from pixies.page.visitor import NOT_STORED, Visitor
from pixies.pictures.photographed import Photographed
from pixies.pictures.picture import for_a_screen
from pixies.pictures.upright import turned
from pixies.storage.files import GoneError
from pixies.views.change import NOT_UNDERSTOOD, Change, done_once, worded
from pixies.views.screens.visit import Screen, Visit
from scoring.errors import PixiesError
from vision.load import load_photo


def _draft(request: Request, key: str, models: Path | None) -> Draft:
    admission = admission_of(request)
    if admission.is_public or not is_owners(request):
        raise GoneError
    return Draft.with_key(admission.folder.path, key, models)


def screen(request: Request, visit: Visit, models: Path | None) -> Screen:
    try:
        return draft_screen(visit, _draft(request, visit.address.get("draft", ""), models))
    except PixiesError as error:
        return "draft_problem.html", {"problem": error.args[0]}


def carry_out(request: Request, change: Change, models: Path | None) -> Any:
    if change.action not in draft_taps.actions:
        raise PixiesError(NOT_UNDERSTOOD)
    arguments, visitor = {**change.arguments}, Visitor.of(request)
    key = str(arguments.pop("draft"))
    tap = replace(change, arguments=arguments).bound(draft_taps.actions[change.action])
    _draft(request, key, models)  # a refusal must leave nothing on disk
    # Another tap may be carried out first, so the draft is read again once it is this one's turn.
    return done_once(visitor.admission.folder, change, lambda _db: worded(visitor, tap(_draft(request, key, models))))


def _whole(models: Path | None, request: Request) -> Response:
    draft = _draft(request, request.path_params["key"], models)
    table = draft.reading[1]
    jpeg = table.jpeg if table else for_a_screen(load_photo(draft.photo))
    return Response(jpeg, media_type="image/jpeg", headers=NOT_STORED)


def _of_a_tableau(cut: Callable[[Photographed, Any], bytes], models: Path | None, request: Request) -> Response:
    tableaux, _ = _draft(request, request.path_params["key"], models).reading
    try:
        jpeg = cut(tableaux[request.path_params["tableau"]], request.path_params["part"])
    except (IndexError, ValueError):
        raise GoneError from None
    return Response(jpeg, media_type="image/jpeg", headers=NOT_STORED)


def picture_routes(models: Path | None) -> dict[str, Callable[[Request], Response]]:
    cuts: dict[str, Callable[[Photographed, Any], bytes]] = {
        "card/{part:int}": lambda seen, card: seen.picture.tile(card),
        "space/{part}": lambda seen, space: seen.picture.tile_of_space(seen.sighting, space),
        "turned/{part:int}": lambda seen, turns: turned(seen.picture, turns % 4),
    }
    routes = {
        f"drafts/{{key}}/{{tableau:int}}/{path}.jpg": partial(_of_a_tableau, cut, models) for path, cut in cuts.items()
    }
    return {**routes, "drafts/{key}/whole.jpg": partial(_whole, models)}
