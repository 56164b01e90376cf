"""What only a real terminal shows: signals, hang-ups, held keys and a quiet screen."""

import os
import signal
import sys

import pytest

from ono99_tui.storage.record_file import read_record
from tests.hosting import store
from tests.terminal import PATIENCE, Terminal
from tests.ui.situations import about_to_lose

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")

PLAY = ("play", "--players", "2", "--seed", "3", "--speed", "instant")


def my_plays(home):
    [path] = [*home.glob("saves/*.json"), *home.glob("history/*.json")]
    return sum(play.seat == 0 for play in read_record(path).plays)


@pytest.mark.parametrize("how", ["q", "\x03", "SIGTERM", "SIGHUP", "SIGINT"])
def test_leaving_saves_the_game_and_restores_the_terminal(home, how):
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("Your turn")
        terminal.type("1")
        terminal.wait_until(lambda: my_plays(home) == 1)
        if how.startswith("SIG"):
            terminal.process.send_signal(signal.Signals[how])
        else:
            terminal.type(how)
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
    assert my_plays(home) == 1


@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without"])
def test_a_closed_terminal_ends_the_process(home, controlling):
    with Terminal(*PLAY, controlling=controlling) as terminal:
        terminal.wait_for("Your turn")
        terminal.hang_up()
        terminal.process.wait(PATIENCE)
    with Terminal() as terminal:
        terminal.wait_for("Continue")
        assert "deal 3" in terminal.text


def test_ctrl_z_suspends_and_fg_redraws():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("Your turn")
        terminal.type("\x1a")
        terminal.wait_until(lambda: os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0])
        terminal.read()
        assert terminal.restored
        before = len(terminal.output)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_until(lambda: b"Your turn" in terminal.output[before:])
        assert not terminal.restored


def hold(terminal, key):
    """As a keyboard does it: one press, a pause, and then a quick run."""
    terminal.type(key)
    terminal.read(0.4)
    for _ in range(40):
        terminal.type(key * 2)  # in pairs, so that a stall of this test cannot look like a key let go
        terminal.read(0.02)
    terminal.read(0.3)


def test_a_held_key_plays_one_card(home):
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("Your turn")
        hold(terminal, "1")
        terminal.type("?")
        terminal.wait_for("How to play")
    assert my_plays(home) == 1


def test_a_held_key_does_not_skip_the_round_summary():
    store(about_to_lose())
    with Terminal("--speed", "instant") as terminal:
        terminal.wait_for("Continue")
        terminal.type("\r")
        terminal.wait_for("Your turn")
        hold(terminal, "1")
        terminal.wait_for("Round 1 is over")
        assert b"Game over" not in terminal.output


def test_nothing_repaints_while_the_game_waits():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("Your turn")

        def quiet():
            before = len(terminal.output)
            terminal.read(1.2)  # longer than any blink
            return len(terminal.output) == before

        terminal.wait_until(quiet)
        assert "Your turn" in terminal.text


def test_no_colour_sends_no_colours():
    with Terminal(*PLAY, NO_COLOR="1") as terminal:
        terminal.wait_for("Your turn")
        assert b"38;" not in terminal.output and b"48;" not in terminal.output
