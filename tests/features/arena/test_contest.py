"""A teacher's contest: every pair plays, and one bad bot spoils nothing."""

import json
import re
import sys
from pathlib import Path

import pytest

from ono99_tui.main import main
from ono99_tui.storage.record_file import read_record
from tests.terminal import Terminal

BOT = """import os, time
from ono99_ai.simple import Greedy
class Bot:
    def __init__(self, rng): pass
    def choose(self, view):
        if view.round == 2 and view.total < 4: {}
        return Greedy(None).choose(view)
"""
CLASS = {"good": "pass", "raises": "1 / 0", "exits": "os._exit(3)", "broken": "?"}


@pytest.fixture(autouse=True)
def a_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, code in CLASS.items():
        Path(f"{name}.py").write_text(BOT.format(code))


def test_every_pair_plays_and_the_result_does_not_depend_on_the_jobs(command):
    typed = ["arena", "*.py", "hard", "--pairs", "--on-fault", "forfeit", "--games", 6, "--seed", 1, "--json"]
    alone, shared = (command(*typed, "--jobs", jobs) for jobs in (1, 2))
    result = json.loads(alone.out)
    assert alone == shared and (alone.status, result["games"], result["unloaded"]) == (0, 36, ["broken.py"])
    bots = {each["name"]: each for each in result["bots"]}
    assert [name for name, each in bots.items() if each["faults"]] == ["exits.py", "raises.py"]
    for name, each in bots.items():
        wins = [pair["wins"][pair["bots"].index(name)] for pair in result["pairs"] if name in pair["bots"]]
        assert (len(wins), sum(wins), each["games"]) == (3, each["wins"], 18)
        assert each["wins"] + each["faults"] <= 18
    told = ("ZeroDivisionError: division by zero\n", "exits.py forfeited", "broken.py does not play")
    assert [alone.err.count(words) for words in told] == [1, 1, 1]


@pytest.mark.parametrize(("options", "heard"), [("--pairs", False), ("", True)])
def test_a_print_that_was_left_in_does_not_flood_a_contest(capfd, options, heard):
    Path("talks.py").write_text(BOT.format("print('thinking', flush=True)") + "print('loaded', flush=True)")
    typed = f"arena talks.py raises.py --on-fault forfeit --games 6 --seed 1 {options}"
    status, err = main(typed.split()), capfd.readouterr().err
    assert (status, "loaded" in err, "thinking" in err) == (0, heard, heard)
    assert "ZeroDivisionError" in err


def test_thirty_bots_get_a_ranking_and_a_grid(command):
    out = command(
        "arena", *["random"] * 29, "hard", "--pairs", "--games", 2, "--tokens", 1, "--jobs", 1, "--seed", 1
    ).out
    ranking, grid = (part.splitlines() for part in out.split("each column:\n\n"))
    assert out.startswith("870 games") and ranking[3].startswith(" 1. hard")
    assert len(grid) == 31 and all(row.split()[2:].index("-") == rank for rank, row in enumerate(grid[1:]))


def test_a_bot_that_hangs_loses_that_game_only_and_the_others_play_it_out(command):
    Path("hangs.py").write_text(BOT.format("time.sleep(600)"))
    typed = "arena hangs.py easy hard --on-fault forfeit --time-limit 0.5 --games 3 --seed 1 --jobs 1 --json"
    status, out, _err = command(*typed.split())
    hangs, easy, hard = json.loads(out)["bots"]
    assert (status, hangs["faults"] + hangs["wins"] <= 3, easy["faults"], hard["faults"]) == (0, True, 0, 0)
    assert hangs["faults"] and hangs["wins"] + easy["wins"] + hard["wins"] == 3


def test_a_stop_prints_the_result_so_far_and_saves_the_game_that_crashed(command):
    Path("late.py").write_text(BOT.format("1 / (view.hand[:2] != ('10', '10'))"))
    status, out, err = command(
        "arena", "late.py:Bot", "good.py:Bot", "--seed", 1, "--save", "crash", "--json"
    )
    result = json.loads(out)
    [file] = [each["file"] for each in result["saved"] if each["game"] == result["games"] + 1]
    record = read_record(Path(file))
    assert status == 1 and result["games"] > 0 and f"{file} ends where late.py:Bot failed" in err
    assert {seat.name for seat in record.seats} == {"Late 1", "Good 1"}
    assert record.seats[record.game().turn.seat].name == "Late 1" and command("replay", file).status == 0


def test_a_bot_that_cannot_be_loaded_stops_a_contest_by_default(command):
    assert command("arena", "broken.py", "easy", "hard", "--pairs")[:2] == (2, "")


def test_a_folder_or_a_class_without_init_gets_advice(command):
    Path("class").mkdir()
    Path("bare.py").write_text("class Bot:\n    def choose(self, view):\n        return view.legal[0]\n")
    assert "*.py" in command("arena", "class", "--pairs").err
    assert "has no __init__(self, rng) method" in command("arena", "bare.py", "hard").err


@pytest.mark.parametrize(
    ("spec", "code", "advice"),
    [
        (
            "b.py",
            "class B:\n def __init__(self): pass\n def choose(self, view): pass",
            "no __init__(self, rng)",
        ),
        (
            "b.py",
            "class B:\n def __init__(self, rng): pass\n def choose(view): pass",
            "no choose(self, view)",
        ),
        ("b.py", "import helper", "helper.py, line 2"),
        ("good.py:bot", "", "good.py has no class bot; it has Bot"),
        ("good", "", "for the file, give good.py"),
    ],
)
def test_a_slip_in_a_first_bot_gets_its_fix_or_its_line(command, spec, code, advice):
    Path("b.py").write_text(code)
    Path("helper.py").write_text("import json\njson.loads('')")
    status, _out, err = command("arena", spec, "hard")
    assert (status, err.count("\n")) == (2, 1) and advice in err


def test_a_breakpoint_that_was_left_in_forfeits_with_any_jobs(command):
    Path("stops.py").write_text(BOT.format("breakpoint()"))
    typed = "arena stops.py hard --on-fault forfeit --games 4 --seed 1 --jobs 1"
    status, out, err = command(*typed.split())
    assert status == 0 and out.startswith("4 games") and "reached a breakpoint" in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_names_the_bot_that_holds_up_the_loading_and_its_line():
    Path("slow.py").write_text("import os, time\nos.mkdir('loading')\ntime.sleep(600)")
    with Terminal("arena", "good.py", "slow.py", "hard", "--pairs") as terminal:
        terminal.wait_until(Path("loading").exists)
        terminal.type("\x03")
        assert terminal.wait_for_exit() == 130
        assert re.search(
            rb"slow.py: it did not finish loading; it was at \S*slow.py, line 3", terminal.output
        )
