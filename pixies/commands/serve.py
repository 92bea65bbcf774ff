"""`pixies serve`."""

import os
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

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


def _lan_address() -> str | None:
    """Connecting a UDP socket only picks the interface that leads outwards; no packet is sent."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # an address kept for documentation
        except OSError:
            return None
        return str(probe.getsockname()[0])


def _announce(port: int, secret: str | None) -> None:
    path = f":{port}/?key={secret}" if secret else f":{port}/"
    local = f"http://{LOOPBACK}{path}"
    print(f"On this computer: {local}")
    if not secret:
        print("To let phones in, run: pixies serve --lan")
    elif address := _lan_address():
        print(f"On a phone:       http://{address}{path}")
        segno.make(f"http://{address}{path}").terminal(compact=True)
    else:
        print("This computer is on no network; join the phones' Wi-Fi and start again.", file=sys.stderr)
    sys.stdout.flush()
    has_screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.stdout.isatty() and has_screen:
        threading.Timer(0.5, webbrowser.open, [local]).start()
