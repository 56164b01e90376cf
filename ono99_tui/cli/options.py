"""Defines the options that several commands share, and a parser whose errors fit on one line."""

import argparse
from collections.abc import Callable, Sequence
from datetime import date
from itertools import pairwise
from typing import NoReturn

from ono99_tui.characters.cast import LEVELS
from ono99_tui.engine.record import MAX_SEED
from ono99_tui.engine.rules import EDITIONS, MAX_PLAYERS, MAX_TOKENS, MIN_PLAYERS, STANDARD, TWISTS, Rules
from ono99_tui.i18n import AUTO, _, find_language, languages
from ono99_tui.settings.declarations import SPEEDS
from ono99_tui.text.dates import read_day
from ono99_tui.text.names import name_problem


class UsageError(Exception):
    """This is raised when the user asks for the impossible. The message gives the cause and the fix."""


class Parser(argparse.ArgumentParser):
    """A `Parser` is an argument parser that raises `UsageError`, where argparse would print and exit."""

    def __init__(self, prog: str, description: str | None = None, **others: object) -> None:
        # Abbreviations are off, because a new flag would break the scripts that used them.
        super().__init__(prog, description=description, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        help_hint = (
            ""
            if message.startswith("argument ")
            else f"; {_('see {command}').format(command=self.prog)} --help"
        )
        raise UsageError(message.removeprefix("argument ") + help_hint)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Return an argparse type that accepts a whole number from `least` to `most`."""

    def read(text: str) -> int:
        try:
            if least <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        message = _("{text!r} is not allowed: choose a whole number from {least} to {most}")
        raise argparse.ArgumentTypeError(message.format(text=text, least=least, most=most))

    return read


def _in_any_case(text: str, allowed: Sequence[str]) -> str | None:
    return text.lower() if text.lower() in allowed else None


def add_word(
    parser: Parser,
    flag: str,
    allowed: Sequence[str],
    help: str,
    default: object = None,
    find: Callable[[str, Sequence[str]], str | None] = _in_any_case,
    metavar: str = "",
) -> None:
    """Add an option that takes one of the `allowed` words. `find` matches the typed text to a word."""

    def read(text: str) -> str:
        if (word := find(text, allowed)) is None:
            message = _("{text!r} is not allowed: choose from {options}")
            raise argparse.ArgumentTypeError(message.format(text=text, options=", ".join(allowed)))
        return word

    parser.add_argument(flag, type=read, metavar=metavar or "|".join(allowed), help=help, default=default)


def add_seed(parser: Parser, help: str) -> None:
    parser.add_argument("--seed", type=whole_number(0, MAX_SEED), metavar="N", help=help)


def day_up_to_today(text: str) -> date:
    """Parse an argument as a date that is no later than today."""
    try:
        return read_day(text)
    except ValueError as why:
        raise argparse.ArgumentTypeError(str(why)) from None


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
        help=_("an installed bot, file.py or file.py:Class; repeat for each seat"),
    )
    parser.add_argument("--name", type=person_name, action="append", default=[], help=name_help)
    add_rules_options(parser)


def add_rules_options(parser: Parser, default: str | None = None) -> None:
    add_word(parser, "--rules", list(EDITIONS), _("the edition"), default)
    parser.add_argument(
        "--tokens", type=whole_number(0, MAX_TOKENS), metavar="N", help=_("tokens each, 0 to 5")
    )


def add_twist(parser: Parser) -> None:
    add_word(
        parser, "--twist", list(TWISTS), _("another deck or limit: see the command twists"), metavar="NAME"
    )


def check_twist(edition: str | None) -> None:
    """Raise `UsageError` if this edition cannot have a twist."""
    if edition not in (None, STANDARD.name):
        raise UsageError(_("a twist changes the standard rules: leave out --twist or --rules"))


def check_tokens(edition: Rules, tokens: int | None) -> None:
    """Raise `UsageError` if tokens were asked for in an edition that has none."""
    if tokens is not None and not edition.can_bust:
        message = _("the {edition} rules have no tokens: leave out --tokens, or choose other --rules")
        raise UsageError(message.format(edition=edition.name))


def add_display_options(parser: Parser) -> None:
    """Add `--speed`, `--lang`, `--ascii` and `--plain`, which work before or after a command.

    They have no defaults, because the command's default would overwrite a value given before the command.
    """
    unset = argparse.SUPPRESS
    add_word(parser, "--speed", SPEEDS, _("how fast the bots play"), unset)
    add_word(parser, "--lang", languages(), _("the language"), unset, find_language)
    parser.add_argument("--ascii", action="store_true", default=unset, help=_("draw in ASCII alone"))
    parser.add_argument(
        "--plain",
        action="store_true",
        default=unset,
        help=_("play in lines of text, for screen readers and pipes"),
    )


def language_asked_for(argv: Sequence[str]) -> str:
    """Return the language of `--lang` before parsing, so that help and errors are in that language too."""
    words = [part for word in argv for part in word.split("=", 1)]
    asked = [find_language(code, languages()) for flag, code in pairwise(words) if flag == "--lang"]
    return asked[-1] if asked and asked[-1] else AUTO


def person_name(text: str) -> str:
    """Return an argument unchanged if it is a valid name, or else raise argparse's error."""
    if problem := name_problem(text):
        raise argparse.ArgumentTypeError(problem)
    return text


def add_player_options(parser: Parser) -> None:
    parser.add_argument("--name", type=person_name, help=_("who plays"))
    add_display_options(parser)
