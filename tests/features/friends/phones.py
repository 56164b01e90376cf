"""Real Chromium as a touch phone."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from ono99_tui.engine.events import Played
from ono99_tui.host.link import Happened
from tests.features.friends.tables import hosting, visiting

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NEEDS_BROWSER = os.environ.get("ONO99_NEEDS_BROWSER") == "1"
_QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
_HURRY = """{
    const wait = setTimeout;
    window.setTimeout = (then, ms) => wait(then, ms > 5000 ? ms : ms / 50);
}"""
expect.set_options(timeout=30_000)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        await browser.close()


@asynccontextmanager
async def phone(browser, *, size=(320, 568), hurry=True, **options):
    """A page that must make no error, and ask nothing of any other machine."""
    viewport = dict(zip(("width", "height"), size, strict=True))
    options = {"has_touch": True, "is_mobile": True, "locale": "en-GB"} | options
    if hurry:  # or each tap would wait for its card to lie still
        options.setdefault("reduced_motion", "reduce")
    async with await browser.new_context(viewport=viewport, **options) as context:
        if hurry:
            await context.add_init_script(_HURRY)
        page, faults, asked = await context.new_page(), [], []
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url))
        yield page
        assert not faults
        assert all(url.startswith(("http://127.0.0.1:", "ws://127.0.0.1:")) for url in asked)


async def join(page, link, name, button="#join"):
    await page.goto(link)
    await page.fill("#name", name)
    await page.click(button)
    await page.wait_for_selector("#door", state="hidden")


@asynccontextmanager
async def two_players(page, name="Ben"):
    """The page has seat 0 and a terminal seat 1. The host watches."""
    async with hosting(watch=True, seats=("person", "person")) as room:
        await join(page, room.link, name)
        async with visiting(room.link, "Cas") as cas:
            room.start()
            yield room, await cas.next_game()


def card(page, slot):
    """Once a tap on it would count."""
    return page.locator(f"html:not([data-resting]) #hand button:nth-child({slot + 1})[aria-disabled=false]")


def plays_of(seat, updates):
    happened = [event for update in updates if isinstance(update, Happened) for event in update.events]
    return [str(event.card) for event in happened if isinstance(event, Played) and event.seat == seat]
