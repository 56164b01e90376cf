"""On the phone's page, no tap acts on what has not been seen, and the clock waits for the screen."""

import asyncio

import pytest
from playwright.async_api import expect

from ono99_tui.features.friends.net import turn_watch
from ono99_tui.host.link import Happened
from tests.features.friends.phones import card, join, phone, plays_of
from tests.features.friends.tables import hosting, lobby_where, names, play, visiting
from tests.hosting import follow

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def tap_as_soon_as(page, selector):
    """Arrange a tap on the first thing that matches, at the moment that it appears."""
    await page.evaluate(
        """selector => {
            const watcher = new MutationObserver(() => {
                const found = document.querySelector(selector);
                if (!found) return;
                watcher.disconnect();
                queueMicrotask(() => { found.click(); window.tapped = true; });
            });
            window.tapped = false;
            watcher.observe(document.body, { attributes: true, childList: true, subtree: true });
        }""",
        selector,
    )


async def settled(page):
    await page.wait_for_selector("html:not([data-resting])", state="attached")
    assert await page.evaluate("window.tapped")


async def test_the_second_half_of_a_double_tap_does_nothing_on_the_next_screen(browser, deal):
    deal("2 4 3 5 9 9 9 8 8 8")
    async with phone(browser) as page, hosting(watch=True, seats=("person", "person")) as room:
        await page.goto(room.link)
        await page.fill("#name", "Ben")
        for first, second, then in (
            ("#join", "#lobby:not([hidden]) .leave", "#lobby"),
            ("#lobby .leave", "#door:not([hidden]) #join", "#door"),
        ):
            await tap_as_soon_as(page, second)
            await page.tap(first)
            await expect(page.locator(then)).to_be_visible()
            await settled(page)
            await expect(page.locator("#join")).to_have_attribute("aria-busy", "false")
            await expect(page.locator(then)).to_be_visible()
        await page.tap("#join")
        assert names(await lobby_where(room, lambda lobby: lobby.players)) == ["Ann", "Ben"]
        async with visiting(room.link, "Cas") as cas:
            room.start()
            await card(page, 0).wait_for()
            await page.tap("#how")
            await tap_as_soon_as(page, "body:not(:has(dialog[open])) #hand button")
            await page.tap("#close")
            await settled(page)
            await card(page, 2).tap()
            assert plays_of(0, await follow(await cas.next_game(), until=lambda scene: scene.move)) == ["3"]


async def test_a_tap_for_a_second_card_that_is_never_owed_plays_nothing_in_the_next_round(browser, deal):
    deal("99 10 10 10 double 9 9 9 8 8 8")
    async with phone(browser) as page, hosting(watch=True, tokens=1, seats=("person", "person")) as room:
        await join(page, room.link, "Ben")
        async with visiting(room.link, "Cas") as cas:
            room.start()
            terminal = asyncio.create_task(follow(await cas.next_game(), choose=lambda view: view.hand[0]))
            await card(page, 0).tap()
            await expect(page.locator("#total")).to_have_attribute("aria-label", "99")
            await expect(page.locator("#words")).to_contain_text("No card is safe")
            await card(page, 1).evaluate("card => { card.click(); card.nextElementSibling.click(); }")
            await expect(page.locator("#round")).to_have_text("Round 2")
            await card(page, 0).wait_for()
            record = room._room.host.record
            events = [event for _game, happened in record.replay() for event in happened]
            assert plays_of(0, [Happened(0, tuple(events))]) == ["99", "10"]
            terminal.cancel()


async def test_the_clock_waits_for_a_phone_that_shows_plays_more_slowly_than_the_host(browser, monkeypatch):
    """The host shows the bots' plays at once, and the clock is far shorter than the phone takes for them."""
    monkeypatch.setattr(turn_watch, "LONGEST_WAIT", 10**6)
    async with (
        phone(browser, hurry=False, reduced_motion="reduce") as page,
        hosting(watch=True, seats=("person", *["easy"] * 5), clock=5) as room,
    ):
        await join(page, room.link, "Ben")
        await tap_as_soon_as(page, "#table:not([hidden]) #hand button[aria-disabled=false]")
        room.start()
        watching = asyncio.create_task(play(room))
        await lobby_where(room, lambda lobby: lobby.countdown)
        assert await page.evaluate("window.tapped")
        watching.cancel()
