"""Stands before every request to a public server, and keeps each phone's cookie."""

import ipaddress
import re
import time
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
        keyrings = self._keyrings(request)
        # A browser may have left its cookie out, so a new key gets a name of its own, and overwrites none.
        name = next(iter(keyrings), f"{self._cookie}-{time.time_ns() // 1000:x}")
        # Only the page itself starts a cookie: its many requests would each start their own.
        is_page, sent = scope.get("method") == "GET" and scope["path"] == "/", keyrings.pop(name, None)
        keyring = sent or (Keyring.new() if is_page else None)
        admission = GroupAdmission(self._site, keyring, _address(request), request.headers.get("pixies-group"))
        hand_over(request, admission)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if admission.keyring and (is_page or (admission.has_opened and admission.keyring != sent)):
                    headers["set-cookie"] = self._set_cookie(name, admission.keyring)
                for unused in (other for other, keyring in keyrings.items() if not keyring.groups):
                    headers.append("set-cookie", self._set_cookie(unused, None))
            await send(message)

        await self._app(scope, receive, send_with_headers)

    def _keyrings(self, request: HTTPConnection) -> dict[str, Keyring]:
        """Gives the keyrings by their cookies' names.

        The first, which is the oldest that has a group, is the one to use.
        """
        ours = (name for name in sorted(request.cookies) if re.fullmatch(f"{self._cookie}(-[0-9a-f]+)?", name))
        found = {name: keyring for name in ours if (keyring := Keyring.from_cookie(request.cookies[name]))}
        return dict(sorted(found.items(), key=lambda cookie: not cookie[1].groups))

    def _set_cookie(self, name: str, keyring: Keyring | None) -> str:
        """With no keyring, it deletes the cookie."""
        value, lasts = (keyring.cookie, 2 * limits.DAYS_KEPT * limits.DAY) if keyring else ("", 0)
        (response := Response()).set_cookie(name, value, lasts, secure=self._secure, httponly=True, samesite="lax")
        return response.headers["set-cookie"]


def _address(request: HTTPConnection) -> str:
    """Uvicorn has put the visitor's address here if the request came by a proxy that it trusts."""
    host = request.client.host if request.client else "unknown"
    with suppress(ValueError):
        address = ipaddress.IPv6Address(host)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((address, _ONE_SUBSCRIBER), strict=False))
    return host
