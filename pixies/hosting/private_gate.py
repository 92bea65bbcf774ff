"""Stands before every request for the phone page of a server for one table."""

import secrets

from markupsafe import Markup
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from pixies.hosting.admission import Admission, hand_over
from pixies.hosting.public_url import LOOPBACK_NAMES
from pixies.words.translator import Translator, language_for
from scoring.text import Text

_COOKIE = "pixies_key"
_PRIVATE = Text("This table is private. Scan the QR code, or open the link, that the laptop shows.")
_TURNED_AWAY = Markup("""<!doctype html><html lang="{}"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Pixies Scorer</title>
<p style="font: 1.1rem sans-serif; margin: 2rem 1rem">{}</p>""")


def turned_away(request: HTTPConnection, why: Text) -> ASGIApp:
    language = language_for(None, request.headers.get("accept-language", ""))
    page = HTMLResponse(_TURNED_AWAY.format(language, Translator(language)(why)), 403)
    return page if request.scope["type"] == "http" else WebSocketClose(1008)


def names_loopback(request: HTTPConnection) -> bool:
    """This stops another site from reaching a loopback server under its own name."""
    return request.headers.get("host", "").split(":")[0] in LOOPBACK_NAMES


def is_from_own_page(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    return origin is None or origin.partition("://")[2] == request.headers.get("host")


class PrivateGate:
    """With a secret, lets in those who know it. Without one, lets in only this computer's own browser."""

    def __init__(self, app: ASGIApp, admission: Admission, secret: str | None) -> None:
        self._app, self._admission, self._secret = app, admission, secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._app if scope["type"] == "lifespan" else self._handler(HTTPConnection(scope)))(scope, receive, send)

    def _handler(self, request: HTTPConnection) -> ASGIApp:
        cookie = f"{_COOKIE}_{(request.scope.get('server') or ('', ''))[1]}"  # browsers share cookies across ports
        if request.scope["type"] == "http" and self._secret and self._knows(request.query_params.get("key")):
            # The secret moves to a cookie, out of the address bar and of screenshots.
            response = RedirectResponse("/?" + request.url.remove_query_params("key").query, 303)
            response.set_cookie(cookie, self._secret, max_age=30 * 24 * 3600, httponly=True, samesite="lax")
            return response
        known = self._knows(request.cookies.get(cookie)) if self._secret else names_loopback(request)
        if known and is_from_own_page(request):
            hand_over(request, self._admission)
            return self._app
        return turned_away(request, _PRIVATE)

    def _knows(self, key: str | None) -> bool:
        return bool(key and self._secret and secrets.compare_digest(key.encode(), self._secret.encode()))
