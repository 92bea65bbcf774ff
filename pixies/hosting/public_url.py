"""The address that players open on a public server."""

from urllib.parse import urlsplit

from scoring.errors import PixiesError

LOOPBACK_NAMES = ("localhost", "127.0.0.1")
_USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str:
    """The address as a browser states it in `Origin`. Raises `PixiesError`."""
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise PixiesError(f"{url!r} is no web address.") from None
    if not host or not (parts.scheme == "https" or (parts.scheme == "http" and host in LOOPBACK_NAMES)):
        raise PixiesError(f"The public address must start with https:// (or be http://localhost), not {url!r}.")
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise PixiesError(f"The public address must be a whole site, such as https://pixies.example, not {url!r}.")
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + (f":{port}" if port not in (None, _USUAL_PORTS[parts.scheme]) else "")
