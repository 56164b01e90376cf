"""Driving the app as a player would, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from rich.console import Console

from ono99_tui.storage.settings import Settings
from ono99_tui.text.language import use_language
from ono99_tui.ui.app import Ono99App
from ono99_tui.ui.screens.stage import Stage

SMALL, MEDIUM, LARGE = (80, 24), (120, 36), (200, 50)


def make_app(record=None, *, start=None, ascii_only=False, trusted=(), **settings):
    settings = Settings(**{"speed": "instant", "language": "en"} | settings)
    use_language(settings.language)
    if record:
        start = lambda app: app.play(record)  # noqa: E731
    app = Ono99App(settings, start, ascii_only=ascii_only, trusted=trusted)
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


def asked(app):
    """The view that the player is being asked about, if any."""
    return app.screen.view.hand.view if isinstance(app.screen, Stage) else None


async def settled(pilot):
    """Wait until the app needs the player."""
    app = pilot.app
    await pilot.pause(0)
    await until(
        lambda: app.focused and app.focused.region and (asked(app) or not hasattr(app.screen, "pacer"))
    )
    await pilot.pause(0)


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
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
