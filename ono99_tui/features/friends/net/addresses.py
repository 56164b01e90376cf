"""The addresses that this machine could put in a link."""

import re
import secrets
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import psutil

LOOPBACK, USUAL_PORT = "127.0.0.1", 9999
CODE_LENGTH = 6
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_VIRTUAL = re.compile(
    "^(docker|br-|bridge|veth|virbr|lxc|lxd|waydroid|vmnet|vbox|tun|tap|utun|wg|zt)|virtual|vmware|tailscale|tunnel|vpn"
    "|zerotier|hamachi",
    re.IGNORECASE,
)
"""The names of interfaces that lead to containers, virtual machines and VPNs, where no phone is."""


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))


def own_addresses() -> list[str]:
    """Of the interfaces that are up. The likeliest to reach a phone is first, and loopback last."""
    interfaces, states, routed = psutil.net_if_addrs(), psutil.net_if_stats(), _address_of_default_route()
    # On Windows a tunnel can have any name, such as "home". But it has no hardware address.
    real = {
        name
        for name, entries in interfaces.items()
        if not _VIRTUAL.search(name) and any(each.family == psutil.AF_LINK for each in entries)
    }
    found = [
        (name not in real, str(address) != routed, not address.is_private, str(address))
        for name, entries in interfaces.items()
        for address in (IPv4Address(each.address) for each in entries if each.family == socket.AF_INET)
        if not (address.is_loopback or address.is_link_local) and (name not in states or states[name].isup)
    ]
    return [*(address for *_rank, address in sorted(found)), LOOPBACK]


def _address_of_default_route() -> str | None:
    """Connecting a UDP socket only looks up the route, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # reserved for examples, so no network has a route of its own to it
        return str(probe.getsockname()[0])
    return None


def link_for(address: str, port: int, code: str, public_url: str | None) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"{(public_url or f'http://{host}:{port}').rstrip('/')}/{code}"
