"""Whatever a bot does, the arena gives the right result, or names the bot and the cause."""

import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from enum import IntEnum

import pytest

from ono99_tui.features.arena import games
from ono99_tui.host.outside import process as child
from tests.terminal import COMMAND, PATIENCE, Terminal

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

TOP = """import faulthandler, os, random, re, subprocess, sys, threading, time
class Mute(Exception):
    def __repr__(self, *_): raise KeyboardInterrupt
    __str__ = __eq__ = __repr__
class Liar(str):
    __eq__ = lambda *_: True"""
CHOOSE_LINE = TOP.count("\n") + 5
STUCK_IN_C = "re.match('(a*)*b', 'a' * 99)"


@pytest.fixture
def arena(command):
    return lambda spec, *flags, jobs=1: command(
        "arena", "greedy", spec, "--games", 25, "--seed", 1, "--jobs", jobs, *flags
    )


@contextmanager
def started(spec, jobs):
    """The arena in a process of its own, once the bot has printed a line."""
    words = [*COMMAND, "arena", "greedy", spec, "--games", "25", "--jobs", str(jobs)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            process.stderr.readline()
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("choose", "jobs", "said"),
    [
        ("import asyncio; raise asyncio.CancelledError", 1, "it raised CancelledError."),
        ("raise KeyboardInterrupt", 1, "it raised KeyboardInterrupt."),
        ("raise GeneratorExit", 2, "it raised GeneratorExit."),
        ("raise Mute", 1, "it raised Mute: <unprintable>"),
        ("return Mute()", 1, "a Mute is not a card"),
        ("return Liar('joker')", 1, "'joker', which is not one of its legal cards"),
        ("pass", 1, "None is not a card"),
        ("return 10", 1, "it chose 10, but an int is not a card"),
        ("os._exit(0)", 1, "its process ended with status 0"),
        ("os._exit(0)", 2, "its process ended with status 0"),
        ("breakpoint()", 2, "add --jobs 1"),
        ("import pdb; pdb.set_trace()\npass", 2, "add --jobs 1"),
        ("input()", 2, "it raised EOFError"),
        pytest.param(
            "faulthandler._sigsegv()", 2, f"on SIGSEGV; it was at BOT, line {CHOOSE_LINE}.", marks=posix
        ),
        pytest.param("os._exit(3) if os.fork() else time.sleep(600)", 1, "with status 3", marks=posix),
    ],
)
def test_a_fault_is_named(arena, bot_file, choose, jobs, said):
    spec = bot_file(choose, TOP)
    status, out, err = arena(spec, jobs=jobs)
    assert status == 1 and out.startswith("0 games")
    assert err.splitlines()[-1].startswith(f"ono99-tui: {spec} stopped game 1: ")
    assert said.replace("BOT", spec.removesuffix(":Bot")) in err
    assert "ono99_tui" not in err


def test_status_0_is_not_taken_for_the_signal_that_windows_numbers_0(arena, bot_file, monkeypatch):
    monkeypatch.setattr(signal, "Signals", IntEnum("Signals", {"CTRL_C_EVENT": 0}))
    assert "ended with status 0" in arena(bot_file("os._exit(0)", TOP)).err


@pytest.mark.parametrize(
    ("hang", "jobs"), [("threading.Event().wait()", 1), pytest.param(STUCK_IN_C, 2, marks=posix)]
)
def test_the_time_limit_stops_a_bot_at_its_line(arena, bot_file, tmp_path, hang, jobs):
    bot_file(hang, TOP)
    path = (tmp_path / "my bot.py").rename(tmp_path / "Zoë.py")
    status, out, err = arena(f"{path}:Bot", "--time-limit", 0.5, jobs=jobs)
    assert status == 1 and out.startswith("0 games")
    assert f"game 1: it did not answer within 0.5 seconds; it was at {path}, line {CHOOSE_LINE}." in err
    assert hang in err and err.endswith("--time-limit 0.5\n")


def test_the_time_limit_covers_loading_and_sitting_down(arena, bot_file, monkeypatch):
    spec = bot_file("pass", "import time\nclass Slow:\n choose = print\n def __init__(*_): time.sleep(600)")
    status, _, err = arena(spec.replace(":Bot", ":Slow"), "--time-limit", 0.2)
    assert status == 1 and re.search(r"did not get ready .* line 4\.", err)
    monkeypatch.setattr(games, "EXTRA_SECONDS_TO_LOAD", 0)
    status, _, err = arena(bot_file("pass", "while True: pass"), "--time-limit", 0.2)
    assert status == 2 and "did not finish loading within 0.2 seconds" in err


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_time_limit_is_a_number_above_zero(arena, seconds):
    status, _, err = arena("easy", "--time-limit", seconds)
    assert (status, err.count("\n")) == (2, 1)


