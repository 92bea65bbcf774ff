"""`pixies serve`."""

import os
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import ifaddr
import segno
import streamlit as st
from starlette.middleware import Middleware

from pixies.page.gate import Gate
from pixies.page.main import show_page
from pixies.recognition import load_networks
from pixies.storage.secret import lan_secret
from scoring.errors import PixiesError
from vision.load import MAX_BYTES

LOOPBACK = "127.0.0.1"
STREAMLIT_OPTIONS = {
    "server.address": LOOPBACK,
    "server.showEmailPrompt": False,
    "server.disconnectedSessionTTL": 3600,  # Android drops the connection while the camera is open
    "server.fileWatcherType": "none",
    "server.maxUploadSize": MAX_BYTES // 10**6,
    "browser.serverAddress": LOOPBACK,
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "minimal",
    "client.showErrorLinks": False,
}


def run(args: Namespace) -> int:
    load_networks(args.models and args.models.resolve())  # fail now, and have the first photo be quick
    address = "0.0.0.0" if args.lan else LOOPBACK
    _check_port(address, args.port)
    secret = lan_secret() if args.lan else None

    def page() -> None:
        show_page(args.models)

    @asynccontextmanager
    async def announce(_app: st.App) -> AsyncIterator[None]:
        _announce(args.port, secret)
        yield

    options = {
        **STREAMLIT_OPTIONS,
        "server.address": address,
        "server.port": args.port,
        "server.headless": True,
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
    }
    st.App(page, lifespan=announce, middleware=[Middleware(Gate, secret=secret)]).run(config=options)
    return 0


def _check_port(address: str, port: int) -> None:
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise PixiesError(f"Port {port} cannot be used ({reason}); choose another with --port.") from None


def _lan_addresses() -> list[str]:
    """This computer's IPv4 addresses. Home routers give out 192.168, then 10; containers take 172."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def _announce(port: int, secret: str | None) -> None:
    path = f":{port}/?key={secret}" if secret else f":{port}/"
    local = f"http://{LOOPBACK}{path}"
    print(f"On this computer: {local}")
    if not secret:
        print("To let phones in, run: pixies serve --lan")
    elif links := [f"http://{address}{path}" for address in _lan_addresses()]:
        print("On a phone:       " + "\n              or: ".join(links))
        segno.make(links[0]).terminal(compact=True)
    else:
        print("This computer is on no network; join the phones' Wi-Fi and start again.", file=sys.stderr)
    sys.stdout.flush()
    has_screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.stdout.isatty() and has_screen:
        threading.Timer(0.5, webbrowser.open, [local]).start()
