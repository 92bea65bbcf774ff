"""What a phone loads before any screen: the index page, the static files, the service worker and the manifest."""

import hashlib
import json
import re
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response

from pixies import views
from pixies.page.markup import render
from pixies.page.visitor import NOT_STORED, Visitor
from pixies.views.markup import SHEETS

_FOLDERS = {"": Path(__file__).with_name("static"), "views/": Path(views.__file__).with_name("static")}
_FILES = {
    prefix + path.relative_to(folder).as_posix(): path
    for prefix, folder in _FOLDERS.items()
    for path in sorted(folder.rglob("*.*"))
}
#: Windows may have told Python that scripts are plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
#: The index page as the service worker keeps it.
KEPT_PAGE = "offline.html"
_WORKER = "service-worker.js"
_NEEDED_OFFLINE = re.compile(r"\w+/.*(\.js|latin-700-normal\.woff2)|.*\.css|icon\.svg")
_FOREST = "#1d4231"
ICON = _FILES["icon.svg"]
FOR_EVER = {"Cache-Control": "private, max-age=31536000, immutable"}
#: The static files' address changes with their content, so that phones may keep them.
ASSETS = "assets/" + hashlib.sha256(b"".join(path.read_bytes() for path in _FILES.values())).hexdigest()[:10]


def index(request: Request) -> Response:
    values = {"assets": ASSETS, "color": _FOREST, "is_kept": request.url.path.endswith(KEPT_PAGE), "SHEETS": SHEETS}
    page = render(Visitor.of(request), "index.html", values)
    return HTMLResponse(page, headers={"Cache-Control": "private, no-cache"})


def asset(request: Request) -> Response:
    # Another version's address must not give these files, or a kept page would mix the two.
    if ASSETS.endswith(f"/{request.path_params['version']}") and (path := _FILES.get(request.path_params["name"])):
        return FileResponse(path, headers=FOR_EVER, media_type=_MEDIA_TYPES.get(path.suffix))
    return Response(status_code=404)


def service_worker(request: Request) -> Response:
    """Its text changes with the files that it keeps, which is how a browser knows to renew it."""
    kept = [f"{ASSETS}/{name}" for name in _FILES if _NEEDED_OFFLINE.fullmatch(name)]
    given = {"ASSETS": ASSETS, "FILES": kept, "IS_PUBLIC": Visitor.of(request).admission.is_public}
    script = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in given.items())
    script += _FILES[_WORKER].read_text("utf-8")
    return Response(script, media_type=_MEDIA_TYPES[".js"], headers={"Cache-Control": "no-cache"})


def manifest(request: Request) -> Response:
    """It holds no secret, since Chrome on Android sends it to Google to make the icon."""
    admission = Visitor.of(request).admission
    app = {
        "name": "Pixies Scorer",
        "short_name": "Pixies",
        "id": "./",
        "start_url": "./",
        "display": "standalone" if admission.is_public else "browser",
        "theme_color": _FOREST,
        "background_color": _FOREST,
        "icons": [{"src": f"{ASSETS}/icon-{side}.png", "sizes": f"{side}x{side}"} for side in (192, 512)],
    }
    return JSONResponse(app, headers=NOT_STORED, media_type="application/manifest+json")
