"""`ono99-tui bots`."""

import json
from argparse import Namespace

from ono99_tui.launch.options import Parser
from ono99_tui.table.bots import BUILT_IN, installed, short_name
from ono99_tui.table.cast import CAST, level_of
from ono99_tui.text import _
from ono99_tui.text.names import bot_description, bot_name, printable


def configure(parser: Parser) -> None:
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
            _("rung {number}").format(number=_rung(bot)) if bot in CAST else "",
            bot_name(level_of(bot) or ""),
            bot_description(bot) if bot in BUILT_IN else entry.value,
        )
        for bot, entry in installed().items()
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(printable("  ".join(map(str.ljust, row, widths))).rstrip() for row in rows)


def _rung(bot: str) -> int | None:
    return CAST.index(bot) + 1 if bot in CAST else None
