"""Puzzles: with every card face up, force Orla to bust in a set number of plays."""

from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place, Subcommand
from ono99_tui.text import N_

PLACE = Place(
    "puzzles",
    Lazy(__name__, "screens.solving.open_puzzles"),
    Lazy(__name__, "lines.solve"),
    menu=(
        MenuRow(
            "main",
            N_("Puzzles"),
            N_("Every card face up. Make Orla bust."),
            N_("No luck: one card wins. They grow harder as you solve them."),
            key="z",
            standing=Lazy(__name__, "standing.standing"),
        ),
    ),
    typed=LineCommand(N_("puzzles")),
    command=Subcommand(N_("solve puzzles, with every card face up"), Lazy(__name__, "command.configure")),
    schema=Lazy(__name__, "progress.SCHEMA"),
)
OF_THE_DAY = Place(
    "puzzle",
    Lazy(__name__, "screens.solving.open_day"),
    Lazy(__name__, "lines.solve_day"),
    menu=(
        MenuRow(
            "main",
            N_("Today"),
            N_("New puzzle"),
            N_("The same puzzle for everyone: easy on Monday, hardest on Sunday."),
            key="d",
            standing=Lazy(__name__, "standing.standing_today"),
        ),
    ),
    typed=LineCommand(N_("puzzle")),
)