def test_bad_manners_do_not_change_the_result(arena, bot_file, monkeypatch):
    monkeypatch.setattr(child, "SECONDS_TO_LEAVE", 0.1)
    manners = """
threading.Thread(target=time.sleep, args=(600,)).start()
os.chdir(os.sep); sys.stdout.close(); sys.stdout = None; os.close(0); os.close(1)"""
    polite = arena(bot_file("return min(view.legal, key=view.total_after)"))
    assert arena(bot_file("return min(view.legal, key=view.total_after)", TOP + manners)) == polite


def test_global_chance_and_the_order_of_a_set_repeat_with_any_jobs_and_start_method(bot_file):
    spec = bot_file("return random.choice(list(set(view.safe or view.legal)))", TOP)
    spawning = "import multiprocessing as m, ono99_tui.main as c; m.set_start_method('spawn'); c.main()"
    flags = ["--games", "26", "--rules", "2022", "--seed", "1", "--jobs", "2", "--json"]
    spawned = subprocess.check_output([sys.executable, "-c", spawning, "arena", "random", spec, spec, *flags])
    alone = subprocess.check_output([*COMMAND, "arena", "random", spec, spec, *flags, "--jobs", "1"])
    assert json.loads(spawned) == json.loads(alone)


def test_a_bot_gets_to_close_its_files(arena, bot_file, tmp_path):
    log = tmp_path / "log"
    arena(bot_file("return view.legal[0]", f"import atexit; atexit.register(open, {str(log)!r}, 'w')"))
    assert log.exists()


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_names_the_bot_that_never_answers(bot_file, jobs):
    spec = bot_file("print('stuck'); time.sleep(600)", TOP)
    with started(spec, jobs) as process:
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 130 and out.startswith("0 games")
    assert re.search(rf"{re.escape(spec)} held up game [12]: .* line {CHOOSE_LINE}\.", err)


@posix
def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting(tmp_path):
    (script := tmp_path / "slow_start.py").write_text("""
import multiprocessing, os, signal, time, ono99_tui.main
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")  # as on macOS and Windows
    raise SystemExit(ono99_tui.main.main())
os.kill(os.getpid(), signal.SIGINT)
print("still starting", flush=True)
time.sleep(600)
""")
    with Terminal("arena", "easy", "hard", "--jobs", "2", command=[sys.executable, script]) as terminal:
        terminal.wait_for("still starting")
        terminal.type("\x03")
        assert (terminal.wait_for_exit(), b"Traceback" in terminal.output) == (130, False)


@posix
def test_ctrl_c_does_not_blame_a_bot_whose_games_are_only_long(bot_file):
    spec = bot_file(
        "print('thinking'); time.sleep(0.03); return min(view.legal, key=view.total_after)",
        "import atexit, time; atexit.register(print, 'closed')",
    )
    with started(spec, jobs=1) as process:
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 130 and "held up" not in err and "closed" in err


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_kill_9_ends_a_bot_stuck_in_c_and_all_that_it_started(bot_file, jobs):
    spec = bot_file(f"subprocess.Popen(['sleep', '600']); print('stuck'); {STUCK_IN_C}", TOP)
    with started(spec, jobs) as process:
        process.kill()
        process.communicate(timeout=PATIENCE)  # each of them holds standard error open while it lives


@posix
@pytest.mark.parametrize("call", ["breakpoint()", "pdb.set_trace()"])
def test_the_debugger_works_with_one_job_and_stops_the_clock(bot_file, call):
    spec = bot_file(f"if not asked: asked.append({call})\nreturn view.legal[0]", "import pdb; asked = []")
    with Terminal("arena", "greedy", spec, "--games", "2", "--jobs", "1", "--time-limit", "0.5") as terminal:
        terminal.wait_for("(Pdb)")
        terminal.type("__import__('time').sleep(0.7) or len(view.hand) * 1111\n")
        terminal.wait_for("4444")
        terminal.type("continue\n")
        assert terminal.wait_for_exit() == 0
        assert "2 games" in terminal.text


@posix
def test_quitting_the_debugger_stops_quietly(bot_file):
    with Terminal("arena", "greedy", bot_file("breakpoint()\npass"), "--jobs", "1") as terminal:
        terminal.wait_for("(Pdb)")
        terminal.type("q\ny\n")
        assert terminal.wait_for_exit() == 130
        assert "Stopped after 0" in terminal.text and "--jobs 1" not in terminal.text


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_every_game_that_was_finished_before_ctrl_c_counts(bot_file, jobs):
    top = "import time; games = 0\nclass Tired:\n def __init__(*_):\n  global games; games += 1\n"
    top += "  if games > 3: print('stuck'); time.sleep(600)\n choose = lambda _, view: view.legal[0]"
    with started(bot_file("pass", top).replace(":Bot", ":Tired"), jobs) as process:
        process.send_signal(signal.SIGINT)
        out, _err = process.communicate(timeout=PATIENCE)
    assert 3 <= int(out.split()[0]) <= 3 * jobs
