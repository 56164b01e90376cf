"""The full screen at a hosted table, on real sockets."""

import asyncio
from contextlib import asynccontextmanager

from ono99_ai.simple import greedy_choice
from ono99_tui.app.features import OpenEntry
from ono99_tui.engine.record import PERSON
from ono99_tui.features.friends import HOST, JOIN
from ono99_tui.features.friends.connection import HostOptions
from ono99_tui.features.friends.lobby import Presence, React
from ono99_tui.features.friends.net.server import RoomServer
from ono99_tui.features.friends.screens.dialogs import FriendsStandings
from ono99_tui.features.friends.screens.game import FriendsGame
from ono99_tui.features.friends.screens.lobby import LobbyScreen
from ono99_tui.host.link import PlayCard
from ono99_tui.settings.declarations import TEMPO
from ono99_tui.tui.screens.menu import MenuScreen
from ono99_tui.tui.screens.sums import SumDialog
from tests.features.friends.tables import asking, hosting, knocking, lobby_where, names, presences, visiting
from tests.hosting import follow, person
from tests.tui.driving import asked, click, make_app, press, running, text, until

TABLE = {"tokens": 0, "seats": (PERSON, "easy"), "names": ("Ann",)}


def state(app):
    return app.table.state


async def shows(app, words):
    await until(lambda: app.screen.is_mounted and app.screen.size and words in text(app))


async def at(app, screen):
    await until(lambda: isinstance(app.screen, screen) and app.screen.is_mounted and app.screen.size)


def as_host(*, watch=False, **settings):
    def start(app):
        app.go(
            OpenEntry(
                HOST,
                app.session.player(),
                app.session.settings,
                HostOptions(watch, listen="127.0.0.1", port=0),
            )
        )

    return running(start=start, **TABLE | settings)


@asynccontextmanager
async def as_guest(link):
    async with make_app(
        start=lambda app: app.go(OpenEntry(JOIN, person("Ben"), link, False))
    ).run_test() as pilot:
        await at(pilot.app, LobbyScreen)
        yield pilot


async def play_to_the_standings(pilot):
    app = pilot.app
    await at(app, FriendsGame)
    while True:
        await until(lambda: asked(app) or isinstance(app.screen, FriendsStandings))
        if not (view := asked(app)):
            return await at(app, FriendsStandings)
        app.screen.table.hand.action_pick(view.hand.index(greedy_choice(view)))


async def test_a_host_and_a_guest_play_a_game_and_a_rematch():
    link, seated, reviewing = asyncio.Future(), asyncio.Event(), asyncio.Event()

    async def host():
        async with as_host() as pilot:
            link.set_result(state(pilot.app).link)
            await seated.wait()
            await shows(pilot.app, "Ben")
            await pilot.press("enter")
            await play_to_the_standings(pilot)
            await shows(pilot.app, "Ben wants another game")
            await reviewing.wait()
            await pilot.press("r")
            await play_to_the_standings(pilot)
            await shows(pilot.app, "This series")

    async def guest():
        async with as_guest(await link) as pilot:
            seated.set()
            await play_to_the_standings(pilot)
            await shows(pilot.app, "The host decides")
            await pilot.press("1", "v")
            await until(lambda: not isinstance(pilot.app.screen, FriendsStandings))
            reviewing.set()
            await play_to_the_standings(pilot)
            await shows(pilot.app, "The host has closed the room.")

    await asyncio.gather(host(), guest())


async def test_a_bot_plays_for_someone_who_is_away():
    async with as_host(watch=True) as pilot:
        async with visiting(state(pilot.app).link, "Ben") as ben:
            await pilot.press("enter")
            await ben.next_game()
        await shows(pilot.app, "Ben is away. Press f")
        assert not pilot.app.screen.table.hand.display
        await click(pilot, "Press f")
        await shows(pilot.app, "Let a bot play")
        await pilot.press("down", "1")
        await until(lambda: state(pilot.app).guests[0].presence is Presence.COVERED)


async def test_the_host_is_asked_before_leaving_and_can_continue():
    async with as_host() as pilot, visiting(link := state(pilot.app).link, "Ben") as ben:
        await pilot.press("enter")
        await at(pilot.app, FriendsGame)
        await pilot.press("escape")
        await shows(pilot.app, "The game stops for everyone")
        await press(pilot, "1")
        await shows(pilot.app, "2 players, with friends")
        await lobby_where(ben, lambda lobby: not lobby.connected)
        await pilot.press("enter")
        await lobby_where(ben, lambda lobby: lobby.connected)
        assert state(pilot.app).link == link


