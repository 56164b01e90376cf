"""`ono99-tui ladder`, `lessons` and `daily`: each goes straight to one place."""

from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from ono99_tui.cli.launch import Launcher
from ono99_tui.cli.options import add_display_options
from ono99_tui.text import _

if TYPE_CHECKING:
    from ono99_tui.cli.options import Commands


def add_to(commands: "Commands") -> None:
    for place, summary in (
        ("ladder", _("meet the twelve characters, one by one")),
        ("lessons", _("practise the coach's lessons")),
        ("daily", _("play today's deal, which is the same for everyone")),
    ):
        parser = commands.add_parser(place, help=summary, description=summary)
        parser.add_argument("--name", help=_("who plays"))
        if place == "daily":
            parser.add_argument(
                "--date", type=_earlier_day, metavar="YYYY-MM-DD", help=_("an earlier day's deal")
            )
        add_display_options(parser)
        parser.set_defaults(run=run, place=place, date=None)


def run(args: Namespace) -> int:
    return Launcher(args).go_to(args.place, args.name, args.date)


def _earlier_day(text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)) <= date.today():
            return day
    message = _("{text!r} is not allowed: choose a date as YYYY-MM-DD, no later than {today}")
    raise ArgumentTypeError(message.format(text=text, today=date.today()))
