"""`ono99-tui twists`."""

import json
from argparse import Namespace

from ono99_tui.engine.twists import TWISTS
from ono99_tui.launch.options import Parser
from ono99_tui.text import _
from ono99_tui.text.twists import twist_line


def configure(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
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
