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
Endpoint = tuple[str, int]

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


async def is_owners_program(client: Endpoint, server: Endpoint) -> bool:
    """A check that fails, or that takes too long, counts as no."""
    with suppress(Exception):  # what psutil raises differs from system to system
        client, server = _without_ipv6_prefix(client), _without_ipv6_prefix(server)
        checked = asyncio.wrap_future(_checker.submit(_is_owners_program, client, server))
        return await asyncio.wait_for(checked, _MOST_SECONDS)
    return False


def _is_owners_program(client: Endpoint, server: Endpoint) -> bool:
    program = _program_behind(client, server)
    if program is None or program.username() != psutil.Process().username() or _TUNNELS.fullmatch(program.name()):
        return False
    if _BROWSERS.fullmatch(program.name()):
        return True
    return not any(_leads_elsewhere(connection, server) for connection in program.net_connections("all"))


def _program_behind(client: Endpoint, server: Endpoint) -> psutil.Process | None:
    def is_wanted(connection: Any) -> bool:
        endpoints = [_without_ipv6_prefix(endpoint) for endpoint in (connection.laddr, connection.raddr) if endpoint]
        return endpoints == [client, server]

    if not psutil.MACOS:
        pid = next((connection.pid for connection in psutil.net_connections("tcp") if is_wanted(connection)), None)
        return psutil.Process(pid) if pid else None
    # On macOS only root may read the whole table, and asking each process is cheap.
    for program in psutil.process_iter():
        with suppress(psutil.Error, RuntimeError, OSError):
            if any(map(is_wanted, program.net_connections("tcp"))):
                return program
    return None


def _leads_elsewhere(connection: Any, server: Endpoint) -> bool:
    if connection.family not in (socket.AF_INET, socket.AF_INET6):
        return bool(connection.laddr)  # programs use Unix sockets with no name as pipes
    if connection.type == socket.SOCK_DGRAM:  # a UDP socket does not show who it talks to
        return True
    return bool(connection.raddr) and _without_ipv6_prefix(connection.raddr) != server


def is_from_another_account(client: Endpoint, server: Endpoint) -> bool:
    """Whether Linux says that another account made this connection. Other systems do not say.

    Root does not count as another account, since WSL passes Windows' connections on as root.
    """
    if sys.platform != "linux":
        return False
    wanted_ports = [f"{client[1]:04X}", f"{server[1]:04X}"]
    for table in (Path("/proc/net/tcp"), Path("/proc/net/tcp6")):
        with suppress(OSError):  # a system may have no IPv6, or hide these tables
            for row in table.read_text().splitlines()[1:]:
                _, local, remote, _, _, _, _, account, *_ = row.split()
                if [local[-4:], remote[-4:]] == wanted_ports and int(account) not in (0, os.getuid()):
                    return True
    return False


def _without_ipv6_prefix(endpoint: Endpoint) -> Endpoint:
    return endpoint[0].removeprefix("::ffff:"), endpoint[1]
