"""A table's link, and the addresses that this machine could put in one."""

import secrets
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

from ono99_tui.features.friends.lobby import Reason, TableError

LOOPBACK, USUAL_PORT = "127.0.0.1", 9999
CODE_LENGTH = 6
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "tailscale", "zt")


class Invitation(NamedTuple):
    socket: str
    code: str
    place: str
    """For an error to name."""


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))


def own_addresses() -> list[str]:
    """From the interfaces, so nothing is sent anywhere. Home networks come first, and loopback last."""
    import ifaddr

    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL) or "virtual" in adapter.nice_name.lower(), address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private, not str(each[1]).startswith("192.168.")))
    return [*(str(address) for _virtual, address in found), LOOPBACK]


def link_for(address: str, port: int, code: str, public_url: str | None) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"{(public_url or f'http://{host}:{port}').rstrip('/')}/{code}"


def read_link(typed: str) -> Invitation:
    """It may lack its `http://`, be in capitals, or come with the punctuation of the chat that it was in."""
    text = typed.strip().strip("<>()\"'“”`*.,;!?")
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        folder, _slash, code = url.path.rstrip("/").rpartition("/")
        scheme = {"http": "ws", "https": "wss"}[url.scheme]
        if url.hostname and url.port != 0 and not url.username and code.isalnum() and text.isascii():
            return Invitation(f"{scheme}://{url.netloc}{folder}/socket", code.lower(), url.netloc)
    except (KeyError, ValueError):
        pass
    raise TableError(Reason.NO_LINK, typed)
