"""The one rule for "this computer's owner". docs/workbench.md states it."""

import secrets
from contextlib import suppress
from ipaddress import ip_address

from starlette.requests import HTTPConnection

from pixies.hosting.public_url import LOOPBACK_NAMES

#: This is new at each start, as a browser shows its cookie to every port of this computer.
OWNERS_KEY = secrets.token_hex(16)
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_unused_tickets: set[str] = set()


def new_ticket() -> str:
    """A ticket opens what the key does, but only once. So it may go on a browser's command line, which others see."""
    _unused_tickets.add(ticket := secrets.token_hex(16))
    return ticket


def is_a_ticket(given: str) -> bool:
    return given in _unused_tickets


def use_up(ticket: str) -> None:
    _unused_tickets.discard(ticket)


def is_relayed(request: HTTPConnection) -> bool:
    """Says whether a request shows signs of a proxy. By default nginx adds no header, but it speaks HTTP/1.0."""
    return request.scope.get("http_version") == "1.0" or any(name in request.headers for name in _PROXY_HEADERS)


def is_from_loopback(request: HTTPConnection) -> bool:
    with suppress(ValueError):
        return ip_address(request.client.host.removeprefix("::ffff:") if request.client else "").is_loopback
    return False


def seems_local(request: HTTPConnection) -> bool:
    """Checking the host's name stops another site from reaching a loopback server under a name of its own."""
    names_loopback = request.headers.get("host", "").split(":")[0] in LOOPBACK_NAMES
    return names_loopback and is_from_loopback(request) and not is_relayed(request)
