"""The arena plays bots against each other, many games at a time."""

import math
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from ono99_tui.app.features import EntryPoint, Subcommand
from ono99_tui.cli.options import Parser, add_rules_options, add_seed, add_twist, add_word, whole_number
from ono99_tui.engine.rules import STANDARD
from ono99_tui.i18n import N_, _


def configure(parser: Parser) -> None:
    """Add the options of the `arena` command to its parser."""
    parser.add_argument(
        "bots",
        nargs="+",
        metavar="BOT",
        help=_("an installed bot, file.py or file.py:Class; repeat for each seat"),
    )
    parser.add_argument(
        "--games", type=whole_number(1, 10**9), default=1000, metavar="N", help=_("how many games (1000)")
    )
    add_seed(parser, _("the same seed gives the same result"))
    add_rules_options(parser, STANDARD.name)
    add_twist(parser)
    parser.add_argument(
        "--jobs", type=whole_number(1, 1024), metavar="N", help=_("how many processes (one for each core)")
    )
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=math.inf,
        metavar="SECONDS",
        help=_("a bot that takes longer over one answer is at fault"),
    )
    parser.add_argument("--pairs", action="store_true", help=_("let every two bots play --games games"))
    add_word(
        parser,
        "--on-fault",
        ("stop", "forfeit"),
        _("whether a bot's fault stops all, or loses that game"),
        "stop",
    )
    parser.add_argument("--explain", action="store_true", help=_("show which mistakes cost each bot most"))
    parser.add_argument("--save", type=Path, metavar="DIR", help=_("keep some of the games there, to replay"))
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))
    parser.set_defaults(run=_run)


def _run(args: Namespace) -> int:
    from ono99_tui.features.arena.run import run

    return run(args)


def _seconds(text: str) -> float:
    """Parse the value of `--time-limit`, which must be a finite number above 0."""
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    message = _("{text!r} is not allowed: give a number of seconds above 0, such as 0.5")
    raise ArgumentTypeError(message.format(text=text))


ARENA = EntryPoint("arena", command=Subcommand(N_("let bots play each other"), configure))
