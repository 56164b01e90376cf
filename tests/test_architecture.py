"""What docs/architecture.md claims. Its examples are applied to a copy of the game, and played."""

import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import ono99_tui
from tests.hosting import finished_records
from tests.terminal import COMMAND, Terminal

SOURCE = Path(ono99_tui.__file__).parent
PAGE = (SOURCE.parent / "docs/architecture.md").read_text("utf-8")


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """An example that starts with `# PATH` is a new file. With `# PATH, above TEXT`, it goes into one."""
    shutil.copytree(SOURCE, tmp_path / "ono99_tui")
    for name, above, code in re.findall(
        r"```python\n# (ono99_tui/\S+?)(?:, above (.*?))?\n(.*?)```", PAGE, re.S
    ):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        if above:
            code = re.sub(
                rf"(?m)^ *(?={re.escape(above)})",
                lambda at, new=code: textwrap.indent(new, at[0]) + at[0],
                path.read_text("utf-8"),
            )
        path.write_text(code, "utf-8")
    monkeypatch.chdir(tmp_path)


def lines(*arguments, typed):
    return subprocess.run(
        [*COMMAND, *arguments], input=typed, text=True, capture_output=True, check=True
    ).stdout


def test_the_opening_example_plays_a_game(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], {})
    assert re.fullmatch(r"Seat [012] won after \d+ rounds.\n", capsys.readouterr().out)


def test_the_example_mode_works_as_a_command_and_in_lines(copy):
    assert "O'NO 99. Duel." in lines("duel", typed="")
    out = lines(typed="duel\n" + "1\n2\n3\n4\n4\n" * 60)
    assert "Continue your game (the duel)?" in out and "Orla" in out
    assert [record.kind for record in finished_records()] == ["duel"]


def test_the_example_setting_is_text_in_the_file_and_in_lines(copy):
    assert "Motto: on, and on." in lines("play", typed="set motto on, and on\n")
    out = lines("play", typed="settings\n")
    assert "Motto: on, and on." in out and "is ignored" not in out


def test_both_examples_show_in_the_full_screen(copy):
    with Terminal() as terminal:
        terminal.wait_for("Duel")
        terminal.type("s")
        terminal.wait_for("Motto")


def test_line_mode_runs_without_textual():
    script = "import sys; sys.modules['textual'] = None; from ono99_tui.main import main; sys.exit(main())"
    typed = "stats\nladder\ntour\ndaily\npuzzles\nlessons\nlearn\npeople\nquit\n"
    run = subprocess.run([sys.executable, "-c", script], input=typed, text=True, capture_output=True)
    assert (run.returncode, run.stderr) == (0, "") and "Orla" in run.stdout


def test_every_file_that_the_page_names_exists():
    named = set(re.findall(r"`([\w/]+\.py)`", PAGE)) - {"__init__.py"}
    there = [
        path.as_posix()
        for folder in ("ono99_tui", "ai", "tests")
        for path in (SOURCE.parent / folder).rglob("*.py")
    ]
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in there)] == []


def test_the_menu_and_the_table_do_not_wait_for_textuals_slow_widgets():
    screens = "ono99_tui.main, ono99_tui.tui.app, ono99_tui.tui.screens.menu, ono99_tui.tui.screens.game"
    script = "from ono99_tui.tui.compat.before_import import *; leave_out_the_command_palette()"
    script += f"; import sys, {screens}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "textual.app" in loaded and not {"textual.widgets._input", "textual.widgets._data_table"} & {
        *loaded
    }
