"""Declares the puzzles, the puzzle of the day and the `puzzles` command.

In a puzzle every card lies face up, and the player must make Orla bust in a set number of plays.
"""

import json
import random
from argparse import ArgumentTypeError, Namespace
from datetime import date
from typing import TYPE_CHECKING

from ono99_tui.app.features import EntryPoint, Key, LineCommand, MenuRow, Subcommand
from ono99_tui.cli.launcher import Launcher
from ono99_tui.cli.options import (
    Parser,
    UsageError,
    add_player_options,
    add_seed,
    day_up_to_today,
    whole_number,
)
from ono99_tui.features.puzzles.maker import code_of, finish, read_shared, search
from ono99_tui.features.puzzles.progress import SCHEMA, album_part, menu_progress, menu_progress_today
from ono99_tui.features.puzzles.solver import ORLA, PLAY_COUNTS, YOU, Position, best_card
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person

if TYPE_CHECKING:
    from ono99_tui.features.puzzles.session import Wanted
    from ono99_tui.line_mode.app import LineMode
    from ono99_tui.tui.navigator import Navigator


def configure(parser: Parser) -> None:
    """Add the options of the `puzzles` command to its parser."""
    add_player_options(parser)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--code", type=_coded, metavar="CODE", help=_("play the puzzle with this code"))
    which.add_argument("--date", type=day_up_to_today, metavar="DAY", help=_("play that day's puzzle"))
    which.add_argument("--list", type=whole_number(0, 10_000), metavar="N", help=_("print N puzzles as JSON"))
    parser.add_argument(
        "--level",
        type=whole_number(PLAY_COUNTS[0], PLAY_COUNTS[-1]),
        metavar="2..6",
        help=_("with --list: how many plays"),
    )
    add_seed(parser, _("with --list: the same number gives the same puzzles"))
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    """Open the puzzles, or print some as JSON if `--list` is given. Return the exit status."""
    if args.list is None:
        if (args.level, args.seed) != (None, None):
            raise UsageError(_("--level and --seed go with --list: add --list N, or leave them out"))
        return Launcher(args).enter(PUZZLES, args.name, args.code or args.date)
    seed = random.getrandbits(64) if args.seed is None else args.seed
    searches = (search(args.level or PLAY_COUNTS[0], seed, number) for number in range(args.list))
    print(json.dumps([_listed(finish(each)) for each in searches]))
    return 0


def _listed(puzzle: Position) -> dict[str, object]:
    """Return the puzzle as an entry in the JSON of `--list`."""
    return {
        "code": code_of(puzzle),
        "total": puzzle.total,
        "hand": puzzle.hands[YOU],
        "opponent": puzzle.hands[ORLA],
        "pile": puzzle.pile,
        "plays": puzzle.left,
        "answer": best_card(puzzle),
    }


def _coded(text: str) -> Position | date:
    """Parse the value of `--code` into its puzzle."""
    if puzzle := read_shared(text):
        return puzzle
    message = _("{text!r} is not a puzzle's code: check it for a slip, or ask for it again")
    raise ArgumentTypeError(message.format(text=text))


async def _open_puzzles(app: "Navigator", player: Person, wanted: "Wanted" = None) -> None:
    from ono99_tui.features.puzzles.screens import open_puzzles

    await open_puzzles(app, player, wanted)


async def _solve(lines: "LineMode", player: Person, wanted: "Wanted" = None) -> None:
    from ono99_tui.features.puzzles.lines import solve

    await solve(lines, player, wanted)


async def _open_day(app: "Navigator", player: Person, day: date | None = None) -> None:
    await _open_puzzles(app, player, day or date.today())


async def _solve_day(lines: "LineMode", player: Person, day: date | None = None) -> None:
    await _solve(lines, player, day or date.today())


async def _open_ideas(app: "Navigator", person: Person) -> None:
    from ono99_tui.features.puzzles.ideas_page import IdeasPage

    IdeasPage(app.session, person).show(app)


ANOTHER = Key("another", "n", at_the_table=True, need=8, listed_before="log")
IDEAS = EntryPoint("ideas", _open_ideas, menu=(MenuRow("album", N_("Puzzles"), key="x"),))
PUZZLES = EntryPoint(
    "puzzles",
    _open_puzzles,
    _solve,
    menu=(
        MenuRow(
            "practice",
            N_("Puzzles"),
            N_("Every card face up. Make Orla bust."),
            key="z",
            progress=menu_progress,
        ),
    ),
    typed=LineCommand(N_("puzzles")),
    command=Subcommand(N_("solve puzzles, with every card face up"), configure),
    schema=SCHEMA,
    album=album_part,
    keys=(ANOTHER,),
)
OF_THE_DAY = EntryPoint(
    "puzzle",
    _open_day,
    _solve_day,
    menu=(MenuRow("today", N_("Puzzle"), key="d", progress=menu_progress_today),),
    typed=LineCommand(N_("puzzle")),
)
