"""`host` and `join` in line mode, on 127.0.0.1."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import asynccontextmanager
from unittest.mock import AsyncMock, Mock, patch

import pytest

from ono99_tui.engine import Card, View
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.friends.lobby import Attendee, Lobby, Presence
from ono99_tui.features.friends.turn_signal import TurnSignal
from ono99_tui.features.friends.words import comings_and_goings
from ono99_tui.line_mode.app import LineMode
from ono99_tui.line_mode.console import Console
from ono99_tui.main import FEATURES
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.record_file import read_record
from tests.features.friends.tables import Typist, hosting, visiting
from tests.hosting import database, local_games, settings_with
from tests.terminal import COMMAND, PATIENCE
from tests.wine import wine_limit

ANY_CARD = "1\n1\n2\n2\n3\n3\n4\n4\n" * 200
HOST = ("host", "--listen", "127.0.0.1", "--port", "0")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


class Person:
    """The game in a process of its own."""

    def __init__(self, process):
        self.process, self.heard = process, ""

    def type(self, text):
        self.process.stdin.write(text.encode())

    async def hears(self, start):
        while line := (await self.process.stdout.readline()).decode():
            self.heard += line
            if line.startswith(start):
                return line.strip()
        raise AssertionError(f"no {start!r} in:\n{self.heard}")

    async def ends(self):
        self.process.stdin.close()
        self.heard += (await self.process.stdout.read()).decode()
        return await self.process.wait()


@asynccontextmanager
async def people(folder):
    processes = []

    async def run(who, *arguments):
        process = await asyncio.create_subprocess_exec(
            *COMMAND,
            *arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"ONO99_HOME": str(folder / who)},
        )
        processes.append(process)
        return Person(process)

    try:
        async with asyncio.timeout(PATIENCE):
            yield run
    finally:
        for process in processes:
            if process.returncode is None:
                process.kill()
            await process.communicate()


def finished(home):
    (path,) = home.glob("history/*.json")
    return read_record(path)


async def test_a_host_two_guests_and_an_onlooker_finish_a_game_from_pipes(tmp_path):
    async with people(tmp_path) as run:
        ann = await run("ann", *HOST, "--name", "Ann", "--players", "2", "--people", "3", "--tokens", "0")
        ann.type(ANY_CARD)
        link = await ann.hears("http")
        dot = await run("dot", "join", link, "--name", "Dot", "--watch")
        dot.process.stdin.close()
        await ann.hears("Dot has come to watch.")
        guests = [await run(name, "join", link, "--name", name) for name in ("Ben", "Cas")]
        for guest in guests:
            guest.type(ANY_CARD)
        assert await asyncio.gather(*(each.ends() for each in (ann, dot, *guests))) == [0] * 4
    assert "\n3. " in dot.heard.split("At the table:")[1] and "Your turn" not in dot.heard
    for name, guest in zip(("Ben", "Cas"), guests, strict=True):
        record = finished(tmp_path / name)
        assert record.plays == finished(tmp_path / "ann").plays and "mistake" in guest.heard
        assert [record.seats[seat].name for seat in record.own_seats] == [name]


@wine_limit("its server sometimes keeps the sockets of a killed process open, so the port stays in use")
async def test_a_killed_guest_and_a_killed_host_come_back_to_the_same_game(tmp_path):
    async with people(tmp_path) as run:
        ann = await run("ann", *HOST, "--watch", "--players", "2", "--people", "1", "--tokens", "0")
        link = await ann.hears("http")
        ben = await run("ben", "join", link, "--name", "Ben")
        turn = await ben.hears("Your turn")
        ben.process.kill()
        await ann.hears("Ben is away.")
        ben = await run("ben", "join", link, "--name", "Ben")
        assert await ben.hears("Your turn") == turn
        await ann.hears("Ben is back.")
        ann.process.kill()
        await ben.hears("The host is out of reach.")
        ann = await run("ann")
        ann.type("yes\n")
        assert await ann.hears("http") == link
        await ben.hears("You are back")
        ben.type("\n")
        assert await ben.hears("Your turn") == turn
        ben.type(ANY_CARD)
        await ann.hears("Rematch?")
        assert await asyncio.gather(ann.ends(), ben.ends()) == [0, 0]
    record = finished(tmp_path / "ben")
    assert record.plays == finished(tmp_path / "ann").plays and str(record.seed) not in ann.heard


@posix
async def test_the_host_runs_the_table_and_sigterm_closes_it(tmp_path):
    async with people(tmp_path) as run:
        ann = await run("ann", *HOST, "--watch", "--players", "3", "--tokens", "0")
        link = await ann.hears("http")
        async with visiting(link, "Zoé"), visiting(link, "Cas") as cas:
            await ann.hears("Cas has joined.")
            ann.type("remove zoé\nhints off\nset players 2\n")
            await ann.hears("You have removed Zoé.")
            ann.type("start\n")
            welcome = (await cas.next_game()).welcome
            assert (len(welcome.seats), welcome.hints, welcome.rules.tokens) == (2, False, 0)
        await ann.hears("To let a bot play")
        ann.type("cover cas\n")
        await ann.hears("Rematch?")
        ben = await run("ben", "join", link)
        await ann.hears("Someone asks to join.")
        ann.type("admit\n")
        await ben.hears("Waiting for the host to start.")
        ann.type("yes\n")
        await ben.hears("At the table:")
        await ann.hears("At the table:")
        assert "is back" not in ann.heard and ann.heard.count("has joined") == 3
        ben.type("quit\n")
        assert await ben.ends() == 0
        ann.process.send_signal(signal.SIGTERM)
        await ann.hears("The game is saved.")
        assert await ann.process.wait() == 143


async def test_company_the_clock_and_a_seat_given_back(tmp_path):
    async with people(tmp_path) as run:
        ann = await run("ann", *HOST, "--watch", "--players", "2", "--people", "1", "--tokens", "0")
        link = await ann.hears("http")
        ben = await run("ben", "join", link, "--name", "Ben")
        turn = await ben.hears("Your turn")
        ben.type("say phew\n")
        await ann.hears('Ben: "Phew!"')
        ben.process.kill()
        await ann.hears("Ben is away.")
        ben = await run("another device", "join", link, "--name", "Ben")
        await ben.hears("The host has been asked")
        assert "Type give to give them the seat of Ben." in await ann.hears("Ben asks to join")
        ann.type("clock 2\ngive\n")
        await ann.hears("Type clock off, or clock and 5 to")
        assert await ben.hears("Your turn") == turn
        ann.type("clock 600\n")
        await ben.hears("The turn clock is on: 600 seconds a turn.")
        ben.type("name Benjamin\n")
        await ann.hears("Ben is now called Benjamin.")
        assert "has left" not in ann.heard
        ann.type("cover benjamin\n")
        await ben.hears("A bot is playing for you.")
        ben.type("back\n")
        await ann.hears("Benjamin is back.")


def test_a_turn_rings_once_and_the_title_comes_back():
    def written(view, **settings):
        said = []
        signal = TurnSignal(said.append, lambda: Settings().with_changes(settings))
        with patch("ono99_tui.features.friends.turn_signal.CardChoice"):
            signal.choice(Mock(view=view))
        signal.lower()
        signal.lower()
        return "".join(said)

    view = View.of(hand="2 3 4 5", total=0)
    assert "Your turn" in written(view) and written(view).count("\x1b[23;0t") == 1
    second_of_two = view._replace(plays=((view.seat, Card.HOLD),))
    rings = ["\a" in each for each in (written(view), written(view, sound=False), written(second_of_two))]
    assert rings == [True, False, False]


def test_a_watching_host_needs_no_input_and_friends_hosts_from_a_prompt(command):
    status, out, _err = command("play", typed="friends\nlink\naddress\nquit\n")
    assert (status, len(re.findall(r"^http://127\.0\.0\.1:\d+/\w+$", out, re.MULTILINE))) == (0, 2)
    status, out, _err = command(*HOST, "--watch", "--tokens", 0, typed="start\n")
    assert (status, out.splitlines()[-1], len(local_games().finished())) == (0, "Rematch? Type yes or no.", 1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--name", "Ann", "--name", "Ben"], "--name once"),
        (["--people", "9"], "from 1 to 8"),
        (["--public-url", "ftp://127.0.0.1"], "http or https"),
        (["--public-url", "https://example.org/a+b"], "http or https"),
        (["--seed", "1"], "--seed"),
    ],
)
def test_bad_options_get_one_line(command, arguments, words):
    status, out, err = command(*HOST, *arguments)
    assert (status, out, err.count("\n"), words in err) == (2, "", 1, True)


def test_no_table_gets_one_line(command):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        runs = {
            "not a room's link": command("join", "nonsense"),
            "Nobody answers": command("join", f"http://127.0.0.1:{port}/abcdef"),
        }
        taken.listen()
        runs["is in use"] = command(*HOST, "--port", port)
    for words, (status, out, err) in runs.items():
        assert (status, out, err.count("\n"), words in err) == (1, "", 1, True)


async def test_a_wrong_code_gets_one_line(tmp_path):
    async with people(tmp_path) as run, hosting() as room:
        ben = await run("ben", "join", f"{room.link}x")
        assert (await ben.ends(), ben.heard.count("\n"), "that code" in ben.heard) == (1, 1, True)


async def test_a_cancelled_question_loses_no_line(monkeypatch):
    source, sink = os.pipe()
    with os.fdopen(source) as stdin, os.fdopen(sink, "w") as keyboard:
        monkeypatch.setattr(sys, "stdin", stdin)
        console = Console(ascii_only=False, number_row={})
        question = asyncio.create_task(console.hear())
        await asyncio.sleep(0)
        question.cancel()
        print("hint\nhand", file=keyboard, flush=True)
        assert [await console.hear(), await console.hear()] == ["hint", "hand"]


@pytest.mark.parametrize(("terminal", "answer"), [(True, "yes"), (False, "no")])
async def test_a_late_card_key_at_a_terminal_does_not_end_the_evening(monkeypatch, terminal, answer):
    console = Console(ascii_only=False, number_row={})
    monkeypatch.setattr(sys, "stdin", Mock(isatty=lambda: terminal))
    monkeypatch.setattr(console, "hear", AsyncMock(side_effect=["2", "yes"]))
    assert await console.ask("Rematch?", "no", "yes") == answer


def test_a_host_that_has_restarted_brings_no_false_news():
    def lobby(guest, *, connected):
        attendees = (
            Attendee(0, "Ann", Presence.HERE, False, 0),
            Attendee(guest, "", Presence.HERE, False, 1),
        )
        return Lobby(attendees, guest, STANDARD, (), True, True, connected)

    assert comings_and_goings(lobby(3, connected=False), lobby(1, connected=True)) == [
        "You are back in the room."
    ]


def test_the_way_to_the_menu_imports_nothing_of_the_network():
    script = (
        "import sys; from ono99_tui.main import main; from ono99_tui.tui.app import Ono99App\n"
        "from ono99_tui.cli import launcher\n"
        "launcher._has_full_screen = lambda: True; run = Ono99App.run_async\n"
        "async def leave(pilot): await pilot.pause(); pilot.app.exit()\n"
        "Ono99App.run_async = lambda app, auto_pilot: run(app, headless=True, auto_pilot=leave)\n"
        "status = main([])\n"
        "network = ('ono99_tui.features.friends.net', 'websockets', 'segno')\n"
        "print(status, [m for m in sys.modules if m.startswith(network)])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE)
    assert done.stdout == "0 []\n"


async def test_guests_play_on_while_the_host_reads_a_long_history():
    """The history is not read until the event loop has run, which it could not if `stats` blocked it."""
    loop_ran, console = threading.Event(), Typist()
    LineMode(
        console,
        database(),
        Mock(finished=lambda: [] if loop_ran.wait(30) else 1 / 0),
        FEATURES,
        settings_with(),
    )
    asyncio.get_running_loop().call_soon(loop_ran.set)
    assert await console.obey("stats")
    assert "No games to count yet." in console.lines
