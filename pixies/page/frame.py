"""Streamlit's frame: its index page with our additions, the script that mounts the component, and the static files."""

import hashlib
import re
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response

from pixies.hosting.group_admission import GroupAdmission
from pixies.page.markup import render
from pixies.page.visitor import NOT_STORED, Visitor

_STATIC = Path(__file__).with_name("static")
_FILES = {path.relative_to(_STATIC).as_posix(): path for path in sorted(_STATIC.rglob("*.*"))}
#: Windows may have told Python that scripts are plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FOREST = "#1d4231"
FOR_EVER = {"Cache-Control": "private, max-age=31536000, immutable"}
#: The static files' address changes with their content, so that phones may keep them.
ASSETS = "assets/" + hashlib.sha256(b"".join(path.read_bytes() for path in _FILES.values())).hexdigest()[:10]


def show_page() -> None:
    st.set_page_config("Pixies Scorer", _FILES["icon.svg"].read_text(encoding="utf-8"))
    script = "export default ({ parentElement }) => { window.pixies.mount(parentElement); };"
    st.components.v2.component("pixies_scorer", js=script, isolate_styles=False)(key="pixies")


@cache
def _streamlit_index() -> str:
    index = (Path(st.__file__).with_name("static") / "index.html").read_text(encoding="utf-8")
    return re.sub(r'<title>.*?</title>|<link\s+rel="(?:preload|shortcut icon)".*?>', "", index, flags=re.DOTALL)


def index(request: Request) -> Response:
    visitor = Visitor.of(request)
    head, body = (
        render(visitor, f"frame/{part}.html", {"assets": ASSETS, "color": _FOREST}) for part in ("head", "body")
    )
    page = re.sub("<script", lambda _: head + "<script", _streamlit_index(), count=1)
    page = page.replace("<body>", f"<body>{body}").replace('<html lang="en"', f'<html lang="{visitor.say.language}"')
    return HTMLResponse(page, headers={"Cache-Control": "private, no-cache"})


def asset(request: Request) -> Response:
    if path := _FILES.get(request.path_params["name"]):
        return FileResponse(path, headers=FOR_EVER, media_type=_MEDIA_TYPES.get(path.suffix))
    return Response(status_code=404)


def manifest(request: Request) -> Response:
    """A home screen icon may get cookies of its own, so its address says which group it belongs to."""
    admission = Visitor.of(request).admission
    app = {
        "name": "Pixies Scorer",
        "short_name": "Pixies",
        "id": "./",
        "start_url": f"./#home={admission.invitation()}" if isinstance(admission, GroupAdmission) else "./",
        "display": "standalone" if admission.is_public else "browser",
        "theme_color": _FOREST,
        "background_color": _FOREST,
        "icons": [{"src": f"{ASSETS}/icon-{side}.png", "sizes": f"{side}x{side}"} for side in (192, 512)],
    }
    return JSONResponse(app, headers=NOT_STORED, media_type="application/manifest+json")
