"""Lets friends play in one room, each on their own terminal or phone.

This module declares the mode, and the entry points and commands to host and to join.
"""

import re
import secrets
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from ono99_tui.app.features import (
    EntryPoint,
    Key,
    LineCommand,
    MenuRow,
    Mode,
    OpenEntry,
    Subcommand,
)
from ono99_tui.app.features import ordinary_rematch as ordinary_rematch
from ono99_tui.cli.launcher import Launcher
from ono99_tui.cli.options import (
    Parser,
    UsageError,
    add_display_options,
    add_table_options,
    add_twist,
    person_name,
    whole_number,
)
from ono99_tui.cli.table import launcher_and_table
from ono99_tui.engine import Rules
from ono99_tui.engine.record import Seat
from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.features.friends.connection import LONGEST_CLOCK, SHORTEST_CLOCK, HostOptions
from ono99_tui.features.friends.invitation import read_link
from ono99_tui.features.friends.lobby import RoomError
from ono99_tui.host.games import Setup
from ono99_tui.i18n import N_, _
from ono99_tui.settings.declarations import Settings, switch
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import HOSTED, Summary

if TYPE_CHECKING:
    from ono99_tui.line_mode.app import LineMode
    from ono99_tui.tui.navigator import Navigator


FRIENDS_KEY = Key("friends", "f", at_the_table=True, need=7, listed_before="log")
ANSWER_KEYS = tuple(
    Key(id, key, listed_before="log") for id, key in (("let_in", "y"), ("give_seat", "g"), ("refuse", "n"))
)
"""The host answers a guest's request to join with these."""

REACTIONS_SWITCH, SOUND_SWITCH = "reactions", "sound"
SWITCHES = {
    REACTIONS_SWITCH: switch(N_("Reactions"), N_("With friends, their reactions show at their seats.")),
    SOUND_SWITCH: switch(N_("Sound"), N_("With friends, the bell rings when it is your turn."), "bell"),
}


def hosted_game(rules: Rules, seats: tuple[Seat, ...], series: datetime | None) -> Setup:
    """Return the setup of a game with friends, which has a secret deal number."""
    return Setup(rules, seats, HOSTED, _secret_deal(), series=series)


def _secret_deal() -> int:
    """Return a random deal number of 64 bits. A shorter one could be found from one hand and a few plays."""
    return secrets.randbits(64)


async def _host_again_on_screen(app: "Navigator", game: Summary) -> None:
    from ono99_tui.features.friends.routes import host_again_on_screen

    await host_again_on_screen(app, game)


async def _host_again_in_lines(lines: "LineMode", game: Summary) -> None:
    from ono99_tui.features.friends.routes import host_again_in_lines

    await host_again_in_lines(lines, game)


def _forget_unused_rooms() -> None:
    from ono99_tui.features.friends.net.room_files import forget_unused_rooms

    forget_unused_rooms()


MODE = Mode(
    HOSTED,
    deal=hosted_game,
    resume=EntryPoint("host again", _host_again_on_screen, _host_again_in_lines),
    after_delete=_forget_unused_rooms,
    title=N_("With friends"),
    saved=N_("round {round}, {players} players, with friends"),
)


def configure_host(parser: Parser) -> None:
    """Add the options of the `host` command."""
    add_table_options(parser, _("your name"))
    add_twist(parser)
    parser.add_argument(
        "--people",
        type=whole_number(1, MAX_PLAYERS),
        metavar="N",
        help=_("start once this many people sit, you included"),
    )
    parser.add_argument("--watch", action="store_true", help=_("watch, and take no seat"))
    parser.add_argument("--listen", metavar="ADDRESS", help=_("the address of this computer to listen on"))
    parser.add_argument(
        "--port", type=whole_number(0, 65535), metavar="N", help=_("the port; 0 takes any free one")
    )
    parser.add_argument(
        "--public-url",
        type=_public_url,
        metavar="URL",
        help=_("where guests reach you through a tunnel or a proxy"),
    )
    parser.add_argument(
        "--clock",
        type=whole_number(SHORTEST_CLOCK, LONGEST_CLOCK),
        default=0,
        metavar="SECONDS",
        help=_("the time for a turn, after which a safe card is played"),
    )
    add_display_options(parser)
    parser.set_defaults(run=host)


