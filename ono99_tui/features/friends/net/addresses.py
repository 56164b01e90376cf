"""Builds a room's link: it finds this machine's addresses, and makes the random code."""

import platform
import re
import secrets
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Any

import psutil

LOOPBACK, USUAL_PORT = "127.0.0.1", 9999
CODE_LENGTH = 6
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # Characters that look alike are left out.
_VIRTUAL = re.compile(
    "^(docker|podman|cni|flannel|cali|br-|bridge|veth|virbr|lxc|lxd|incus|mpqemu|waydroid|vmnet|vbox)"
    "|^(tun|tap|utun|wg|zt|ppp)|virtual|vmware|tailscale|tunnel|vpn|zerotier|hamachi",
    re.IGNORECASE,
)
"""This matches the names of interfaces for containers, virtual machines and VPNs, where no phone is."""
_VPN_HARDWARE = ("00-FF-", "00-05-9A-", "00-09-0F-", "02-50-41-", "0A-00-27-", "00-50-56-C0-")
"""The hardware addresses of VPNs and virtual machines start with these.

Their names are no help on Windows, which calls them all "Ethernet".
"""
_LINUX_INTERFACES = Path("/sys/class/net")


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))


def own_addresses() -> list[str]:
    """Return the IPv4 addresses of the interfaces that are up.

    The one that a phone is likeliest to reach comes first, and loopback comes last.
    """
    interfaces: dict[str, list[Any]] = {}
    down: set[str] = set()
    with suppress(OSError):  # psutil fails in some sandboxes, and on an interface that has just gone.
        interfaces = psutil.net_if_addrs()
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    routed = _address_of_default_route()
    real = {name for name, entries in interfaces.items() if _is_real(name, entries)}
    found = [
        (name not in real, str(address) != routed, not address.is_private, str(address))
        for name, entries in interfaces.items()
        for address in (IPv4Address(each.address) for each in entries if each.family == socket.AF_INET)
        if not (address.is_loopback or address.is_link_local) and name not in down
    ]
    ranked = [address for *_rank, address in sorted(found)] if interfaces else filter(None, [routed])
    return [*ranked, LOOPBACK]


def is_inside_wsl(address: str) -> bool:
    """Return whether this is the address of WSL2's virtual machine, which other devices cannot reach."""
    with suppress(ValueError):
        return "microsoft" in platform.release().lower() and IPv4Address(address) in IPv4Network(
            "172.16.0.0/12"
        )
    return False


def _is_real(name: str, entries: list[Any]) -> bool:
    """Return whether an interface leads to a network that a phone could be on."""
    hardware = [each.address.upper() for each in entries if each.family == psutil.AF_LINK]
    # A tunnel can have any name, such as "home". But it has no hardware address, or only itself as a network.
    alone = any(each.family == socket.AF_INET and each.netmask == "255.255.255.255" for each in entries)
    if not hardware or hardware[0].startswith(_VPN_HARDWARE) or alone or _VIRTUAL.search(name):
        return False
    # A bridge for containers can have any name too. But none of its ports is a device, or rests on one.
    folder = _LINUX_INTERFACES / name
    ports = ("lower_*/device", "lower_*/lower_*")
    return not (folder / "bridge").exists() or any(any(folder.glob(pattern)) for pattern in ports)


def _address_of_default_route() -> str | None:
    """Return this machine's address on its default route, or `None` if it has no such route.

    Connecting a UDP socket only looks up the route, and sends nothing.
    """
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # This address is reserved for examples, so no network has a route of its own to it.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def link_for(address: str, port: int, code: str, public_url: str | None) -> str:
    """Return the link that guests open. A `public_url` takes the place of the address and port."""
    host = f"[{address}]" if ":" in address else address
    return f"{(public_url or f'http://{host}:{port}').rstrip('/')}/{code}"
