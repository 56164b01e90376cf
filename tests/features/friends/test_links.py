"""Links as they arrive, and the address that goes into one."""

import socket
from unittest.mock import Mock

import pytest

from ono99_tui.features.friends.links import read_link
from ono99_tui.features.friends.lobby import Reason, TableError
from ono99_tui.features.friends.net import addresses
from ono99_tui.features.friends.net.addresses import own_addresses

NO_HARDWARE = ("home", "NordLynx", "ipsec0")


@pytest.mark.parametrize(
    "wrapped",
    [
        "{}",
        " <{}>.",
        "({}?a=b)!",
        "\u2018{}\u2019",
        "{}\u200b",
        "\u202a{}\u202c",
        "{}%20",
        "{}/",
        "_{}_",
        "**{}**",
        "«{}»",
        "{}。",
        "{} 🎉",
        "`{}`,",
    ],
)
@pytest.mark.parametrize(
    "link", ["http://pc:9999/k7m2xq", "HTTP://pc:9999/K7M2XQ", "pc:9999/k7m2xq", "http://pc:9999/#k7m2xq"]
)
def test_a_link_is_read_whatever_is_round_it(wrapped, link):
    assert read_link(wrapped.format(link)) == ("http://pc:9999", "k7m2xq")


@pytest.mark.parametrize(
    "message", ["Come and play: {0} see you!", "[{0}]({0})", "<{0}|the table>", "ono99-tui join {0}"]
)
def test_and_out_of_a_whole_message(message):
    assert str(read_link(message.format("http://pc:9999/k7m2xq"))) == "http://pc:9999/k7m2xq"


def test_a_proxys_folder_and_ipv6():
    assert read_link("https://cards.example/ono/k7m2xq").socket == "wss://cards.example/ono/socket"
    assert read_link("[::1]:9999/k7m2xq").socket == "ws://[::1]:9999/socket"


@pytest.mark.parametrize(
    "typed",
    ["", "k7m2xq", "pc:9999", "pc:99999/abc", "pc:0/abc", "ftp://pc/abc", "a@pc/abc", "[/abc", "pc/a b"],
)
def test_what_is_no_link(typed):
    with pytest.raises(TableError) as caught:
        read_link(typed)
    assert caught.value.why is Reason.NO_LINK


@pytest.mark.parametrize(
    ("other", "address", "up", "routed", "offered"),
    [
        ("waydroid0", "192.168.240.1", True, "10.0.0.20", ["10.0.0.20", "192.168.240.1"]),
        ("bridge100", "192.168.64.1", True, None, ["10.0.0.20", "192.168.64.1"]),
        ("eth0", "192.168.1.5", False, "10.0.0.20", ["10.0.0.20"]),
        ("eth0", "192.168.1.5", True, "10.0.0.20", ["10.0.0.20", "192.168.1.5"]),
        ("eth0", "192.168.1.5", True, "192.168.1.5", ["192.168.1.5", "10.0.0.20"]),
        ("Ethernet 2", "169.254.3.4", True, None, ["10.0.0.20"]),
        *(
            (name, "10.0.0.2", True, "10.0.0.2", ["10.0.0.20", "10.0.0.2"])
            for name in ("WireGuard Tunnel", "vEthernet (WSL)", "ZeroTier One [8056c2e2]", *NO_HARDWARE)
        ),
    ],
)
def test_the_address_that_phones_can_reach_comes_first(monkeypatch, other, address, up, routed, offered):
    interfaces = {"lo": "127.0.0.1", other: address, "wlan0": "10.0.0.20"}
    system = Mock(
        AF_LINK=-1,
        net_if_addrs=lambda: {
            name: [Mock(family=socket.AF_INET, address=each), *[Mock(family=-1)] * (name not in NO_HARDWARE)]
            for name, each in interfaces.items()
        },
        net_if_stats=lambda: {name: Mock(isup=up or name != other) for name in interfaces},
    )
    monkeypatch.setattr(addresses, "psutil", system)
    monkeypatch.setattr(addresses, "_address_of_default_route", lambda: routed)
    assert own_addresses() == [*offered, "127.0.0.1"]
