"""Finds the address at which phones on the home network reach this computer."""

import re
import socket
from contextlib import suppress
from dataclasses import dataclass

import ifaddr

#: Adapters of virtual machines, containers and VPNs, by their usual names.
_VIRTUAL = re.compile(
    r"^(br-|tun|tap|utun|wg|zt|bridge\d)|vbox|virtual|vmnet|vmware|virbr|docker|veth|tailscale|vpn", re.I
)
_VIRTUALBOX = "192.168.56."
#: This address is reserved for documentation, so the way to it is always the default route.
_FAR_AWAY = ("192.0.2.1", 9)


def lan_addresses() -> list[str]:
    """Gives this computer's IPv4 addresses, the likeliest first: that is the real adapter towards the router."""
    routed = _routed_address()
    ranks = {
        ip.ip: (
            bool(_VIRTUAL.search(adapter.nice_name)) or ip.ip.startswith(_VIRTUALBOX),
            ip.ip != routed,
            not ip.ip.startswith("192.168."),
            not ip.ip.startswith("10."),
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    }
    return sorted(ranks, key=lambda address: ranks[address])


def _routed_address() -> str | None:
    """Connecting a UDP socket only looks the route up. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    return None


@dataclass(frozen=True)
class Phones:
    """Whether phones on the home network are let in: by the `secret`, or else after a restart with the `flag`."""

    secret: str | None = None
    port: int = 0
    base: str = "/"
    flag: str = "--lan"

    @property
    def links(self) -> list[str]:
        addresses = lan_addresses() if self.secret else []
        return [f"http://{address}:{self.port}{self.base}?key={self.secret}" for address in addresses]
