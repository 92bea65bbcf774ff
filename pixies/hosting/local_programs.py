"""Finds out which program of this computer made a connection, and whether it may be passing on a stranger's."""

import asyncio
import os
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

#: An IP address and a port.
End = tuple[str, int]

#: The names of the processes that make browsers' connections. Linux may cut a name to 15 letters.
_BROWSERS = re.compile(
    r"(chrome|chromium(-browser?)?|chrom\w+-headle[\w-]*|headless_shell|msedge|brave|opera|vivaldi(-bin)?"
    r"|(firefox|librewolf|waterfox|zen)(-bin|-esr)?|Socket Process|WebKitNetworkPr\w*|com\.apple\.WebKit\.Networking"
    r"|(Google Chrome|Chromium|Microsoft Edge|Brave Browser|Opera|Vivaldi|Browser) Helper)(\.exe)?",
    re.I,
)
#: These can relay through a pipe, as `ssh -J` does, and then hold no other connection themselves.
_TUNNELS = re.compile(r"(ssh|sshd(-session)?|dbclient|plink|socat\d?|nc(\.\w+)?|ncat|netcat)(\.exe)?", re.I)
_MOST_SECONDS = 10
#: Reading the system's tables is slow, so checks wait in turn, and hold none of the threads that serve the page.
_checker = ThreadPoolExecutor(1)


async def is_owners_program(client: End, server: End) -> bool:
    """A check that fails, or that takes too long, counts as no."""
    with suppress(Exception):  # what psutil raises differs from system to system
        checked = asyncio.wrap_future(_checker.submit(_is_owners_program, _plain(client), _plain(server)))
        return await asyncio.wait_for(checked, _MOST_SECONDS)
    return False


def _is_owners_program(client: End, server: End) -> bool:
    program = _holder_of(client, server)
    if program is None or program.username() != psutil.Process().username() or _TUNNELS.fullmatch(program.name()):
        return False
    if _BROWSERS.fullmatch(program.name()):
        return True
    return not any(_leads_elsewhere(held, server) for held in program.net_connections("all"))


def _holder_of(client: End, server: End) -> psutil.Process | None:
    def is_wanted(held: Any) -> bool:
        return bool(held.raddr) and (_plain(held.laddr), _plain(held.raddr)) == (client, server)

    if not psutil.MACOS:
        pid = next((held.pid for held in psutil.net_connections("tcp") if is_wanted(held)), None)
        return psutil.Process(pid) if pid else None
    # On macOS only root may read the whole table, and asking each process is cheap.
    for program in psutil.process_iter():
        with suppress(psutil.Error, RuntimeError, OSError):
            if any(map(is_wanted, program.net_connections("tcp"))):
                return program
    return None


def _leads_elsewhere(held: Any, server: End) -> bool:
    if held.family not in (socket.AF_INET, socket.AF_INET6):
        return bool(held.laddr)  # programs use Unix sockets with no name as pipes
    return held.type == socket.SOCK_DGRAM or (bool(held.raddr) and _plain(held.raddr) != server)


def is_another_users(client: End, server: End) -> bool:
    """Only Linux tells. Root does not count, since WSL passes Windows' connections on as root."""
    if sys.platform != "linux":
        return False
    ports = [f"{client[1]:04X}", f"{server[1]:04X}"]
    tables = filter(Path.exists, (Path("/proc/net/tcp"), Path("/proc/net/tcp6")))
    rows = (line.split() for table in tables for line in table.read_text().splitlines()[1:])
    return any(int(row[7]) not in (0, os.getuid()) for row in rows if [end[-4:] for end in row[1:3]] == ports)


def _plain(end: End) -> End:
    return end[0].removeprefix("::ffff:"), end[1]
