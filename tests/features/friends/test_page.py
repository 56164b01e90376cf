"""The phone's page, in real Chromium."""

import asyncio
import json
import warnings
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from playwright.async_api import expect

from ono99_tui.engine.events import Played
from ono99_tui.features.friends.net.hosted import HostedTable
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage import saves
from ono99_tui.table.dealing import new_record, with_set_cards
from ono99_tui.table.link import Happened
from ono99_tui.table.local_games import LocalGames
from ono99_tui.text import _
from tests.features.friends.phones import CHROMIUM, NEEDS_BROWSER, chromium, join, phone
from tests.features.friends.tables import hosting, lobby_where, refuse, visiting
from tests.hosting import follow

pytestmark = pytest.mark.asyncio(loop_scope="module")
FITS = "document.documentElement.scrollWidth <= 320 && document.documentElement.scrollHeight <= 568"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    if not CHROMIUM:
        assert not NEEDS_BROWSER, "ONO99_NEEDS_BROWSER is set, but there is no chromium on PATH"
        reason = "The tests of the phone's page are skipped: there is no chromium on PATH."
        warnings.warn(reason, stacklevel=1)  # the summary shows a warning, but not why a test was skipped
        pytest.skip(reason)
    async with chromium() as browser:
        yield browser


@pytest.fixture
def deal(monkeypatch):
    """Sets the cards of the next hosted game, which seat 0 opens."""

    def set_cards(codes):
        monkeypatch.setattr(
            "ono99_tui.features.friends.net.room.new_record",
            lambda setup: with_set_cards(new_record(setup), codes),
        )

    return set_cards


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
    return page.locator(f"#hand button:nth-child({slot + 1})[aria-disabled=false]:not([data-resting])")


def plays_of(seat, updates):
    happened = [event for update in updates if isinstance(update, Happened) for event in update.events]
    return [str(event.card) for event in happened if isinstance(event, Played) and event.seat == seat]


async def test_a_phone_plays_a_whole_game_beside_a_terminal_and_stays_for_the_rematch(browser, deal):
    deal("10 10 10 10 99 9 9 9 8 8 8")
    async with phone(browser) as page, two_players(page) as (room, cas):
        terminal = asyncio.create_task(follow(cas, choose=lambda view: view.hand[0]))
        await card(page, 0).tap()
        await expect(page.locator("#total")).to_have_attribute("aria-label", "99")
        await expect(page.locator("#words")).to_have_text("No card is safe. Tap any card.")
        await card(page, 1).tap()
        await expect(page.get_by_role("heading", name="CAS WINS")).to_be_visible()
        await expect(page.locator("#place")).to_have_text("You came 2nd of 2")
        await expect(page.get_by_role("log")).to_contain_text("You bust: 109 is over 99!")
        assert plays_of(0, await terminal) == ["10", "10"]
        await expect(page.locator("#series")).to_be_empty()
        room.start()
        await expect(card(page, 0)).to_have_accessible_name("The 10 takes the total to 10.")


async def test_a_phone_keeps_the_score_of_the_series_through_a_reload(browser, deal):
    deal("10 10 10 10 99 9 9 9 8 8 8")
    async with phone(browser) as page, hosting(watch=True, seats=("person", "person")) as room:
        await join(page, room.link, "Ben")
        async with visiting(room.link, "Cas") as cas:
            for _game in range(2):
                room.start()
                terminal = asyncio.create_task(
                    follow(await cas.next_game(), choose=lambda view: view.hand[0])
                )
                await card(page, 0).tap()
                await expect(page.locator("#words")).to_have_text("No card is safe. Tap any card.")
                await card(page, 1).tap()
                await expect(page.get_by_role("heading", name="CAS WINS")).to_be_visible()
                await terminal
            await page.reload()
            await expect(page.locator("#series")).to_have_text("This series: Cas (2), Ben (0)")


