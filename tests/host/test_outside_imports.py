"""Each bot gets its own code, wherever that is kept and however it is imported."""

import os
from contextlib import closing

import pytest

from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.arena import jobs as arena_jobs
from ono99_tui.features.arena.games import Arena
from ono99_tui.host.outside.process import BotProcess
from tests.positions import fresh

WISE, RASH = "PICK = min", "PICK = max"
"""Against each other these win 7 to 3 and 24 to 6. Two of a kind would share the games evenly."""


def bot(pick, top=""):
    return f"""{top}
class Bot:
    def __init__(self, rng): pass
    def choose(self, view): return ({pick})(view.legal, key=view.total_after)
"""


def write(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source)


def wins(*specs, games=10, jobs=1):
    return arena_jobs.wins(Arena(specs, STANDARD, 1), games, jobs)


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    """A rash older copy is installed, as a module and as a package."""
    files = {
        "brain.py": RASH,
        "mine/__init__.py": "",
        "mine/brain.py": RASH,
        "mine/bot.py": bot("PICK", "from mine.brain import PICK"),
        "mine-1.0.dist-info/METADATA": "Name: mine\nVersion: 1.0\n",
        "mine-1.0.dist-info/entry_points.txt": "[ono99.bots]\nmine = mine.bot:Bot",
    }
    write(tmp_path / "site", files)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("jobs", [1, 2])
def test_two_copies_each_get_their_own_sibling(tmp_path, jobs):
    for copy, brain in (("old", RASH), ("new", WISE)):
        write(tmp_path / copy, {"bot.py": bot("brain.PICK", "import brain"), "brain.py": brain})
    assert wins("old/bot.py:Bot", "new/bot.py:Bot", games=30, jobs=jobs) == (6, 24)


def test_a_file_plays_its_own_installed_older_copy(tmp_path):
    files = {"__init__.py": "", "brain.py": WISE, "bot.py": bot("PICK", "from mine.brain import PICK")}
    write(tmp_path / "mine", files)
    assert wins("mine", "mine/bot.py:Bot") == (3, 7)


def test_an_edit_within_the_same_second_counts(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    write(tmp_path, {"bot.py": bot("brain.PICK", "import brain")})
    results, now = [], 1_700_000_000
    for brain in (RASH, WISE):
        write(tmp_path, {"brain.py": brain})
        os.utime(tmp_path / "brain.py", (now, now))
        results.append(wins("mine", "bot.py:Bot"))
    assert results == [(5, 5), (3, 7)]


def test_the_same_file_twice_shares_no_state(tmp_path):
    source = bot("min if len(seats) == 1 else None", "seats = set()")
    write(tmp_path, {"bot.py": source.replace("view): return", "view): seats.add(view.seat); return")})
    assert sum(wins("bot.py:Bot", "bot.py:Bot", games=1)) == 1


def test_a_bot_changes_nothing_for_its_rivals(tmp_path):
    meddling = """import os, ono99_ai.simple, ono99_tui.engine.rules as rules
ono99_ai.simple.Easy.carelessness = 0
rules.Rules.busts = lambda self, total: total > 50
os.chdir("site")"""
    reading = bot("min if open('data.txt').read() else max")
    write(tmp_path, {"a.py": bot("min"), "b.py": bot("min", meddling), "c.py": reading, "data.txt": "x"})
    assert wins("b.py:Bot", "c.py:Bot", "easy", games=6) == wins("a.py:Bot", "a.py:Bot", "easy", games=6)


LAYOUTS = {
    "imported late": {"bot.py": bot("__import__('importlib').import_module('brain').PICK"), "brain.py": WISE},
    "unpickled": {
        "bot.py": bot("pickle.loads(b'cbrain\\nPICK\\n.')", "import pickle"),
        "brain.py": WISE,
    },
    "on a path of its own": {
        "bot.py": bot("PICK", "import sys; sys.path.insert(0, 'new/lib'); from brain import PICK"),
        "lib/brain.py": WISE,
    },
    "a package beside it": {
        "bot.py": bot("PICK", "from mine.brain import PICK"),
        "mine/__init__.py": "",
        "mine/brain.py": WISE,
    },
    "a relative import": {
        "bot.py": bot("PICK", "from .brain import PICK"),
        "__init__.py": "",
        "brain.py": WISE,
    },
    "a stray __init__": {
        "bot.py": bot("PICK", "from brain import PICK"),
        "__init__.py": "",
        "brain.py": WISE,
        "../brain.py": RASH,
    },
    "a sibling that imports the bot": {
        "bot.py": bot("picks[0]", "picks = []; import brain"),
        "brain.py": "import bot; bot.picks.append(min)",
    },
    "named like standard modules": {
        "bot.py": bot("brain.PICK", "import brain, fractions, numbers; assert numbers.MINE"),
        "brain.py": "import queue.best; PICK = queue.best.PICK",
        "numbers.py": "import numbers; MINE = numbers.Number",
        "queue/__init__.py": "",
        "queue/best.py": WISE,
    },
    "a standard name imported late": {
        "bot.py": bot("pick()", "def pick(): from statistics import PICK; return PICK"),
        "statistics.py": WISE,
    },
    "a library that needs the standard module": {
        "bot.py": bot("numbers.PICK", "import numbers, numpy; assert numpy.isscalar(1)"),
        "numbers.py": WISE,
    },
    "a standard name inside a package": {
        "bot.py": bot("statistics.mean and min", "import statistics"),
        "__init__.py": "",
        "statistics.py": "1 / 0",
    },
    "a package with a module of the same name": {
        "new.py": bot("PICK", "from new.brain import PICK"),
        "__init__.py": "",
        "brain.py": WISE,
    },
    "a plain folder with a standard name": {
        "bot.py": bot("json.loads and queue.PICK", "import json, queue"),
        "json/data.json": "",
        "queue.py": WISE,
    },
    "a dot in its name": {"bot.v2.py": bot("PICK", "from brain import PICK"), "brain.py": WISE},
    "beside a bot called random": {
        "bot.py": bot("random.Random and min", "import random"),
        "random.py": "1 / 0",
    },
    "itself named like one": {"fractions.py": bot("fractions.Fraction and min", "import fractions")},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_bot_finds_its_own_files(tmp_path, layout):
    write(tmp_path / "new", LAYOUTS[layout])
    game = fresh(2).game()
    view = game.view(game.turn.seat)
    with closing(BotProcess(f"new/{next(iter(LAYOUTS[layout]))}:Bot", 0, view.seat)) as process:
        assert process.choose(view) == min(view.legal, key=view.total_after)
    assert len(set(map(view.total_after, view.legal))) > 1
