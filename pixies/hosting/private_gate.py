"""Stands before both pages of a server for one table."""

import secrets

from markupsafe import Markup
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from pixies.hosting import owner
from pixies.hosting.admission import Admission, hand_over
from pixies.hosting.local_programs import is_from_another_account, is_owners_program
from pixies.words.translator import Translator, language_for
from scoring.text import Text

_LASTS_SECONDS = 30 * 24 * 3600
#: The gate sets this header itself, whatever a request has, as Streamlit shows its script only the headers.
OWNERS_HEADER = "pixies-is-owners"
_ONLY_HERE = Text("This opens only on the computer that runs the scorer.")
_PRIVATE = Text("This table is private. Scan the QR code, or open the link, that the laptop shows.")
_FOR_THE_OWNER = (
    Text("If you started it, open the link with ?owner= that it printed."),
    Text("To serve it behind a proxy, start it with --public and its address, or set PIXIES_PUBLIC_URL."),
)
_TURNED_AWAY = Markup("""<!doctype html><html lang="{}"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Pixies Scorer</title>
<body style="font: 1.1rem sans-serif; margin: 2rem 1rem"><p>{}""")


def turned_away(request: HTTPConnection, *paragraphs: Text) -> ASGIApp:
    language = language_for(None, request.headers.get("accept-language", ""))
    why = Markup("<p>").join(map(Translator(language), paragraphs))
    page = HTMLResponse(_TURNED_AWAY.format(language, why), 403)
    return page if request.scope["type"] == "http" else WebSocketClose(1008)


def is_owners(request: HTTPConnection) -> bool:
    return request.headers.get(OWNERS_HEADER) == "yes"


def _is_asked_by_another_site(request: HTTPConnection) -> bool:
    """A picture or a frame comes with no `Origin`. A link that the user follows is their own doing."""
    origin = request.headers.get("origin")
    site, mode, dest = (request.headers.get(f"sec-fetch-{name}") for name in ("site", "mode", "dest"))
    # The second is how a link comes through the service worker.
    is_link = dest == "document" or (mode, dest) == ("navigate", "empty")
    if origin is not None and origin.partition("://")[2] != request.headers.get("host"):
        return True
    return site not in (None, "none", "same-origin") and not is_link


class _Key:
    """A secret that a link gives under its `name`, and that a cookie then keeps."""

    def __init__(self, request: HTTPConnection, name: str, secret: str | None) -> None:
        self._request, self._name, self._secret = request, name, secret or ""
        self._cookie = f"pixies_{name}_{_port(request)}"  # browsers share cookies across ports
        self.is_in_link = request.scope["type"] == "http" and self._is(request.query_params.get(name))
        self.is_kept = self._is(request.cookies.get(self._cookie))

    def _is(self, given: str | None) -> bool:
        return bool(given and secrets.compare_digest(given.encode(), self._secret.encode()))

    def set_cookie(self) -> str:
        (response := Response()).set_cookie(self._cookie, self._secret, _LASTS_SECONDS, httponly=True, samesite="lax")
        return response.headers["set-cookie"]

    def moved_to_a_cookie(self, or_else: str = "") -> Response:
        """Redirects to the address without the secret, so that no screenshot has it.

        `or_else` replaces an empty query.
        """
        rest = self._request.url.remove_query_params(self._name).query or or_else
        return RedirectResponse("./" + f"?{rest}" * bool(rest), 303, {"set-cookie": self.set_cookie()})


def _port(request: HTTPConnection) -> int:
    return int((request.scope.get("server") or ("", 0))[1] or 0)


def _takes_a_ticket(request: HTTPConnection) -> bool:
    """Another account may have read the ticket off the browser's command line, and be quicker than the browser."""
    ticket, scope = request.query_params.get("owner", ""), request.scope
    is_offered = scope["type"] == "http" and owner.is_a_ticket(ticket)
    if not is_offered or is_from_another_account(scope["client"], scope["server"]):
        return False
    owner.use_up(ticket)
    return True


class PrivateGate:
    """Lets in this computer's owner, and whoever knows the `secret`, if there is one."""

    def __init__(self, app: ASGIApp, admission: Admission | None = None, secret: str | None = None) -> None:
        self._app, self._admission, self._secret = app, admission, secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        guests, owners = _Key(request, "key", self._secret), _Key(request, "owner", owner.OWNERS_KEY)
        if _is_asked_by_another_site(request):
            return await self._refusal(request)(scope, receive, send)
        is_local = owner.seems_local(request)
        if guests.is_in_link:  # on this computer, a bare address may lead to the workbench
            return await guests.moved_to_a_cookie("view=home" * is_local)(scope, receive, send)
        has_key = is_local and (owners.is_in_link or _takes_a_ticket(request) or owners.is_kept)
        is_owner = has_key or (is_local and await is_owners_program(scope["client"], scope["server"]))
        if is_owner and scope["type"] == "http" and "owner" in request.query_params:
            return await owners.moved_to_a_cookie()(scope, receive, send)
        MutableHeaders(scope=scope)[OWNERS_HEADER] = "yes" if is_owner else "no"
        if not (is_owner or guests.is_kept):
            return await self._refusal(request)(scope, receive, send)
        if self._admission:
            hand_over(request, self._admission)

        async def send_with_key(message: Message) -> None:
            if message["type"] == "http.response.start" and is_owner and not owners.is_kept:
                MutableHeaders(scope=message).append("set-cookie", owners.set_cookie())
            await send(message)

        await self._app(scope, receive, send_with_key)

    def _refusal(self, request: HTTPConnection) -> ASGIApp:
        is_a_phone = self._secret and not (owner.is_from_loopback(request) or owner.is_relayed(request))
        advice = () if is_a_phone else _FOR_THE_OWNER
        return turned_away(request, _PRIVATE if self._secret else _ONLY_HERE, *advice)
