"""The phone's page, in real Chromium."""

import asyncio
import json
import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from ono99_tui.features.friends.lobby import Presence, React
from ono99_tui.features.friends.net.hosted import HostedRoom
from ono99_tui.host.link import PlayCard
from ono99_tui.i18n import _
from ono99_tui.storage import saves
from tests.features.friends.phones import card, join, phone, plays_of, two_players
from tests.features.friends.tables import (
    by_cable,
    hosting,
    lobby_where,
    names,
    presences,
    refuse,
    request_at,
    visiting,
)
from tests.hosting import follow, new_session, person

pytestmark = pytest.mark.asyncio(loop_scope="module")
FITS = "document.documentElement.scrollWidth <= 320 && document.documentElement.scrollHeight <= 568"


async def test_a_phone_plays_a_whole_game_beside_a_terminal_and_stays_for_the_rematch(browser, deal):
    deal("10 10 10 10 99 9 9 9 8 8 8")
    async with phone(browser) as page, two_players(page) as (room, cas):
        terminal = asyncio.create_task(follow(cas, choose=lambda view: view.hand[0]))
        await card(page, 0).tap()
        await expect(page.locator("#total")).to_have_attribute("aria-label", "99")
        await expect(page.locator("#words")).to_have_text("No card is safe. Tap any card.")
        await card(page, 1).tap()
        await expect(page.get_by_role("heading", name="CAS WINS")).to_be_visible()
        await expect(page.locator("#place")).to_contain_text("Cas beat you in")
        await expect(page.get_by_role("log")).to_contain_text("You bust: 109 is over 99!")
        assert plays_of(0, await terminal) == ["10", "10"]
        await expect(page.locator("#series")).to_be_empty()
        await page.get_by_role("button", name="Again!").tap()
        await lobby_where(room, lambda lobby: lobby.attendees[1].wants_again)
        room.start()
        await page.tap("#go-on")
        await expect(card(page, 0)).to_have_accessible_name("The 10 takes the total to 10.")
        await page.tap("#how")
        await page.tap("#last-result")
        await expect(page.locator("#last-round")).to_be_visible()
        await page.tap("#go-on")
        await card(page, 0).wait_for()


async def test_a_phone_keeps_the_score_of_the_series_through_a_reload(browser, deal):
    deal("10 10 10 10 99 9 9 9 8 8 8")
    async with phone(browser) as page, hosting(watch=True, seats=("person", "person")) as room:
        await join(page, room.link, "Ben")
        async with visiting(room.link, "Cas") as cas:
            for game in range(2):
                room.start()
                if game:
                    await page.tap("#go-on")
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


async def test_a_page_that_reconnects_is_not_told_the_same_again(browser):
    sockets = []
    async with phone(browser) as page, hosting(clock=600) as room:
        await page.route_web_socket(
            "**/socket", lambda socket: (sockets.append(socket), socket.connect_to_server())
        )
        await join(page, room.link, "Ben")
        await expect(page.get_by_role("log")).to_contain_text("The turn clock is on")
        async with page.expect_websocket():
            await sockets[0].close()
        await presences(room, Presence.HERE, Presence.HERE)
        async with visiting(room.link, "Cas"):
            await expect(page.locator("body")).to_contain_text("Cas")
            assert (await page.get_by_role("log").text_content()).count("The turn clock is on") == 1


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
        await expect(page.get_by_role("status")).to_contain_text("the game is saved")
        room = await HostedRoom.reopen(new_session(), next(saves.unfinished()), refuse)
        await expect(page.get_by_role("status")).to_be_empty()
        await expect(page.locator("#seats .absent small")).to_have_text("away")
        await expect(page.locator("#words")).to_have_text("Waiting for Cas, who is away.")
        await page.get_by_role("button", name="How to play").tap()
        await expect(page.get_by_role("dialog")).to_contain_text("Keep the total at 99 or under.")
        await page.get_by_role("button", name="Leave the room").tap()
        await page.tap("#really-leave")
        await expect(page).to_have_title("O'NO 99")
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
        await expect(page.get_by_role("alert")).to_contain_text("There is no room with that code.")
        await page.fill("#code", code)
        await page.tap("#watch")
        await expect(page.locator("#words")).to_have_text("You are watching this game.")
        await page.reload()
        await expect(page.locator("#seats .seat")).to_have_count(4)
        await expect(page.locator("#hand")).to_be_hidden()


