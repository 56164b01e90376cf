import json
import re
import subprocess
import sys

import pytest

from ono99_tui.features.arena.games import interval
from tests.terminal import COMMAND, Terminal


def test_the_json_follows_the_contract(command):
    typed = "arena hard random hard --games 30 --seed 5 --rules 2022 --json --jobs 1"
    status, out, _ = command(*typed.split())
    result = json.loads(out)
    assert (status, list(result)) == (0, ["games", "rules", "seed", "bots", "tokens"])
    assert (result["games"], result["rules"], result["seed"]) == (30, "2022", 5)
    assert [bot["name"] for bot in result["bots"]] == ["hard", "random", "hard"]
    assert sum(bot["wins"] for bot in result["bots"]) == 30
    for bot in result["bots"]:
        assert list(bot) == ["name", "wins", "win_rate", "interval", "faults"]
        assert 0 <= bot["interval"][0] <= bot["win_rate"] == bot["wins"] / 30 <= bot["interval"][1] <= 1


def test_the_result_does_not_depend_on_the_number_of_jobs(command):
    typed = "arena easy normal random --games 100 --rules 2022 --seed 2 --jobs"
    alone, shared = (command(*typed.split(), jobs) for jobs in (1, 3))
    assert alone == shared and alone.status == 0


def test_no_seat_and_no_deal_gives_an_edge(command):
    out = command("arena", *["greedy"] * 3, "--games", 60, "--json", "--jobs", 1).out
    assert [bot["wins"] for bot in json.loads(out)["bots"]] == [20, 20, 20]


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (interval(0, 20)[0], interval(20, 20)[1], interval(0, 0)) == (0, 1, (0, 1))


def test_it_imports_neither_textual_nor_numpy():
    code = "import sys, ono99_tui.main as c; c.main('arena hard easy --games 2'.split()); print(*sys.modules)"
    assert not {"textual", "numpy"} & set(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )


def test_no_other_command_imports_it():
    code = "import sys, ono99_tui.main; sys.exit('ono99_tui.features.arena.games' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code]) == 0


def test_bots_lists_levels_and_yardsticks(command):
    names = [line.split()[0] for line in command("bots").out.splitlines()]
    assert names[:7] == ["easy", "normal", "hard", "expert", "greedy", "random", "pompom"]


@pytest.mark.parametrize("subcommand", [("arena", "hard"), ("play", "--bot")])
@pytest.mark.parametrize(
    ("source", "spec", "said"),
    [
        (None, "bot.py:Bot", "there is no file"),
        ("class Bot(:", "bot.py:Bot", "syntax error in"),
        ("class Bot: pass", "bot.py:Bot", "no choose"),
        ("class Bot: pass", "bot.py:Other", "has no class Other"),
        ("class Bot: pass", "bot.py", "no class with a choose"),
        ("class A: choose = 1\nclass B(A): pass", "bot.py", "bot.py:A"),
        ("import no_such_thing", "bot.py:Bot", "No module named 'no_such_thing'"),
        ("raise SystemExit('bye')", "bot.py:Bot", "SystemExit: bye"),
    ],
)
def test_a_bot_that_cannot_be_loaded_gets_one_line(command, tmp_path, subcommand, source, spec, said):
    if source:
        (tmp_path / "bot.py").write_text(source)
    status, out, err = command(*subcommand, tmp_path / spec)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


def test_a_foul_stops_the_arena_and_can_be_seen_again(command, bot_file):
    spec = bot_file("return 1 / 0 if view.round == 4 and view.total == 77 else view.legal[0]")
    status, out, err = command("arena", "random", spec, "--seed", 4, "--jobs", 2, "--tokens", 2)
    assert status == 1 and f"stopped game {int(out.split()[0]) + 1}:" in err
    assert "ZeroDivisionError" in err and f"{spec} stopped game" in err
    assert "--tokens 2" in err and "in choose" in err and "ono99_tui" not in err
    assert command("arena", "random", spec, *err.split("To see it again:")[1].split()).out == out


def test_a_bots_prints_do_not_spoil_the_json(bot_file):
    spec = bot_file(
        "print('thinking'); os.write(1, b'hard'); return str(view.legal[0])",
        top="import os; print('loading')",
    )
    assert (
        json.loads(subprocess.check_output([*COMMAND, "arena", spec, "easy", "--games", "2", "--json"]))[
            "games"
        ]
        == 2
    )


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_the_result_so_far(jobs):
    with Terminal("arena", "easy", "hard", "--games", "5000", "--jobs", jobs) as terminal:
        terminal.wait_until(lambda: re.search(r"Playing.* [1-9]\d*%", terminal.text))
        terminal.type("\x03")
        assert terminal.wait_for_exit() == 130
        assert re.search(r"Stopped after [1-9].*hard .*% to ", terminal.text, re.DOTALL)
        assert "Traceback" not in terminal.text
