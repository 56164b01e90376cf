"""The phone's page in WebKit. It is slow to start, so pytest runs this file only when it is named."""

import asyncio

import pytest

from ono99_tui.host.local_games import new_record, with_set_cards
from tests.features.friends.phones import NEEDS_BROWSER
from tests.features.friends.tables import hosting, visiting
from tests.features.friends.webkit import INSTALLED, webkit
from tests.hosting import follow

pytestmark = pytest.mark.skipif(
    not INSTALLED and not NEEDS_BROWSER, reason="needs WebKitWebDriver and xvfb-run"
)
READY = "html:not([data-resting])"
NOTE_ERRORS = """window.errors = [], ["error", "unhandledrejection"].forEach(
    (kind) => addEventListener(kind, (event) => errors.push(String(event.message ?? event.reason))))"""
ROOM_IN_THE_GUIDE = """(document.documentElement.style.fontSize = "6px",
    innerHeight - document.getElementById("guide").offsetHeight)"""


def card(slot):
    return f"{READY} #hand button:nth-child({slot + 1})[aria-disabled=false]"


async def test_a_whole_game_with_a_reload_in_it(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "ono99_tui.features.friends.net.room.new_record",
        lambda setup: with_set_cards(new_record(setup), "10 10 10 10 99 9 9 9 8 8 8"),
    )
    async with webkit(tmp_path) as page, hosting(watch=True, seats=("person", "person")) as room:
        await page.open(room.link)
        await page.find("#door:not([hidden])")
        await page.type("#name", "Ben")
        await page.click(f"{READY} #join")
        await page.click(f"{READY} #lobby:not([hidden]) .how")
        # In small letters it needs half of the window, unless it is stretched.
        assert await page.evaluate(ROOM_IN_THE_GUIDE) > 100
        await page.evaluate("document.documentElement.style.fontSize = ''")
        await page.click(f"{READY} #close")
        async with visiting(room.link, "Cas") as cas:
            room.start()
            terminal = asyncio.create_task(follow(await cas.next_game(), choose=lambda view: view.hand[0]))
            await page.find(card(0))
            await page.open(room.link)
            await page.evaluate(NOTE_ERRORS)
            await page.click(card(0))
            await page.find("#total[aria-label='99']")
            await page.click(card(1))
            await page.find("#result:not([hidden])")
            await terminal
            assert await page.evaluate("document.getElementById('headline').textContent") == "CAS WINS"
            assert await page.evaluate("errors") == []
