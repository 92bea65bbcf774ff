"""Stands before every request to a public server, and keeps each phone's cookie."""

import ipaddress
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pixies.hosting import limits
from pixies.hosting.admission import hand_over
from pixies.hosting.group_admission import GroupAdmission, Site
from pixies.hosting.keyring import Keyring
from pixies.hosting.private_gate import turned_away
from scoring.text import Text

_OTHER_SITE = Text("This request did not come from the scorer's own page.")
_HEADERS = {"Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}
_ONE_SUBSCRIBER = 64  # bits of an IPv6 address


class PublicGate:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._secure = site.origin.startswith("https:")
        # The prefix makes browsers refuse a cookie of this name from a sibling domain.
        self._cookie = "__Host-pixies" if self._secure else "pixies"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        if request.headers.get("origin", self._site.origin) != self._site.origin:
            return await turned_away(request, _OTHER_SITE)(scope, receive, send)
        sent = Keyring.from_cookie(request.cookies.get(self._cookie, ""))
        # Only the page itself starts a cookie: its many requests would each start their own.
        is_page = scope.get("method") == "GET" and scope["path"] == "/"
        keyring = sent or (Keyring.new() if is_page else None)
        admission = GroupAdmission(self._site, keyring, _address(request), request.headers.get("pixies-group"))
        hand_over(request, admission)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if admission.keyring and (is_page or (admission.has_opened and admission.keyring != sent)):
                    headers["set-cookie"] = self._set_cookie(admission.keyring)
            await send(message)

        await self._app(scope, receive, send_with_headers)

    def _set_cookie(self, keyring: Keyring) -> str:
        response, lasts = Response(), 2 * limits.DAYS_KEPT * limits.DAY
        response.set_cookie(self._cookie, keyring.cookie, lasts, secure=self._secure, httponly=True, samesite="lax")
        return response.headers["set-cookie"]


def _address(request: HTTPConnection) -> str:
    """Uvicorn has put the visitor's address here if the request came by a proxy that it trusts."""
    host = request.client.host if request.client else "unknown"
    with suppress(ValueError):
        address = ipaddress.IPv6Address(host)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((address, _ONE_SUBSCRIBER), strict=False))
    return host