async def test_a_double_tap_on_join_over_a_slow_line_seats_one_person(browser):
    async with phone(browser) as page, hosting() as room, by_cable(room.link) as (link, cable):
        await page.goto(link)
        await page.fill("#name", "Ben")
        cable.delay = 0.15
        twice = "form => { form.requestSubmit(); form.requestSubmit(); return form.join.ariaBusy; }"
        assert await page.locator("#form").evaluate(twice) == "true"
        await lobby_where(room, lambda lobby: len(lobby.attendees) > 1)
        cable.unplug()  # before `admitted` gets there
        cable.plugged_in = True
        await expect(page.locator("#lobby")).to_be_visible()
        assert names(await presences(room, Presence.HERE, Presence.HERE)) == ["Ann", "Ben"]


async def test_a_card_tapped_while_offline_says_that_it_waits_and_is_played_once(browser, deal):
    deal("2 4 3 5 9 9 9 8 8 8")
    async with (
        phone(browser) as page,
        hosting(watch=True, seats=("person", "person")) as room,
        by_cable(room.link) as (link, cable),
    ):
        await join(page, link, "Ben")
        async with visiting(room.link, "Cas") as cas:
            room.start()
            await card(page, 0).wait_for()
            cable.unplug()
            await expect(page.get_by_role("status")).not_to_be_empty()
            await card(page, 2).tap()
            await expect(page.locator("#own")).to_have_attribute("data-tone", "waiting")
            cable.plugged_in, cable.delay = True, 0.12
            assert plays_of(0, await follow(await cas.next_game(), until=lambda scene: scene.move)) == ["3"]


async def test_the_result_stays_when_the_host_closes_the_table_at_once(browser, deal):
    deal("10 10 10 10 99 9 9 9 8 8 8")
    async with phone(browser) as page, two_players(page) as (room, cas):
        terminal = asyncio.create_task(follow(cas, choose=lambda view: view.hand[0]))
        await card(page, 0).tap()
        await expect(page.locator("#words")).to_have_text("No card is safe. Tap any card.")
        await card(page, 1).tap()
        await terminal
        room.close()
        await expect(page.get_by_role("heading", name="CAS WINS")).to_be_visible()
        await expect(page.locator("#rematch")).to_contain_text("closed the room")
        await expect(page.locator("#again")).to_be_hidden()


async def test_reactions_show_at_the_seat_and_can_be_muted(browser, deal):
    deal("2 4 3 5")
    async with phone(browser, locale="nl") as page, hosting(seats=("person", "person")) as room:
        await join(page, room.link, "Ben")
        room.start()
        await page.locator("#reactions button").first.tap()
        lobby = await lobby_where(room, lambda lobby: lobby.attendees[1].reaction)
        assert lobby.attendees[1].reaction.kind == "ono"
        room.act(React("phew"))
        await expect(page.locator("#seats .reaction")).to_have_text("Oef!")
        await page.tap("#how")
        await page.uncheck("#react")
        await page.reload()
        await expect(page.locator("#hand")).to_be_visible()
        await expect(page.locator("#reactions")).to_be_hidden()


async def test_a_bot_plays_for_a_phone_until_it_says_that_it_is_back(browser, deal):
    deal("2 4 3 5 9 9 9 8 8 8")
    async with phone(browser) as page, two_players(page) as (room, cas):
        room.cover(1)
        await follow(cas, until=lambda scene: scene.move)
        await expect(page.get_by_role("log")).to_contain_text("A bot played")
        await page.tap("#back")
        await presences(room, Presence.HERE, Presence.HERE, Presence.HERE)