async def test_a_double_tap_neither_plays_two_cards_nor_answers_its_own_question(browser, deal):
    deal("99 10 hold -10 double 9 9 9 8 8 8")
    async with phone(browser, hurry=False) as page, two_players(page) as (_room, cas):
        terminal = asyncio.create_task(follow(cas, choose=lambda view: view.hand[0]))
        await card(page, 0).tap()
        await expect(page.locator("#words")).to_have_text("You must play two cards.")
        double_tap = "button => { button.click(); button.click(); }"
        await card(page, 1).evaluate(double_tap)
        await expect(page.locator("#words")).to_contain_text("Sure? Tap it again.")
        await card(page, 3).evaluate(double_tap)
        await expect(page.locator("#words")).to_have_text("Play one more card.")
        await expect(page.locator("#total")).to_have_attribute("aria-label", "89")
        terminal.cancel()


async def test_the_seat_outlasts_a_reload_a_drop_and_the_host_and_a_play_is_made_once(browser, deal):
    deal("2 4 3 5 9 9 9 8 8 8")
    swallowed = []

    def lose_the_first_play(socket):
        async def pass_on(text):
            if json.loads(text).get("command", {}).get("is") == "play" and not swallowed:
                swallowed.append(text)
                await socket.close()
            else:
                host.send(text)

        host = socket.connect_to_server()
        socket.on_message(pass_on)

    async with phone(browser) as page:
        await page.route_web_socket("**/socket", lose_the_first_play)
        async with two_players(page) as (room, cas):
            await card(page, 0).wait_for()
            await page.reload()
            await card(page, 2).tap()
            updates = await follow(cas, until=lambda scene: scene.move)
            assert swallowed and plays_of(0, updates) == ["3"]
            lobby = await lobby_where(room, bool)
            assert [each.name for each in lobby.players] == ["Ben", "Cas"]
        await expect(page.get_by_role("status")).to_have_text("Looking for the table…")
        room = await HostedTable.reopen(LocalGames(), next(saves.unfinished()), Settings(), refuse)
        await expect(page.get_by_role("status")).to_be_empty()
        await expect(page.locator("#seats .absent small")).to_have_text("away")
        await expect(page.locator("#words")).to_have_text("Waiting for Cas, who is away.")
        await page.get_by_role("button", name="How to play").tap()
        await expect(page.get_by_role("dialog")).to_contain_text("Keep the total at 99 or under.")
        await page.get_by_role("button", name="Leave the table").tap()
        await page.tap("#join")
        await expect(page.locator("#hand .label")).to_have_text(["2", "4", "8", "5"])
        room.close()
        await room.left()


async def test_dutch_and_markup_at_a_full_table_fit_a_small_phone(browser, deal):
    deal("2 3 4 5")
    async with (
        phone(browser, locale="nl-BE") as page,
        hosting(watch=True, seats=("person", *["easy"] * 7), tokens=5) as room,
    ):
        await join(page, room.link, "<img src=x>")
        await expect(page.get_by_role("heading", name="Je bent erbij!")).to_be_visible()
        room.start()
        await page.get_by_role("button", name="Geef me een hint").tap()
        await expect(page.locator("#hand .lifted")).to_have_count(1)
        await expect(page.locator("#round")).to_have_text("Ronde 1")
        await expect(page.locator("#me .name")).to_have_text("<img src=x>")
        assert await page.evaluate(FITS) and not await page.locator("img").count()
        assert _("Tokens") == "Tokens"


async def test_a_wrong_code_can_be_mended_and_an_onlooker_has_no_hand(browser):
    async with phone(browser) as page, hosting(people=1) as room:
        root, _slash, code = room.link.rpartition("/")
        await page.goto(f"{root}/oooooo")
        await page.fill("#name", "Dot")
        await page.tap("#join")
        await expect(page.get_by_role("alert")).to_contain_text("There is no table with that code.")
        await page.fill("#code", code)
        await page.tap("#watch")
        await expect(page.locator("#words")).to_have_text("You are watching this game.")
        await page.reload()
        await expect(page.locator("#seats .seat")).to_have_count(4)
        await expect(page.locator("#hand")).to_be_hidden()
