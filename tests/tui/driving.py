"""Driving the app as a player would, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from rich.console import Console

from ono99_tui.i18n import use_language
from ono99_tui.main import FEATURES
from ono99_tui.tui.app import Ono99App
from ono99_tui.tui.screens.game import LiveTable
from tests.hosting import OpenGames, database, settings_with

SMALL, MEDIUM, LARGE = (80, 24), (120, 36), (200, 50)


def make_app(record=None, *, start=None, place=None, ascii_only=False, trusted=(), **settings):
    """An app that opens at a game, at a place that is reached from the menu, or as `start` says."""

    def begin(app):
        if record:
            app.go(app.session.games.host_record(record))
        elif start:
            start(app)
        else:
            app.open_menu()
            if place:
                app.open(place)

    settings, opened = settings_with(**{"speed": "instant", "language": "en"} | settings), database()
    use_language(settings.language)
    app = Ono99App(opened, OpenGames(opened, trusted), FEATURES, settings, begin, ascii_only=ascii_only)
    app._guard.FIRST_REPEAT = 0  # a pilot presses faster than any finger; test_held_keys covers the guard
    return app


@asynccontextmanager
async def running(*args, size=SMALL, **options):
    async with make_app(*args, **options).run_test(size=size, notifications=True) as pilot:
        await settled(pilot)
        yield pilot


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.002)


def record_of(app):
    return app.session.games.last_host.record


def asked(app):
    """The view that the player is being asked about, if any."""
    table = getattr(app.screen, "table", None)
    return table.hand.choice.view if table and table.hand.choice else None


def is_busy(app):
    screen = app.screen
    if any(worker.group == "routes" and not worker.is_finished for worker in app.workers):
        return True
    if len(app.screen_stack) == 1 and any(worker.group in ("routes", "friends") for worker in app.workers):
        return True
    if not screen.is_mounted or not screen.size or (screen.focus_chain and not app.focused):
        return True
    if getattr(screen, "playing_out", False):
        return True
    table = getattr(screen, "table", None)
    return isinstance(table, LiveTable) and not asked(app) and not (table.showdown.held or table.prompt.alert)


async def settled(pilot):
    """Wait until the app needs the player, and stays so once its queues are empty."""
    screen = None
    while screen is not pilot.app.screen or is_busy(pilot.app):
        await until(lambda: not is_busy(pilot.app))
        screen = pilot.app.screen
        await pilot.pause(0)
        await pilot.pause(0)


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await settled(pilot)


async def resize(pilot, size):
    """Textual tells the screen only after a timer."""
    await pilot.resize_terminal(*size)
    await until(lambda: pilot.app.screen.outer_size == size)
    await pilot.pause()
    await settled(pilot)


def segments(app):
    console = Console(width=app.size.width, height=app.size.height, color_system="truecolor")
    screen = app.screen._compositor.render_update(True, app._background_screens)
    return [[segment for segment in line if not segment.control] for line in console.render_lines(screen)]


def lines(app):
    return ["".join(segment.text for segment in line) for line in segments(app)]


def text(app):
    return "\n".join(lines(app))


async def click(pilot, words):
    """Click on the lowest place where the screen shows these words."""
    y, line = [(y, line) for y, line in enumerate(lines(pilot.app)) if words in line][-1]
    await pilot.click(offset=(cell_len(line[: line.rindex(words)]) + len(words) // 2, y))
    await settled(pilot)
