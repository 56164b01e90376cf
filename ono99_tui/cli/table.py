"""Turns the options that set the table, such as `--players` and `--bot`, into settings."""

from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from ono99_tui.characters.cast import DEFAULT_LEVEL, newcomers
from ono99_tui.cli.launcher import Launcher
from ono99_tui.cli.options import UsageError, check_tokens, check_twist
from ono99_tui.engine.record import PERSON
from ono99_tui.engine.rules import MIN_PLAYERS, STANDARD, TWISTS
from ono99_tui.host.bots import BUILT_IN, BotError, find
from ono99_tui.i18n import _
from ono99_tui.settings.declarations import NO_TWIST, Settings
from ono99_tui.settings.preferences import with_current_people


def launcher_and_table(args: Namespace, *, bots_only: bool = False) -> tuple[Launcher, Settings]:
    """Check the table options and the bots that they name. Return a launcher and the table's settings."""
    args.bot = [find(spec) or spec for spec in args.bot]
    launcher = Launcher(args, trusted_bots=args.bot)
    table = table_for(args, launcher.settings, bots_only=bots_only)
    for spec in dict.fromkeys(args.bot):
        _try_out(spec)
    if args.name:  # This comes last, so that a command that is refused adds nobody to the database.
        table = replace(table, people=tuple(launcher.people.named(name).id for name in args.name))
        launcher.settings = replace(launcher.settings, people=table.people)
    return launcher, with_current_people(table, launcher.people)


def table_for(args: Namespace, last: Settings, *, bots_only: bool = False) -> Settings:
    """Return the settings that the flags ask for. Anything that they do not set comes from `last`."""
    table = replace(last, seats=_line_up(args, last, bots_only=bots_only))
    if args.rules:  # An edition given with --rules also resets the saved house rules and twist.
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


def _line_up(args: Namespace, last: Settings, *, bots_only: bool) -> tuple[str, ...]:
    """Return who sits in each seat, given `--players`, `--difficulty`, `--name` and `--bot`."""
    if not (args.name or args.bot or bots_only):
        table = replace(last, seats=last.seats_for(args.players or len(last.seats)))
        return table.seats_at(args.difficulty) if args.difficulty else table.seats
    named = [PERSON] * max(len(args.name), not bots_only) + args.bot
    players = args.players or (max(len(named), MIN_PLAYERS) if args.bot else max(len(named), len(last.seats)))
    if len(named) > players:
        message = _(
            "--name and --bot fill {count} seats, but --players is {players}: raise it or leave it out"
        )
        raise UsageError(message.format(count=len(named), players=players))
    return (*named, *newcomers(args.difficulty or last.level or DEFAULT_LEVEL, players - len(named), named))


def _try_out(spec: str) -> None:
    """Load a bot that is not built in, and raise `UsageError` if that fails, before the screen opens."""
    if spec not in BUILT_IN:
        from ono99_tui.host.outside.process import BotProcess

        try:
            with closing(BotProcess(spec, seed=0, seat=0)) as bot:
                bot.load()
        except BotError as error:
            raise UsageError(f"{spec}: {error}") from None
