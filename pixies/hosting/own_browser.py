"""Lets in only the browser of the computer that the scorer runs on, whatever else the server lets in."""

from ipaddress import ip_address

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from pixies.hosting.private_gate import is_from_own_page, names_loopback, turned_away
from scoring.text import Text

_ONLY_HERE = Text("The workbench opens only on the computer that runs the scorer, at the address that it printed.")
#: A proxy or a tunnel on this computer connects from loopback, for somebody else.
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


def is_on_this_computer(request: HTTPConnection) -> bool:
    if not request.client or any(name in request.headers for name in _PROXY_HEADERS):
        return False
    try:
        return ip_address(request.client.host.removeprefix("::ffff:")).is_loopback and names_loopback(request)
    except ValueError:
        return False


def _is_asked_by_another_site(request: HTTPConnection) -> bool:
    """A picture or a frame comes with no `Origin`. A link that the user follows is their own doing."""
    is_foreign = request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    return not is_from_own_page(request) or (is_foreign and request.headers.get("sec-fetch-dest") != "document")


class OwnBrowserGate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        is_let_in = is_on_this_computer(request) and not _is_asked_by_another_site(request)
        await (self._app if is_let_in else turned_away(request, _ONLY_HERE))(scope, receive, send)