async def test_a_link_works_with_whatever_a_chat_put_round_it(browser):
    async with phone(browser) as page, hosting() as room:
        for damage in (")", ".", "%20", "/"):
            await page.goto(room.link + damage)
            await expect(page.locator("#code")).to_have_value(room.link[-6:])
        await page.goto(room.link[:-1])
        await page.fill("#code", f"Come and play: \u2018{room.link}\u2019!")
        await page.fill("#name", "Ben")
        await page.tap("#join")
        await expect(page.locator("#lobby")).to_be_visible()
        room.remove(1)
        await expect(page.get_by_role("alert")).to_contain_text("removed")
        await page.tap("#join")
        await expect(page.locator("#asked")).to_contain_text("The host has been asked")
        first = await request_at(room)
        await page.reload()
        await expect(page.locator("#asked")).to_be_visible()
        lobby = await lobby_where(
            room, lambda lobby: {each.id for each in lobby.for_host.requests} - {first.id}
        )
        room.refuse(lobby.for_host.requests[-1].id)
        await expect(page.get_by_role("alert")).to_contain_text("has not let you in")
        await page.tap("#join")
        room.let_in((await request_at(room)).id)
        await expect(page.locator("#lobby")).to_be_visible()


async def test_a_proxy_that_drops_the_socket_is_named(browser):
    async with phone(browser) as page, hosting() as room:
        await page.route_web_socket("**/socket", lambda socket: socket.close())
        await page.goto(room.link)
        await page.fill("#name", "Ben")
        await page.tap("#join")
        await expect(page.get_by_role("status")).to_contain_text("proxy")


async def test_sockets_that_fail_after_one_has_worked_get_advice_about_private_relay(browser):
    async with phone(browser) as page, hosting() as room:
        await join(page, room.link, "Ben")
        await page.route_web_socket("**/socket", lambda socket: socket.close())
        await page.reload()
        await expect(page.get_by_role("status")).to_contain_text("Private Relay")


@pytest.mark.parametrize(("locale", "said"), [("en", "too old"), ("nl", "te oud")])
async def test_an_old_browser_gets_one_sentence(browser, locale, said):
    async with phone(browser, locale=locale) as page, hosting() as room:
        await page.add_init_script("delete window.HTMLDialogElement")
        await page.goto(room.link)
        await expect(page.get_by_role("alert")).to_contain_text([said])
        assert "Safari 15.4" in await page.inner_text("body") and await page.locator("body *").count() == 1


async def test_the_policy_names_the_socket_for_safari_15(browser):
    async with phone(browser) as page, hosting() as room:
        policy = (await page.goto(room.link)).headers["content-security-policy"]
        assert policy.endswith(f"connect-src 'self' ws://{room.link.split('/')[2]}")


HIDDEN = """() => [...document.querySelectorAll("#table :is(.name, .tokens i, .chip, #how)")]
.filter((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const covered = !part.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    const cut = part.matches(".name") && part.scrollWidth > part.clientWidth;
    return covered || cut || left < 0 || right > innerWidth || bottom > innerHeight;
}).map((part) => part.outerHTML)"""


async def test_nothing_is_hidden_with_eight_seats_on_a_small_phone(browser, deal):
    deal("10 10 10 10 99 9 9 9 8 8 8")
    async with (
        phone(browser, hurry=False, reduced_motion="reduce") as page,
        hosting(watch=True, tokens=5) as room,
        AsyncExitStack() as stack,
    ):
        await join(page, room.link, "Wilhelmina")
        guests = [
            await stack.enter_async_context(visiting(room.link, f"Wilhelmina {n}")) for n in range(2, 9)
        ]
        room.start()
        terminal = asyncio.create_task(follow(await guests[0].next_game(), choose=lambda view: view.hand[0]))
        await card(page, 0).tap()
        await page.wait_for_selector("#total[aria-label='99']")
        (await guests[1].next_game()).send(PlayCard(2, 2, 0))
        await page.wait_for_selector("#table[data-moment=token]")
        for guest in guests:
            guest.act(React("sorry"))
        hidden = await page.locator("#seats:has(.chip):has(.reaction)").evaluate(HIDDEN)
        assert hidden == [] and await page.evaluate(FITS)
        coats = await page.locator("#table .seat").evaluate_all(
            "all => all.map((each) => each.style.cssText)"
        )
        assert len(set(coats)) == 8
        terminal.cancel()


