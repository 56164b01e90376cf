"""The options that set a table, and the table that they ask for."""

from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from ono99_tui.engine.rules import MAX_PLAYERS, MIN_PLAYERS, STANDARD
from ono99_tui.engine.seats import PERSON
from ono99_tui.engine.twists import TWISTS
from ono99_tui.launch.launcher import Launcher
from ono99_tui.launch.options import (
    Parser,
    UsageError,
    add_rules_options,
    add_word,
    check_tokens,
    check_twist,
    person_name,
    whole_number,
)
from ono99_tui.settings.declarations import NO_TWIST, Settings
from ono99_tui.settings.seating import caught_up
from ono99_tui.table.bots import BUILT_IN, BotError, find
from ono99_tui.table.cast import DEFAULT_LEVEL, LEVELS, newcomers
from ono99_tui.text import _


def add_table_options(parser: Parser, name_help: str) -> None:
    parser.add_argument(
        "--players",
        type=whole_number(MIN_PLAYERS, MAX_PLAYERS),
        metavar="N",
        help=_("how many seats, 2 to 8"),
    )
    add_word(parser, "--difficulty", LEVELS, _("the level of the bots"))
    parser.add_argument(
        "--bot",
        action="append",
        default=[],
        help=_("an installed bot or file.py:Class; repeat for each seat"),
    )
    parser.add_argument("--name", type=person_name, action="append", default=[], help=name_help)
    add_rules_options(parser)


def prepare(args: Namespace) -> tuple[Launcher, Settings]:
    args.bot = [find(spec) or spec for spec in args.bot]
    launcher = Launcher(args, trusted_bots=args.bot)
    table = table_for(args, launcher.settings)
    for spec in dict.fromkeys(args.bot):
        _try_out(spec)
    if args.name:  # last, so that a command that is refused adds nobody
        table = replace(table, people=tuple(launcher.people.named(name).id for name in args.name))
    return launcher, caught_up(table, launcher.people)


def table_for(args: Namespace, last: Settings) -> Settings:
    """The table that the flags ask for. Anything that they do not set comes from the saved settings."""
    table = replace(last, seats=_line_up(args, last))
    if args.rules:  # --rules also resets the saved house rules and twist
        table = replace(
            table,
            rules=args.rules,
            twist=NO_TWIST,
            tokens=Settings.tokens,
            stop_at_zero=False,
            pass_double=False,
        )
    if args.twist in TWISTS:
        check_twist(args.rules)
        table = replace(table, rules=STANDARD.name)
    table = replace(table, twist=args.twist or table.twist)
    edition = table.table_rules
    check_tokens(edition, args.tokens)
    if args.tokens is not None:
        table = replace(table, tokens=args.tokens)
    if len(table.seats) > edition.max_players:
        message = _(
            "the {edition} rules seat {least} to {most} players, not {count}: change --players or --rules"
        )
        most, count = edition.max_players, len(table.seats)
        raise UsageError(
            message.format(edition=edition.twist or edition.name, least=MIN_PLAYERS, most=most, count=count)
        )
    return table


def _line_up(args: Namespace, last: Settings) -> tuple[str, ...]:
    if not (args.name or args.bot):
        table = replace(last, seats=last.seats_for(args.players or len(last.seats)))
        return table.seats_at(args.difficulty) if args.difficulty else table.seats
    named = [PERSON] * max(len(args.name), 1) + args.bot
    players = args.players or (len(named) if args.bot else max(len(named), len(last.seats)))
    if len(named) > players:
        message = _(
            "--name and --bot fill {count} seats, but --players is {players}: raise it or leave it out"
        )
        raise UsageError(message.format(count=len(named), players=players))
    return (*named, *newcomers(args.difficulty or last.level or DEFAULT_LEVEL, players - len(named), named))


def _try_out(spec: str) -> None:
    """Say what is wrong with a bot before the screen opens."""
    if spec not in BUILT_IN:
        from ono99_tui.table.bot_process import BotProcess

        try:
            with closing(BotProcess(spec, seed=0, seat=0)) as bot:
                bot.load()
        except BotError as error:
            raise UsageError(f"{spec}: {error}") from None
