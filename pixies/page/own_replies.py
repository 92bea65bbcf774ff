"""Marks each reply as the scorer's own, so that a phone can tell it from a proxy's, and turns old scripts away."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pixies.page.shell import ASSETS
from pixies.page.visitor import NOT_STORED

_MARK = {"Pixies-Reply": "1"}
_UPGRADED = 426


class OwnReplies:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_MARK)
            await send(message)

        # A link or a picture does not say its scripts' version. Nor does a request that a reload would lose.
        scripts = scope["type"] == "http" and Headers(scope=scope).get("pixies-assets")
        is_old = scripts and scripts != ASSETS
        await (JSONResponse({}, _UPGRADED, NOT_STORED) if is_old else self._app)(scope, receive, send_marked)


def failed(_request: Request, _error: Exception) -> Response:
    """Starlette sends this past all middleware."""
    return JSONResponse({}, 500, NOT_STORED | _MARK)
