"""The one rule for "this computer's owner". docs/workbench.md states it."""

import secrets
from contextlib import suppress
from ipaddress import ip_address

import psutil
from starlette.requests import HTTPConnection

from pixies.hosting.public_url import LOOPBACK_NAMES

#: New at each start, as a browser shows its cookie to every port of this computer.
OWNERS_KEY = secrets.token_hex(16)
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


def looks_local(request: HTTPConnection) -> bool:
    """The host's name stops another site from reaching a loopback server under its own. nginx speaks HTTP/1.0."""
    is_relayed = request.scope.get("http_version") == "1.0" or any(name in request.headers for name in _PROXY_HEADERS)
    if is_relayed or not request.client or request.headers.get("host", "").split(":")[0] not in LOOPBACK_NAMES:
        return False
    with suppress(ValueError):
        return ip_address(_plain(request.client.host)).is_loopback
    return False


def is_own_program(client: tuple[str, int], to_port: int) -> bool:
    """Whether a program of the server's own account made this connection, and is not serving anybody itself."""
    account, sockets = psutil.Process().username(), []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            sockets += [process.net_connections("tcp")] if process.username() == account else []
    listening = {own.laddr.port for held in sockets for own in held if own.status == psutil.CONN_LISTEN} - {to_port}
    for held in sockets:
        ends = {(_plain(own.laddr.ip), own.laddr.port, own.raddr.port) for own in held if own.raddr}
        if (_plain(client[0]), client[1], to_port) in ends:
            return not any(own.raddr and own.laddr.port in listening for own in held)
    return False


def _plain(address: str) -> str:
    return address.removeprefix("::ffff:")