async def test_a_guest_has_no_hint_unless_allowed_and_is_told_of_removal():
    async with hosting(**TABLE) as room, as_guest(room.link) as pilot:
        room.set_table(pilot.app.session.settings, hints=False, watch=False)
        room.start()
        await shows(pilot.app, "f friends")
        assert "hint" not in text(pilot.app)
        room.remove(state(pilot.app).lobby.you)
        await shows(pilot.app, "The host has removed you")
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, MenuScreen)


async def test_a_sum_is_taken_back_when_the_turn_has_been_played():
    async with as_host(sums=True) as pilot:
        await pilot.press("enter")
        await until(lambda: asked(pilot.app))
        table, move = pilot.app.screen.table, asked(pilot.app).move
        table.hand.action_pick(0)
        await at(pilot.app, SumDialog)
        dialog = pilot.app.screen
        table._link.send(PlayCard(0, move, 1))
        await until(lambda: dialog not in pilot.app.screen_stack)


async def test_a_wrong_link_ends_the_command_but_is_a_dialog_from_the_menu():
    async with hosting() as room:
        app = make_app(start=lambda app: app.go(OpenEntry(JOIN, person("Ben"), room.link + "x", False)))
        async with app.run_test():
            await until(lambda: app.failure)
        assert "no room with that code" in str(app.failure)
    async with running(place="join") as pilot:
        await pilot.press("x", "enter", "B", "enter")
        await shows(pilot.app, "x is not a room's link")
        assert pilot.app.failure is None


async def test_the_host_can_put_another_address_in_the_link(monkeypatch):
    """Both names stand for loopback."""
    monkeypatch.setattr(
        "ono99_tui.features.friends.net.addresses.own_addresses", lambda: ["127.0.0.1", "second"]
    )
    listen = RoomServer.listen
    monkeypatch.setattr(
        RoomServer, "listen", lambda server, _address, port: listen(server, "127.0.0.1", port)
    )
    async with running(place="host", **TABLE) as pilot:
        await at(pilot.app, LobbyScreen)
        first = state(pilot.app).link
        await pilot.press("up", "right")
        await shows(pilot.app, first.replace("127.0.0.1", "second"))
        async with visiting(first, ""):
            await shows(pilot.app, "Player 2")


async def test_a_screen_that_has_fallen_behind_catches_up(monkeypatch):
    """At this speed one card would take hours."""
    monkeypatch.setitem(TEMPO, "slow", 1e5)
    monkeypatch.setattr("ono99_tui.host.game_loop.PATIENCE", 0)
    async with hosting(**TABLE) as room:
        app = make_app(
            start=lambda app: app.go(OpenEntry(JOIN, person("Dot"), room.link, True)), speed="slow"
        )
        async with app.run_test():
            await at(app, LobbyScreen)
            room.start()
            await at(app, FriendsGame)
            await follow(await room.next_game(), until=lambda scene: scene.move >= 10)
            await until(lambda: app.screen.table.feed.scene.move >= 6)
            assert app.screen.table.feed.scene.move < 10


async def test_a_guest_reacts_and_can_mute(monkeypatch):
    monkeypatch.setattr("ono99_tui.features.friends.net.room.REACTION_SECONDS", 600)
    async with (
        hosting(watch=True, seats=(PERSON, PERSON)) as room,
        visiting(room.link, "Cas") as cas,
        as_guest(room.link) as pilot,
    ):
        room.start()
        await at(pilot.app, FriendsGame)
        await pilot.press("6")
        lobby = await lobby_where(room, lambda lobby: lobby.attendees[2].reaction)
        assert lobby.attendees[2].reaction.kind == "phew"
        cas.act(React("sorry"))
        seats = pilot.app.screen.table.seats
        await until(lambda: {panel.says for panel in seats} == {"Phew!", "Sorry!"})
        await pilot.press("f")
        await shows(pilot.app, "Options…")
        await pilot.press("2")
        await shows(pilot.app, "Reactions")
        await pilot.press("down", "down", "left", "escape", "escape")
        await until(lambda: {panel.says for panel in seats} == {""})


