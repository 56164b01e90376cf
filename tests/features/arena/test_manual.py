"""docs/your-own-bot.md, followed as a newcomer would."""

import importlib
import re
import sys
from pathlib import Path
from random import Random

from ono99_tui.engine import View

PAGE = (Path(__file__).parents[3] / "docs" / "your-own-bot.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"Save this as `(\S+)`:\n\n```python\n(.*?)```", PAGE, re.DOTALL))
COMMANDS = re.findall(r"```console\n\$ ono99-tui (.*?)\n(.*?)```", PAGE, re.DOTALL)


def test_the_page_runs_as_written_and_quotes_the_truth(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name, code in FILES.items():
        Path(name).write_text(code, encoding="utf-8")
    own_tests = importlib.import_module("test_wiser")
    rollouts = importlib.import_module("rollouts")
    del sys.modules["test_wiser"], sys.modules["wiser"], sys.modules["rollouts"]
    own_tests.test_it_makes_room()
    view = View.of("6 -10 9 99", total=99, plays_owed=2)
    assert 0 == rollouts.chance(view, "9", Random(0)) < rollouts.chance(view, "-10", Random(0))
    for code in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        compile(code, "your-own-bot.md", "exec")

    assert [typed.split()[0] for typed, _ in COMMANDS] == ["arena", "arena", "replay", "arena"]
    for typed, quoted in COMMANDS:
        extra = ["--jobs", 1] if typed.startswith("arena") else ["--plain"]
        status, out, err = command(*typed.replace("--games 20000", "--games 2").split(), *extra)
        assert (status, err) == (0, "")
        pattern = ".*".join(map(re.escape, (quoted or "…\n").split("…\n")))
        assert re.fullmatch(pattern, out.replace("\\", "/"), re.DOTALL), f"`{typed}` now prints:\n{out}"
