"""Links as they arrive, and the address that goes into one."""

import platform
import socket
from unittest.mock import AsyncMock, Mock

import pytest

from ono99_tui.features.friends.connection import HostOptions
from ono99_tui.features.friends.invitation import read_link
from ono99_tui.features.friends.lobby import Reason, RoomError
from ono99_tui.features.friends.net import addresses
from ono99_tui.features.friends.net.addresses import own_addresses
from ono99_tui.features.friends.net.hosted import HostedRoom
from ono99_tui.features.friends.net.server import RoomServer
from tests.hosting import local_games, person, settings_with

WINDOWS_VPN = "Ethernet 3"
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
    with pytest.raises(RoomError) as caught:
        read_link(typed)
    assert caught.value.why is Reason.NO_LINK


@pytest.mark.parametrize(
    ("other", "address", "up", "routed", "offered"),
    [
        ("waydroid0", "192.168.240.1", True, "10.0.0.20", ["10.0.0.20", "192.168.240.1"]),
        ("bridge100", "192.168.64.1", True, None, ["10.0.0.20", "192.168.64.1"]),
        ("podman0", "10.88.0.1", True, None, ["10.0.0.20", "10.88.0.1"]),
        ("incusbr0", "10.0.0.1", True, "10.8.0.2", ["10.0.0.20", "10.0.0.1"]),
        (WINDOWS_VPN, "10.0.0.2", True, "10.0.0.2", ["10.0.0.20", "10.0.0.2"]),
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
    has_interfaces(monkeypatch, {other: address}, routed, down=() if up else (other,))
    assert own_addresses() == [*offered, "127.0.0.1"]


def has_interfaces(monkeypatch, others, routed, down=()):
    def entries(name, address):
        hardware = Mock(
            family=-1, address="00-FF-12-34-56-78" if name == WINDOWS_VPN else "3c:22:fb:01:02:03"
        )
        return [Mock(family=socket.AF_INET, address=address), *[hardware] * (name not in NO_HARDWARE)]

    interfaces = {"lo": "127.0.0.1", **others, "wlan0": "10.0.0.20"}
    system = Mock(AF_LINK=-1)
    system.net_if_addrs.return_value = {name: entries(name, each) for name, each in interfaces.items()}
    system.net_if_stats.return_value = {name: Mock(isup=name not in down) for name in interfaces}
    monkeypatch.setattr(addresses, "psutil", system)
    monkeypatch.setattr(addresses, "_address_of_default_route", lambda: routed)
    return system


@pytest.mark.parametrize("failing", ["net_if_addrs", "net_if_stats"])
def test_an_address_is_found_when_psutil_fails(monkeypatch, failing):
    getattr(has_interfaces(monkeypatch, {}, "10.0.0.20"), failing).side_effect = OSError
    assert own_addresses() == ["10.0.0.20", "127.0.0.1"]


def test_the_address_of_wsl_is_recognised_unless_its_network_is_mirrored(monkeypatch):
    monkeypatch.setattr(platform, "release", lambda: "6.1.0-18-amd64")
    assert not addresses.is_inside_wsl("172.20.1.2")
    monkeypatch.setattr(platform, "release", lambda: "5.15.167.4-microsoft-standard-WSL2")
    assert [addresses.is_inside_wsl(each) for each in ("172.20.1.2", "192.168.1.5", "::1")] == [
        True,
        False,
        False,
    ]


async def test_a_room_that_listens_everywhere_on_ipv6_also_listens_where_its_link_points(monkeypatch):
    monkeypatch.setattr(RoomServer, "listen", listen := AsyncMock(return_value=1234))
    room = await HostedRoom.open(
        local_games(), person("Ann"), settings_with(), HostOptions(listen="::", port=0)
    )
    room.close()
    assert room.link.startswith("http://127.0.0.1:1234/")
    assert [call.args for call in listen.await_args_list] == [("::", 0), ("0.0.0.0", 1234)]
