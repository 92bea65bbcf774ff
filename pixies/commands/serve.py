"""`pixies serve`."""

import os
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from pixies.commands.both_pages import both_pages
from pixies.commands.qr_code import print_qr_code
from pixies.hosting.gates import public_site
from pixies.hosting.group_admission import Site
from pixies.hosting.lan import Phones
from pixies.hosting.lan_secret import lan_secret
from pixies.hosting.owner import OWNERS_KEY, new_ticket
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
    phones = Phones(lan_secret() if args.lan else None, args.port)

    def started() -> None:
        local = announce(address, site, phones)
        has_screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if sys.stdout.isatty() and has_screen and not site:
            open_browser(local)

    if not site:
        from pixies.workbench.options import use_own_options

        use_own_options()
    allow_many_connections()
    app = Starlette(**both_pages(site, started, args.models, phones))
    uvicorn.run(app, host=address, port=args.port, access_log=False, log_level="warning", use_colors=False)
    return 0


def open_browser(address: str) -> None:
    """Opens it a moment later, when the server listens. The ticket lets the browser in, whichever program that is."""
    threading.Timer(0.5, webbrowser.open, [f"{address}?owner={new_ticket()}"]).start()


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


def announce(address: str, site: Site | None, phones: Phones) -> str:
    """Prints where the pages are. The address that it returns has no secret in it."""
    root = f"http://{LOOPBACK}:{phones.port}{phones.base}"
    if site:
        say(f"Listening on http://{address}:{phones.port}/ for {site.origin}")
        return root
    say(f"On this computer: {root}{f'?key={phones.secret}' if phones.secret else ''}")
    say(f"The workbench:    {root}workbench")
    say(f"If those turn you away, open this once, and keep it to yourself: {root}?owner={OWNERS_KEY}")
    if not phones.secret:
        say(f"To let phones in, stop this and start it again with {phones.flag} at the end.")
    elif links := phones.links:
        say(f"On a phone:       {links[0]}", *(f"              or: {link}" for link in links[1:]))
        print_qr_code(links[0])
    else:
        warn("This computer is on no network; join the phones' Wi-Fi and start again.")
    sys.stdout.flush()
    return root
