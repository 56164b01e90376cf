"""Keys are declared once, and what the screen says of them comes from the bindings."""

import ast
import re
from pathlib import Path

import ono99_tui.tui
from tests.tui.driving import click, lines, press, running, text
from tests.tui.situations import a_good_hand


def test_no_screen_handles_or_spells_a_key_itself():
    for path in Path(ono99_tui.tui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            assert not (isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == "on_key"), (
                path
            )
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Binding":
                assert path.name == "keys.py"


async def test_the_key_bar_and_the_help_follow_the_bindings():
    async with running(a_good_hand(), keys=(("hint", "T"),)) as pilot:
        assert {active.binding.id for active in pilot.app.screen.active_bindings.values()} > {
            "hint",
            "card_1",
        }
        await press(pilot, "t")
        assert "t hint" in lines(pilot.app)[-1] and "BEST" in text(pilot.app)
        await click(pilot, "help")
        assert re.search(r" t +hint", text(pilot.app))
