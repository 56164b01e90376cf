"""Every screen, as a picture. `python run.py test --snapshot-update` accepts new ones."""

import asyncio

import pytest

from ono99_tui.settings.declarations import THEMES
from tests.tui.driving import LARGE, MEDIUM, SMALL
from tests.tui.situations import SITUATIONS


@pytest.fixture
def looks_right(snap_compare, monkeypatch):
    def compare(name, size=SMALL, **settings):
        situation = SITUATIONS[name]

        async def reach(pilot):
            await situation.reach(pilot)
            # The screen has settled, and Textual would wait four more times for that.
            monkeypatch.setattr("textual.pilot.wait_for_idle", lambda *_seconds: asyncio.sleep(0))

        return snap_compare(situation.app(**settings), terminal_size=size, run_before=reach)

    return compare


@pytest.mark.parametrize("name", SITUATIONS)
def test_small(looks_right, name):
    assert looks_right(name)


@pytest.mark.parametrize("name", ["menu", "help", "table_5"])
def test_medium(looks_right, name):
    assert looks_right(name, MEDIUM)


@pytest.mark.parametrize("name", ["menu", "cast_table_8", "cast_showdown", "hint"])
def test_large(looks_right, name):
    assert looks_right(name, LARGE)


@pytest.mark.parametrize(
    "name", ["menu", "help", "cast_table", "showdown_8", "ladder", "review", "statistics"]
)
def test_dutch(looks_right, name):
    assert looks_right(name, language="nl")


@pytest.mark.parametrize("name", ["menu", "table_8"])
@pytest.mark.parametrize("look", ["light", "contrast", "ascii", "no_colour"])
def test_other_looks(looks_right, monkeypatch, name, look):
    if look == "no_colour":
        monkeypatch.setenv("NO_COLOR", "1")
    assert looks_right(name, theme=look if look in THEMES else "dark", ascii_only=look == "ascii")


@pytest.mark.parametrize("name", ["menu", "help", "table_2", "table_8", "showdown_8", "standings_8"])
@pytest.mark.parametrize("size", [(40, 12), (120, 15), (60, 30)], ids=["tiny", "wide", "tall"])
def test_other_shapes(looks_right, name, size):
    assert looks_right(name, size)


@pytest.mark.parametrize("name", ["settings", "games", "sum_asked", "tutorial"])
def test_tiny(looks_right, name):
    assert looks_right(name, (40, 12))


@pytest.mark.parametrize("name", ["menu", "hint"])
@pytest.mark.parametrize("theme", THEMES)
def test_256_colours(looks_right, monkeypatch, name, theme):
    monkeypatch.delenv("COLORTERM")
    assert looks_right(name, theme=theme)


def test_the_linux_console(looks_right, monkeypatch):
    monkeypatch.delenv("COLORTERM")
    monkeypatch.setenv("TERM", "linux")
    assert looks_right("table_4")


def test_too_small(looks_right):
    assert looks_right("menu", (36, 10))
