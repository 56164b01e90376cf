"""`ono99-tui bots`."""

from argparse import Namespace
from typing import TYPE_CHECKING

from ono99_tui.table.bots import BUILT_IN, installed
from ono99_tui.text import _
from ono99_tui.text.names import bot_description, printable

if TYPE_CHECKING:
    from ono99_tui.cli.options import Commands


def add_to(commands: "Commands") -> None:
    summary = _("list the installed bots")
    commands.add_parser("bots", help=summary, description=summary).set_defaults(run=run)


def run(args: Namespace) -> int:
    """No bot is loaded, so a broken one cannot spoil the list."""
    width = max(map(len, installed()), default=0)
    for name, entry in installed().items():
        print(printable(f"{name:{width}}  {bot_description(name) if name in BUILT_IN else entry.value}"))
    return 0
