"""Bots against bots, many games at a time."""

from ono99_tui.frontend.places import Lazy, Place, Subcommand
from ono99_tui.text import N_

PLACE = Place(
    "arena", command=Subcommand(N_("let bots play each other"), Lazy(__name__, "command.configure"))
)
