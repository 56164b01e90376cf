"""Fixtures: the command run inside the test's own process, and bots in files."""

import io
import json
import sys
import textwrap
from typing import NamedTuple

import pytest

from ono99_tui.main import FEATURES, main
from ono99_tui.settings.file import load_settings
from ono99_tui.text.problems import describe


def stored_settings():
    settings, problems = load_settings(FEATURES.switches)
    return settings, [describe(problem) for problem in problems]


def figures(command, key="games"):
    """One of the figures of `stats --json`, by each person's name."""
    return {each["name"]: each[key] for each in json.loads(command("stats", "--json").out)["people"]}


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        return Ran(main([str(each) for each in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def bot_file(tmp_path):
    def write(choose, top=""):
        path = tmp_path / "my bot.py"
        body = textwrap.indent(choose, " " * 8)
        path.write_text(
            f"{top}\nclass Bot:\n    def __init__(self, rng): pass\n    def choose(self, view):\n{body}\n"
        )
        return f"{path}:Bot"

    return write
