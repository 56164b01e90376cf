"""`ono99-tui puzzles`."""

import json
import random
from argparse import ArgumentTypeError, Namespace

from ono99_tui.features.puzzles import PLACE
from ono99_tui.features.puzzles.codes import code_of, read_code
from ono99_tui.features.puzzles.maker import finish, search
from ono99_tui.features.puzzles.position import LEVELS, ORLA, YOU, Position
from ono99_tui.features.puzzles.solver import best_card
from ono99_tui.launch.launcher import Launcher
from ono99_tui.launch.options import (
    Parser,
    UsageError,
    add_place_options,
    add_seed,
    earlier_day,
    whole_number,
)
from ono99_tui.text import _


def configure(parser: Parser) -> None:
    add_place_options(parser)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--code", type=_coded, metavar="CODE", help=_("play the puzzle with this code"))
    which.add_argument("--date", type=earlier_day, metavar="YYYY-MM-DD", help=_("play that day's puzzle"))
    which.add_argument("--list", type=whole_number(0, 10_000), metavar="N", help=_("print N puzzles as JSON"))
    parser.add_argument(
        "--level",
        type=whole_number(LEVELS[0], LEVELS[-1]),
        metavar="2..6",
        help=_("with --list: how many plays"),
    )
    add_seed(parser, _("with --list: the same number gives the same puzzles"))
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    if args.list is None:
        if (args.level, args.seed) != (None, None):
            raise UsageError(_("--level and --seed go with --list: add --list N, or leave them out"))
        return Launcher(args).open_place(PLACE, args.name, args.code or args.date)
    seed = random.getrandbits(64) if args.seed is None else args.seed
    searches = (search(args.level or LEVELS[0], seed, number) for number in range(args.list))
    print(json.dumps([_listed(finish(each)) for each in searches]))
    return 0


def _listed(puzzle: Position) -> dict[str, object]:
    return {
        "code": code_of(puzzle),
        "total": puzzle.total,
        "hand": puzzle.hands[YOU],
        "opponent": puzzle.hands[ORLA],
        "pile": puzzle.pile,
        "plays": puzzle.left,
        "answer": best_card(puzzle),
    }


def _coded(text: str) -> Position:
    if puzzle := read_code(text):
        return puzzle
    message = _("{text!r} is not a puzzle's code: check it for a slip, or ask for it again")
    raise ArgumentTypeError(message.format(text=text))
