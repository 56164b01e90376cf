"""The real command, from launch to exit, on whichever system runs the tests."""

import re
import socket
import struct
import sys
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from ono99_tui.storage.record_file import read_record
from tests.terminal import PATIENCE, Terminal

LINK = r"http://127\.0\.0\.1:\d+/\w{6}"
QUICK = ("--players", "2", "--tokens", "0", "--speed", "instant")
HOST = ("host", "--listen", "127.0.0.1", "--port", "0", "--name", "Ann", *QUICK)

not_on_linux = pytest.mark.skipif(sys.platform == "linux", reason="slow, and quicker tests cover Linux")


def with_letters_for_keys(home):
    """A test types without looking. The usual keys would also press the buttons of the result."""
    home.mkdir(exist_ok=True)
    keys = '[keys]\ncard_1 = "a"\ncard_2 = "b"\ncard_3 = "c"\ncard_4 = "d"\nhold = "g"\n'
    (home / "settings.toml").write_text(keys)
    return {"ONO99_HOME": str(home)}


def play_to_the_end(*terminals):
    """Each key comes twice, since a card that busts must be confirmed."""
    for key in "aabbccdd" * 150:
        if not (playing := [terminal for terminal in terminals if "Review" not in terminal.text]):
            return
        for terminal in playing:
            terminal.type("g" if "to go on" in terminal.text else key)
        for terminal in terminals:
            terminal.read(0.05)
    raise AssertionError(playing[0].text)


def link_on(terminal):
    terminal.wait_until(lambda: re.search(LINK, terminal.text))
    return re.search(LINK, terminal.text)[0]


def reset_a_connection(link):
    with socket.create_connection(("127.0.0.1", urlsplit(link).port)) as caller:
        no_lingering = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
        caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)


def finished(home):
    (path,) = home.glob("history/*.json")
    return read_record(path)


@not_on_linux
def test_a_game_in_the_full_screen(home):
    with Terminal("play", "--seed", "3", *QUICK, **with_letters_for_keys(home)) as terminal:
        terminal.wait_for("Your turn")
        play_to_the_end(terminal)
        terminal.type("q")
        assert (terminal.wait_for_exit(), terminal.restored) == (0, True)
    assert finished(home).plays


@not_on_linux
def test_a_hosted_game_in_the_full_screen_after_a_caller_has_reset(home, tmp_path):
    bens_home = tmp_path / "ben"
    with Terminal(*HOST, **with_letters_for_keys(home)) as ann:
        reset_a_connection(link := link_on(ann))
        with Terminal("join", link, "--name", "Ben", *QUICK[-2:], **with_letters_for_keys(bens_home)) as ben:
            ann.wait_for("Ben")
            ann.type("\r")
            play_to_the_end(ann, ben)
    assert finished(home).plays == finished(bens_home).plays


def test_a_host_in_lines_says_nothing_of_resets_listens_on_and_hears_ctrl_c():
    with Terminal(*HOST, "--plain") as ann:
        link = link_on(ann)
        for _ in range(10):
            reset_a_connection(link)
        with build_opener(ProxyHandler({})).open(link, timeout=PATIENCE) as answer:
            assert b"Join the game" in answer.read()
        ann.type("\x03")
        assert (ann.wait_for_exit(), b"Traceback" in ann.output) == (130, False)