async def test_friends_see_the_faces_that_were_chosen(browser):
    person("Ann", face="beard")
    async with phone(browser) as page, hosting(seats=("person", "person")) as room:
        await page.goto(room.link)
        await page.locator("#faces label").last.tap()
        await page.fill("#name", "Ben")
        await page.tap("#join")
        await page.wait_for_selector("#lobby")
        room.start()
        assert (await lobby_where(room, lambda lobby: lobby.playing)).faces == {0: "beard", 1: "ghost"}
        await expect(page.locator("#seats [data-paint=w]")).to_be_visible()


async def test_a_second_tab_takes_the_seat_and_keeps_it_through_reloads(browser):
    async with phone(browser) as page, two_players(page):
        await expect(page.locator("#hand")).to_be_visible()
        second = await page.context.new_page()
        await second.goto(page.url)
        await expect(page.get_by_role("alert")).to_contain_text("another window")
        for _reload in range(3):
            await expect(second.locator("#hand")).to_be_visible()
            await second.reload()
        await expect(second.locator("#hand")).to_be_visible()


async def test_last_result_signals_your_turn_and_gives_way_to_the_latest_result(browser, deal):
    deal("10 10 10 10 99 9 9 9 8 8 8")
    async with phone(browser) as page, hosting(watch=True, seats=("person", "person")) as room:
        await join(page, room.link, "Ben")
        async with visiting(room.link, "Cas") as cas:
            room.start()
            room.cover(1)
            await follow(await cas.next_game(), choose=lambda view: view.hand[0])
            await expect(page.get_by_role("heading", name="CAS WINS")).to_be_visible()
            await page.locator("#result .how").tap()
            await page.locator("#guide .rename").tap()
            await page.fill("#new-name", "Benny")
            await page.locator("#renaming .gold").tap()
            deal("99 99 99 99 10 10 10 10 10 10")
            room.start()
            await page.tap("#go-on")
            await page.tap("#how")
            await page.tap("#last-result")
            await expect(page.locator("#go-on")).to_have_attribute("data-asks", re.compile("turn", re.I))
            room.cover(1)
            await follow(await cas.next_game())
            room.close()
            await expect(page.get_by_role("heading", name="YOU WIN")).to_be_visible()


async def test_a_name_that_is_no_name_is_refused_and_a_face_can_change_at_the_table(browser):
    async with phone(browser) as page, hosting() as room:
        await join(page, room.link, "Ben")
        await page.locator("#lobby .rename").tap()
        for no_name in ("You", "\u3164"):
            await page.fill("#new-name", no_name)
            assert "cannot be empty" in await page.locator("#new-name").evaluate("it => it.validationMessage")
        await page.tap("#cancel-rename")
        await page.locator("#lobby .rename").tap()
        await page.locator("#new-faces label").last.tap()
        await page.locator("#renaming .gold").tap()
        lobby = await lobby_where(room, lambda lobby: lobby.attendees[1].face == "ghost")
        assert names(lobby) == ["Ann", "Ben"]


async def test_the_page_gives_this_tables_rules_and_none_before_joining(browser):
    async with phone(browser, size=(568, 320)) as page, hosting(rules="2022") as room:
        await page.goto(room.link)
        await expect(page.get_by_role("button", name="How to play")).to_have_count(0)
        await join(page, room.link, "Ben")
        room.start()
        await page.tap("#how")
        await expect(page.locator("#more")).to_be_in_viewport()
        assert "round" not in (await page.inner_text("body")).lower().split()


async def test_an_onlooker_is_offered_a_free_seat_at_a_table_with_a_twist(browser):
    async with phone(browser) as page, hosting(twist="fives") as room:
        await join(page, room.link, "Dot", "#watch")
        await expect(page.locator("#twist-rule")).not_to_be_empty()
        await page.locator("#lobby .sit").tap()
        await lobby_where(room, lambda lobby: len(lobby.players) == 2)
        room.start()
        await expect(page.locator("#hand")).to_be_visible()
        await expect(page.locator("#twist")).not_to_be_empty()


async def test_a_reaction_shows_on_the_result(browser, deal):
    deal("10 10 10 10 99 9 9 9 8 8 8")
    async with phone(browser) as page, two_players(page) as (room, cas):
        room.cover(1)
        await follow(cas, choose=lambda view: view.hand[0])
        await expect(page.locator("#result")).to_be_visible()
        room.act(React("nice"))
        await expect(page.locator("#cheer")).to_contain_text("Ann")
