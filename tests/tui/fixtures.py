"""For every test that runs the app."""

import asyncio
import gc
from unittest.mock import Mock

import pytest
from textual.css.stylesheet import Stylesheet

from ono99_tui.features.friends.lobby import Reason, RoomError
from ono99_tui.features.friends.net.client import RoomClient

_parsed, _parse = {}, Stylesheet._parse_rules


@pytest.fixture(autouse=True)
def no_glimpse(monkeypatch):
    """At any speed, a player gets a glimpse of a round's end and of new buttons. A test needs neither."""
    monkeypatch.setattr("ono99_tui.tui.screens.game.SHOWDOWN_SECONDS", 0)
    monkeypatch.setattr("ono99_tui.tui.widgets.base._GLANCE_SECONDS", 0)


@pytest.fixture(autouse=True)
def colours_by_environment(monkeypatch):
    """On Windows, Rich would ask the console. These tests have none, and set TERM and COLORTERM."""
    monkeypatch.setattr("rich.console.WINDOWS", False)


@pytest.fixture(autouse=True)
def quick_apps(monkeypatch):
    """The apps of these tests share their parsed styles, and wait on conditions, not clocks."""

    def parse_once(sheet, *arguments, **options):
        key = (sheet._variables.get("felt"), sheet._variables.get("ground"), *arguments, *options.items())
        key += (sheet._variables.get("line"), sheet._variables.get("ink"))
        if key not in _parsed:
            _parsed[key] = _parse(sheet, *arguments, **options)
        return _parsed[key]

    monkeypatch.setattr(Stylesheet, "_parse_rules", parse_once)
    monkeypatch.setattr("textual.app.wait_for_idle", asyncio.sleep)
    usual = gc.get_threshold()
    gc.set_threshold(50_000, 20, 20)
    yield
    gc.set_threshold(*usual)


@pytest.fixture(autouse=True)
def joins_only_loopback(monkeypatch):
    """Whatever a monkey types as a link, nothing leaves this machine."""
    connect = RoomClient.connect

    async def guarded(link, *arguments, **options):
        if not link.startswith("http://127.0.0.1:"):
            raise RoomError(Reason.NO_LINK, link)
        return await connect(link, *arguments, **options)

    monkeypatch.setattr("ono99_tui.features.friends.routes.RoomClient", Mock(connect=guarded))
