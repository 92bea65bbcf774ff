"""What a phone loads before any screen: the index page, the static files, the service worker and the manifest."""

import hashlib
import json
import re
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response

from pixies.page.markup import render
from pixies.page.visitor import NOT_STORED, Visitor
from pixies.views import shell
from pixies.views.shell import app_manifest, static_files

FILES = static_files(Path(__file__).with_name("static")) | shell.FILES
#: Windows may have told Python that scripts are plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
#: The index page as the service worker keeps it.
KEPT_PAGE = "offline.html"
_WORKER = "service-worker.js"
_NEEDED_OFFLINE = re.compile(r"\w+/.*(\.js|latin-700-normal\.woff2)|.*\.css|icon\.svg")
ICON = FILES["icon.svg"]
FOR_EVER = {"Cache-Control": "private, max-age=31536000, immutable"}
#: The static files' address changes with their content, so that phones may keep them.
ASSETS = "assets/" + hashlib.sha256(b"".join(path.read_bytes() for path in FILES.values())).hexdigest()[:10]


def index(request: Request) -> Response:
    values = {"assets": ASSETS, "is_kept": request.url.path.endswith(KEPT_PAGE)}
    page = render(Visitor.of(request), "index.html", values)
    return HTMLResponse(page, headers={"Cache-Control": "private, no-cache"})


def asset(request: Request) -> Response:
    # Another version's address must not give these files, or a kept page would mix the two.
    if ASSETS.endswith(f"/{request.path_params['version']}") and (path := FILES.get(request.path_params["name"])):
        return FileResponse(path, headers=FOR_EVER, media_type=_MEDIA_TYPES.get(path.suffix))
    return Response(status_code=404)


def service_worker(request: Request) -> Response:
    """Its text changes with the files that it keeps, which is how a browser knows to renew it."""
    kept = [f"{ASSETS}/{name}" for name in FILES if _NEEDED_OFFLINE.fullmatch(name)]
    given = {"ASSETS": ASSETS, "FILES": kept, "IS_PUBLIC": Visitor.of(request).admission.is_public}
    script = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in given.items())
    script += FILES[_WORKER].read_text("utf-8")
    return Response(script, media_type=_MEDIA_TYPES[".js"], headers={"Cache-Control": "no-cache"})


def manifest(request: Request) -> Response:
    app = app_manifest(ASSETS, is_standalone=Visitor.of(request).admission.is_public)
    return JSONResponse(app, headers=NOT_STORED, media_type="application/manifest+json")
