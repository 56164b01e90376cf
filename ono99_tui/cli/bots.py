"""`ono99-tui bots`."""

import json
from argparse import Namespace
from typing import TYPE_CHECKING

from ono99_tui.engine.seats import LADDER, level_of
from ono99_tui.table.bots import BUILT_IN, installed, short_name
from ono99_tui.text import _
from ono99_tui.text.names import bot_description, bot_name, printable

if TYPE_CHECKING:
    from ono99_tui.cli.options import Commands


def add_to(commands: "Commands") -> None:
    summary = _("list the installed bots")
    parser = commands.add_parser("bots", help=summary, description=summary)
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    """No bot is loaded, so a broken one cannot spoil the list."""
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
            _("rung {number}").format(number=_rung(bot)) if bot in LADDER else "",
            bot_name(level_of(bot) or ""),
            bot_description(bot) if bot in BUILT_IN else entry.value,
        )
        for bot, entry in installed().items()
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(printable("  ".join(map(str.ljust, row, widths))).rstrip() for row in rows)


def _rung(bot: str) -> int | None:
    return LADDER.index(bot) + 1 if bot in LADDER else None
