"""Defines the commands that belong to no feature: `play`, `bots` and `twists`."""

import json
from argparse import Namespace

from ono99_tui.app.features import ordinary_game
from ono99_tui.characters.cast import CAST, level_of, rung_of
from ono99_tui.cli.options import (
    Parser,
    UsageError,
    add_display_options,
    add_seed,
    add_table_options,
    add_twist,
)
from ono99_tui.engine.rules import TWISTS
from ono99_tui.host.bots import BUILT_IN, installed, short_name
from ono99_tui.i18n import _
from ono99_tui.i18n.typed import printable
from ono99_tui.text.names import bot_description, bot_name
from ono99_tui.text.twists import twist_line


def configure_play(parser: Parser) -> None:
    add_table_options(parser, _("your name; repeat for people sharing the keyboard"))
    add_twist(parser)
    add_seed(parser, _("the deal number, to play the same cards again"))
    parser.add_argument("--watch", action="store_true", help=_("seat only bots, and watch their game"))
    add_display_options(parser)
    parser.set_defaults(run=_play)


def _play(args: Namespace) -> int:
    from ono99_tui.cli.table import launcher_and_table

    if args.watch and args.name:
        raise UsageError(_("with --watch only bots play: leave out --name"))
    launcher, table = launcher_and_table(args, bots_only=args.watch)
    return launcher.play(ordinary_game(table, launcher.people.get_each(table.seated), args.seed))


def configure_bots(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))
    parser.set_defaults(run=_list_bots)


def _list_bots(args: Namespace) -> int:
    """Print the installed bots. No bot is loaded, so a broken one cannot spoil the list."""
    print(_as_json() if args.json else _as_table())
    return 0


def _as_json() -> str:
    return json.dumps(
        [{"name": short_name(bot), "level": level_of(bot), "rung": _rung(bot)} for bot in installed()]
    )


def _as_table() -> str:
    rows = [
        (
            short_name(bot),
            _("rung {number}").format(number=_rung(bot)) if bot in CAST else "",
            bot_name(level_of(bot) or ""),
            bot_description(bot) if bot in BUILT_IN else entry.value,
        )
        for bot, entry in installed().items()
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(printable("  ".join(map(str.ljust, row, widths))).rstrip() for row in rows)


def _rung(bot: str) -> int | None:
    return rung_of(bot) if bot in CAST else None


def configure_twists(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))
    parser.set_defaults(run=_list_twists)


def _list_twists(args: Namespace) -> int:
    if args.json:
        print(
            json.dumps(
                [{"name": name, "limit": each.limit, "deck": each.deck} for name, each in TWISTS.items()]
            )
        )
    else:
        width = max(map(len, TWISTS))
        print(*(f"{name:{width}}  {twist_line(name)}" for name in TWISTS), sep="\n")
    return 0