async def test_a_guest_is_told_that_a_bot_plays_and_takes_over():
    async with (
        hosting(watch=True, seats=(PERSON, PERSON)) as room,
        as_guest(room.link) as pilot,
        visiting(room.link, "Cas") as cas,
    ):
        room.start()
        await at(pilot.app, FriendsGame)
        room.cover(1)
        await follow(await cas.next_game(), until=lambda scene: scene.move >= 2)
        await shows(pilot.app, "A bot played")
        await pilot.press("enter")
        await presences(room, *[Presence.HERE] * 3)


async def test_the_last_seconds_of_the_clock_show_at_the_seat(monkeypatch):
    monkeypatch.setattr("ono99_tui.features.friends.net.turn_watch.SECOND", 600)
    monkeypatch.setattr("ono99_tui.features.friends.net.turn_watch._TO_SEE_A_DEAL", 0)
    monkeypatch.setattr("ono99_tui.features.friends.net.turn_watch.COUNTDOWN", 15)
    async with as_host(seats=(PERSON, PERSON)) as pilot, visiting(state(pilot.app).link, "Ben"):
        await shows(pilot.app, "Ben")
        await click(pilot, "15 s")
        await until(lambda: state(pilot.app).lobby.clock == 15)
        await click(pilot, "Start")
        await shows(pilot.app, "15 s ━")


async def test_the_host_gives_a_seat_to_someone_on_another_device():
    async with as_host(watch=True) as pilot:
        async with knocking(link := state(pilot.app).link):
            await shows(pilot.app, "Ben")
            await pilot.press("enter")
            await at(pilot.app, FriendsGame)
        await until(lambda: state(pilot.app).guests[0].presence is Presence.AWAY)
        async with asking(link, "Ben") as ben:
            await shows(pilot.app, "give Ben's seat")
            await pilot.press("g")
            assert (await ben.until("start"))["own_seats"] == [0]
            assert "asks to join" not in text(pilot.app)


async def test_a_request_leaves_the_host_their_keys_and_is_answered_by_key_or_mouse():
    async with as_host() as pilot, knocking(link := state(pilot.app).link), asking(link, "ben") as first:
        await shows(pilot.app, "ben asks to join")
        await pilot.press("enter")
        await at(pilot.app, FriendsGame)
        await shows(pilot.app, "ben asks to join")
        async with asking(link, "Ann") as second:
            await pilot.press("f")
            await shows(pilot.app, "(1/2) ben asks to join")
            await pilot.press("n", "escape")
            await first.until("farewell", why="removed", detail="refused")
            await shows(pilot.app, "Ann asks to join")
            await click(pilot, "let in as new")
            assert (await second.until("start"))["own_seats"] == []


async def test_a_guest_keeps_the_result_until_they_go_on_and_can_get_back_to_it(monkeypatch):
    monkeypatch.setattr("ono99_tui.features.friends.screens.navigation.RESULT_SECONDS", 600)
    async with hosting(watch=True, **TABLE) as room, as_guest(room.link) as pilot:
        room.start()
        await play_to_the_standings(pilot)
        assert pilot.app.screen.styles.background.a < 1, "the table should show behind the result"
        room.start()
        await shows(pilot.app, "The next game has begun.")
        await pilot.press("enter")
        await at(pilot.app, FriendsGame)
        await pilot.press("f")
        await shows(pilot.app, "3 Last result")
        await pilot.press("3")
        await shows(pilot.app, "Game over")


async def test_a_guest_with_no_name_is_asked_for_one():
    async with hosting() as room:
        app = make_app(start=lambda app: app.go(OpenEntry(JOIN, person(" "), room.link, False)))
        async with app.run_test() as pilot:
            await shows(app, "What is your name?")
            await pilot.press("B", "o", "enter")
            await lobby_where(room, lambda lobby: names(lobby) == ["Ann", "Bo"])


async def test_a_reaction_gives_way_to_a_key_that_the_player_has_chosen():
    async with as_host(keys=(("hint", "5"),)) as pilot:
        await pilot.press("enter")
        await at(pilot.app, FriendsGame)
        game = pilot.app.screen
        assert [game.check_action("react", (kind,)) for kind in ("ono", "phew")] == [False, True]
        assert [key for key, _words, _action in game.table.prompt.idle] == ["", *"67890"]


async def test_the_host_copies_the_link(clipboard):
    async with as_host() as pilot:
        await shows(pilot.app, "Copy")
        await click(pilot, "Copy")
        await shows(pilot.app, "Copied!")
        assert clipboard == [state(pilot.app).link]
