"""A hosted table that listens nowhere and always looks the same."""

import asyncio
from dataclasses import replace

from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.friends.lobby import (
    Attendee,
    Countdown,
    Doubt,
    ForHost,
    JoinRequest,
    Lobby,
    Presence,
    Reacted,
)
from ono99_tui.features.friends.screens.navigation import FriendsNavigation
from ono99_tui.host.game_loop import Host
from ono99_tui.storage.summary import HOSTED
from tests.positions import fresh, played

NAMES = ("Ben", "Zoë", "Grandpa")


class StillTable:
    inside_wsl = False
    link, addresses = "http://192.168.1.20:9999/kwxm7p", ("192.168.1.20", "10.0.0.7")
    address = addresses[0]

    def __init__(self, game, table, **lobby):
        self._game, self.table = game, table
        guests = [
            Attendee(seat + 1, name, Presence.AWAY if name == "Zoë" else Presence.HERE, False, seat)
            for seat, name in enumerate(NAMES)
        ]
        attendees = (Attendee(0, "Ann", Presence.HERE, bool(game), None), *guests)
        self._lobby = Lobby(attendees, 0, STANDARD, ("cast:kiki",), True, bool(game))
        self._lobby = self._lobby._replace(**lobby)

    async def lobbies(self):
        yield self._lobby
        await asyncio.Event().wait()

    async def next_game(self):
        game, self._game = self._game, None
        return game or await asyncio.Event().wait()

    def _ignore(self, *arguments, **options):
        pass

    async def _do_nothing(self, *arguments):
        pass

    set_table = start = remove = cover = act = set_clock = give_seat = let_in = refuse = close = _ignore
    use_address = left = _do_nothing


def in_the_lobby(app, game=None, **lobby):
    async def host():
        settings = app.session.settings
        return StillTable(game, replace(settings, seats=settings.seats_for(5)), **lobby)

    app.sit_at(navigation := FriendsNavigation(app))
    navigation.host(host)


def at_the_room_table(app):
    """The host sits out, and play waits for Zoë."""
    record = played(fresh(5, 3, names=NAMES), lambda view: view.seat == 1 and view.total > 70)
    in_the_lobby(app, Host(replace(record, kind=HOSTED), None).link())


def among_friends(app, **lobby):
    """The host is Ben, and it is his turn. Zoë has reacted, and the clock is running out."""
    record = played(fresh(4, 3, names=NAMES), lambda view: view.seat == 0 and view.total > 70)
    attendees = (
        Attendee(0, "Ben", Presence.HERE, False, 0),
        Attendee(1, "Zoë", Presence.HERE, False, 1, reaction=Reacted("ono", 1), face="curls"),
        Attendee(2, "Grandpa", Presence.COVERED, False, 2, face="beard"),
    )
    link = Host(replace(record, kind=HOSTED), None).link([0])
    in_the_lobby(app, link, attendees=attendees, countdown=Countdown(0, 4), **lobby)


def asked_about_a_guest(app):
    """It is the host's turn, and Zoë is at the door with another phone."""
    zoe = Attendee(1, "Zoë", Presence.AWAY, False, 1)
    among_friends(app, for_host=ForHost((JoinRequest(7, "Zoë", Doubt.NAME, 1),), (zoe,)))