def configure_join(parser: Parser) -> None:
    """Add the options of the `join` command."""
    parser.add_argument("link", metavar="LINK", help=_("the link on the host's screen"))
    parser.add_argument("--name", type=person_name, help=_("your name"))
    parser.add_argument("--watch", action="store_true", help=_("watch, and take no seat"))
    add_display_options(parser)
    parser.set_defaults(run=join)


def host(args: Namespace) -> int:
    """Run the `host` command, and return its exit status."""
    if len(args.name) > 1:
        raise UsageError(_("give --name once: friends give their own names when they join"))
    launcher, table = launcher_and_table(args)
    if args.people:
        if args.people > (most := table.table_rules.max_players):
            message = _("the {edition} rules seat at most {most} people: change --people or --rules")
            raise UsageError(message.format(edition=table.table_rules.twist or table.rules, most=most))
        table = replace(table, seats=table.seats_for(max(args.people, len(table.seats))))
    options = HostOptions(args.watch, args.people, args.listen, args.port, args.public_url, args.clock)
    return launcher.enter_without_menu(OpenEntry(HOST, launcher.people.get(table.people[0]), table, options))


def join(args: Namespace) -> int:
    """Run the `join` command, and return its exit status."""
    launcher = Launcher(args)
    return launcher.enter_without_menu(
        OpenEntry(JOIN, launcher.choose_player(args.name), args.link, args.watch)
    )


def _public_url(text: str) -> str:
    """Check and return the value of `--public-url`.

    The room's code is added to its end, and the whole must be a link that `join` accepts.
    """
    base = re.sub(r"^\w+", lambda scheme: scheme[0].lower(), text).rstrip("/")
    with suppress(RoomError):
        if text.isascii() and read_link(f"{base}/code") == (base, "code"):
            return base
    message = _("{text!r} is not allowed: give an http or https address, such as https://example.org")
    raise ArgumentTypeError(message.format(text=text))


async def _host_on_screen(
    app: "Navigator", player: Person, table: Settings | None = None, options: HostOptions | None = None
) -> None:
    from ono99_tui.features.friends.routes import host_on_screen

    await host_on_screen(app, player, table, options)


async def _host_in_lines(
    lines: "LineMode", player: Person, table: Settings | None = None, options: HostOptions | None = None
) -> None:
    from ono99_tui.features.friends.routes import host_in_lines

    await host_in_lines(lines, player, table, options)


async def _join_on_screen(
    app: "Navigator", player: Person, link: str | None = None, watch: bool = False
) -> None:
    from ono99_tui.features.friends.routes import join_on_screen

    await join_on_screen(app, player, link, watch)


async def _join_in_lines(lines: "LineMode", player: Person, link: str, watch: bool) -> None:
    from ono99_tui.features.friends.routes import join_in_lines

    await join_in_lines(lines, player, link, watch)


FRIENDS = EntryPoint(
    "friends",
    menu=(
        MenuRow(
            "main",
            N_("Friends"),
            N_("Host a room, or join one."),
            N_("Friends play on their own phones or computers, from a link."),
            key="f",
        ),
    ),
)
HOST = EntryPoint(
    "host",
    _host_on_screen,
    _host_in_lines,
    menu=(MenuRow("friends", N_("Host a room"), N_("You get a link to give to your friends."), key="h"),),
    typed=LineCommand(N_("friends")),
    command=Subcommand(N_("open a room for friends on the network"), configure_host),
    mode=MODE,
    keys=(FRIENDS_KEY, *ANSWER_KEYS),
    switches=SWITCHES,
)
JOIN = EntryPoint(
    "join",
    _join_on_screen,
    _join_in_lines,
    menu=(MenuRow("friends", N_("Join a room"), N_("You have a link from a friend."), key="j"),),
    command=Subcommand(N_("join a friend's room"), configure_join),
)
