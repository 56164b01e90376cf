"""What only a real terminal shows: signals, hang-ups, held keys and a quiet screen."""

import contextlib
import os
import shlex
import shutil
import signal
import sys

import pytest

from ono99_tui.settings.file import save_settings
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import read_record
from tests.hosting import saved_records, store
from tests.terminal import COMMAND, PATIENCE, Terminal
from tests.tui.situations import about_to_lose

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or a pseudo-terminal")

PLAY = ("play", "--players", "2", "--seed", "3", "--speed", "instant")


def my_plays(home):
    [path] = [*home.glob("saves/*.json"), *home.glob("history/*.json")]
    try:
        return sum(play.seat == 0 for play in read_record(path).plays)
    except Unreadable:  # Windows cannot open a file while it is being replaced
        return None


@pytest.mark.parametrize(
    "how", ["q", "\x03", *(pytest.param(name, marks=posix) for name in ("SIGTERM", "SIGHUP", "SIGINT"))]
)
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


@posix
@pytest.mark.parametrize(
    ("trouble", "status"),
    [
        ("driver._CHECKS = 10**6; App.exit = lambda app: threading.Timer(0.2, leave, [app]).start()", 0),
        ("App.exit = lambda app: threading.Event().wait()", 1),
    ],
    ids=["slow", "stuck"],
)
def test_sigterm_restores_the_terminal_however_long_leaving_takes(trouble, status):
    script = f"""
import threading, ono99_tui.main, ono99_tui.tui.compat.posix_driver as driver
from textual.app import App
driver._SECONDS_BETWEEN_CHECKS = 0.001
leave = lambda app, exit=App.exit: app.call_from_thread(exit, app)
{trouble}
raise SystemExit(ono99_tui.main.main())
"""
    with Terminal(command=[sys.executable, "-c", script]) as terminal:
        terminal.wait_for("Play")
        terminal.process.terminate()
        assert (terminal.wait_for_exit(), terminal.restored) == (status, True)


@posix
@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without"])
def test_a_closed_terminal_ends_the_process(home, controlling):
    with Terminal(*PLAY, controlling=controlling) as terminal:
        terminal.wait_for("Your turn")
        terminal.hang_up()
        terminal.process.wait(PATIENCE)
    with Terminal() as terminal:
        terminal.wait_for("Continue")
        assert "deal 3" in terminal.text


@contextlib.contextmanager
def in_a_shell(line):
    """The game, started from an interactive shell by this line."""
    if not (bash := shutil.which("bash")):
        pytest.skip("needs bash")
    with Terminal(
        "--norc", "--noprofile", "-b", command=[bash], PS1="ready> ", HISTFILE=os.devnull
    ) as terminal:
        terminal.wait_for("ready>")
        terminal.type(line.format(game=shlex.join([*COMMAND, *PLAY])) + "\r")
        terminal.wait_for("Your turn")
        yield terminal


def answers(terminal, line, said):
    before = len(terminal.output)
    terminal.type(line)
    terminal.wait_until(lambda: said in terminal.output[before:])


@posix
@pytest.mark.parametrize("line", ["{game}", 'sh -c "{game}; true"'], ids=["alone", "under a wrapper"])
def test_ctrl_z_gives_the_prompt_and_fg_redraws(home, line):
    with in_a_shell(line) as terminal:
        answers(terminal, "\x1a", b"ready>")
        terminal.scribble("")
        terminal.type("fg\r")
        terminal.wait_for("Your turn")
        terminal.type("1")
        terminal.wait_until(lambda: my_plays(home) == 1)
        answers(terminal, "q", b"ready>")


@posix
def test_a_suspended_game_can_be_killed():
    with in_a_shell("{game}") as terminal:
        answers(terminal, "\x1a", b"ready>")
        answers(terminal, "kill %1\r", b"Done")
        assert terminal.output.rfind(b"\x1b[?1049l") > terminal.output.rfind(b"\x1b[?1049h")


@posix
def test_with_no_shell_to_return_to_ctrl_z_does_not_freeze_the_game():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("Your turn")
        terminal.scribble("")
        terminal.type("\x1a")
        terminal.wait_for("Your turn")
        terminal.type("q")
        assert (terminal.wait_for_exit(), terminal.restored) == (0, True)


@posix
def test_after_stop_and_cont_it_still_ends_cleanly():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("Your turn")
        terminal.process.send_signal(signal.SIGSTOP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.type("q")
        assert (terminal.wait_for_exit(), terminal.restored) == (0, True)


@pytest.mark.parametrize(
    "how", ["ctrl+l", *(pytest.param(how, marks=posix) for how in ("SIGCONT", "SIGWINCH", "resize"))]
)
def test_a_spoilt_screen_is_drawn_whole_again(how):
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("Your turn")
        terminal.scribble("Broadcast message")
        if how == "ctrl+l":
            terminal.type("\x0c")
        elif how == "resize":
            terminal.resize(100, 30)
        else:
            terminal.process.send_signal(signal.Signals[how])
        terminal.wait_until(lambda: all(words in terminal.text for words in ("Round 1", "Your turn", "help")))
        assert "Broadcast" not in terminal.text


@posix
def test_odd_variables_change_nothing():
    odd = {"COLUMNS": "19", "LINES": "3", "NO_COLOR": "", "TEXTUAL_THEME": "none such", "ESCDELAY": "x"}
    with Terminal(*PLAY, **odd) as terminal:
        terminal.wait_for("Your turn")
        assert b"48;" in terminal.output


@posix
def test_stray_bytes_play_nothing_and_utf_8_works_in_the_c_locale(home):
    save_settings({"number_row": "azerty"})
    with Terminal(*PLAY, size=(120, 40), LC_ALL="C") as terminal:
        terminal.wait_for("Your turn")
        terminal.type(b"\x1b[MC\x84*\xff\xfe\x1b[?1;2c\x1b]11;rgb:1/2/3\x07\x1b[<0;999;999M\x1b[<0;999;999m")
        terminal.type("?")
        terminal.wait_for("How to play")
        assert my_plays(home) == 0
        terminal.type("\r")
        terminal.wait_until(lambda: "How to play" not in terminal.text and "Your turn" in terminal.text)
        terminal.type("é")
        terminal.wait_until(lambda: my_plays(home) == 1)
    assert [play.slot for play in saved_records()[0].plays if play.seat == 0] == [1]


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
        terminal.wait_for("or click to go on")
        assert "Game over" not in terminal.text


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


@posix
def test_a_line_can_be_edited_and_the_terminal_is_restored():
    import termios

    with Terminal(*PLAY, "--plain") as terminal:
        terminal.wait_for("Your turn")
        terminal.type("set name Ann\x1b[D\x1b[Dr\r")
        terminal.wait_for("Arnn.")
        terminal.type("\x03")
        terminal.wait_for_exit()
        assert termios.tcgetattr(terminal.master) == terminal.modes
