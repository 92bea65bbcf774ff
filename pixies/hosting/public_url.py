"""The address that players open on a public server."""

import re
from ipaddress import IPv4Address, IPv6Address
from urllib.parse import urlsplit

import idna

from scoring.errors import PixiesError

LOOPBACK_NAMES = ("localhost", "127.0.0.1")
_USUAL_PORTS = {"http": 80, "https": 443}
_DOMAIN = re.compile(r"(?=.{1,254}$)((?!-)[a-z0-9_-]{1,63}(?<!-)(\.|$))+")


def origin_of(url: str) -> str:
    """Gives the address as a browser states it in `Origin`. Raises `PixiesError`."""
    try:
        parts = urlsplit(url.strip())
        host, port = _as_browsers_write(parts.hostname) if parts.hostname else "", parts.port
        if port == 0:
            raise ValueError(port)
    except ValueError:
        raise PixiesError(f"{url!r} is no web address; check it for a typing slip.") from None
    if not host or not (parts.scheme == "https" or (parts.scheme == "http" and host in LOOPBACK_NAMES)):
        raise PixiesError(f"The public address must start with https:// (or be http://localhost), not {url!r}.")
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise PixiesError(f"The public address must be a whole site, such as https://pixies.example, not {url!r}.")
    return f"{parts.scheme}://{host}" + (f":{port}" if port not in (None, _USUAL_PORTS[parts.scheme]) else "")


def _as_browsers_write(host: str) -> str:
    """Raises `ValueError`."""
    if ":" in host:
        return f"[{IPv6Address(host)}]"
    name = host if host.isascii() else idna.encode(host, uts46=True).decode()
    if name.rstrip(".").rpartition(".")[2].isdecimal():
        return str(IPv4Address(name))
    if not _DOMAIN.fullmatch(name):
        raise ValueError(host)
    return name
