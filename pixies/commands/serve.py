"""`pixies serve`."""

import os
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress
from functools import partial

import uvicorn
from starlette.applications import Starlette

from pixies.commands.both_pages import both_pages
from pixies.commands.qr_code import print_qr_code
from pixies.hosting.gates import public_site
from pixies.hosting.group_admission import Site
from pixies.hosting.lan import lan_addresses
from pixies.hosting.lan_secret import lan_secret
from pixies.hosting.owner import OWNERS_KEY
from pixies.storage.deck_file import hosts_deck
from pixies.words.terminal import say, warn
from scoring.errors import PixiesError
from vision.networks import Networks

LOOPBACK = "127.0.0.1"
_OPEN_FILES = 10_000


def run(args: Namespace) -> int:
    site = None if args.lan else public_site(args.public)
    if args.host and not site:
        warn("--host is for --public; to let phones on the home network in, add --lan instead.")
        return 2
    Networks.load(args.models and args.models.resolve())  # a fault shows now, and not at the first photo
    hosts_deck()
    address = "0.0.0.0" if args.lan else args.host or LOOPBACK
    _check_port(address, args.port)
    secret = lan_secret() if args.lan else None

    def invite_link() -> str | None:
        return next(iter(_phone_links(args.port, secret)), None)

    started = partial(_started, address, args.port, site, secret)
    if not site:
        from pixies.workbench.options import use_own_options

        use_own_options()
    allow_many_connections()
    app = Starlette(**both_pages(site, started, args.models, secret, invite_link))
    uvicorn.run(app, host=address, port=args.port, access_log=False, log_level="warning", use_colors=False)
    return 0


def allow_many_connections() -> None:
    """Each open page holds one, and a process often starts with a limit of 256 or 1,024 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(_OPEN_FILES, hard)), hard))


def _check_port(address: str, port: int) -> None:
    try:
        socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise PixiesError(f"Port {port} of {address} cannot be used ({reason}); choose another with --port.") from None


def _phone_links(port: int, secret: str | None) -> list[str]:
    return [f"http://{address}:{port}/?key={secret}" for address in lan_addresses()] if secret else []


def announce(address: str, port: int, site: Site | None, secret: str | None = None, base_path: str = "") -> str:
    """Prints where the pages are. The address that it returns has no secret, as it may go on a command line."""
    root = "/".join((f"http://{LOOPBACK}:{port}", *filter(None, base_path.split("/")), ""))
    local = root + (f"?key={secret}" if secret else "")
    if site:
        say(f"Listening on http://{address}:{port}/ for {site.origin}")
    else:
        say(f"On this computer: {local}\nThe workbench:    {root}workbench")
        say(f"If those turn you away, open this once, and keep it to yourself: {root}?owner={OWNERS_KEY}")
    return root


def _started(address: str, port: int, site: Site | None, secret: str | None) -> None:
    local = announce(address, port, site, secret)
    if site:
        return
    if not secret:
        say("To let phones in, stop this and start it again with --lan at the end.")
    elif links := _phone_links(port, secret):
        say("On a phone:       " + "\n              or: ".join(links))
        print_qr_code(links[0])
    else:
        warn("This computer is on no network; join the phones' Wi-Fi and start again.")
    sys.stdout.flush()
    has_screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.stdout.isatty() and has_screen:
        threading.Timer(0.5, webbrowser.open, [local]).start()
