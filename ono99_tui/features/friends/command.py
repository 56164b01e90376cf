"""`ono99-tui host` and `ono99-tui join`."""

from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from dataclasses import replace

from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.features.friends import HOST, JOIN
from ono99_tui.features.friends.connection import LONGEST_CLOCK, SHORTEST_CLOCK, HostOptions
from ono99_tui.frontend.places import OpenPlace
from ono99_tui.launch.launcher import Launcher
from ono99_tui.launch.options import (
    Parser,
    UsageError,
    add_display_options,
    add_twist,
    person_name,
    whole_number,
)
from ono99_tui.launch.table_options import add_table_options, prepare
from ono99_tui.text import _


def configure_host(parser: Parser) -> None:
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
    parser.add_argument("link", metavar="LINK", help=_("the link on the host's screen"))
    parser.add_argument("--name", type=person_name, help=_("your name"))
    parser.add_argument("--watch", action="store_true", help=_("watch, and take no seat"))
    add_display_options(parser)
    parser.set_defaults(run=join)


def host(args: Namespace) -> int:
    if len(args.name) > 1:
        raise UsageError(_("give --name once: friends give their own names when they join"))
    launcher, table = prepare(args)
    if args.people:
        if args.people > (most := table.table_rules.max_players):
            message = _("the {edition} rules seat at most {most} people: change --people or --rules")
            raise UsageError(message.format(edition=table.table_rules.twist or table.rules, most=most))
        table = replace(table, seats=table.seats_for(max(args.people, len(table.seats))))
    options = HostOptions(args.watch, args.people, args.listen, args.port, args.public_url, args.clock)
    return launcher.open_alone(OpenPlace(HOST, launcher.people.get(table.people[0]), table, options))


def join(args: Namespace) -> int:
    launcher = Launcher(args)
    return launcher.open_alone(OpenPlace(JOIN, launcher.choose_player(args.name), args.link, args.watch))


def _public_url(text: str) -> str:
    """The table's code is added to its end, and the whole must be a link that `join` takes."""
    from urllib.parse import urlsplit

    with suppress(ValueError):
        url = urlsplit(text)
        plain = text.isascii() and text.isprintable() and not set(text) & set(" ?#@")
        if plain and url.scheme in ("http", "https") and url.hostname and url.port != 0:
            return url.geturl()
    message = _("{text!r} is not allowed: give an http or https address, such as https://example.org")
    raise ArgumentTypeError(message.format(text=text))
