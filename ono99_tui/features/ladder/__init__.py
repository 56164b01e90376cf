"""The ladder: the twelve characters head to head, one after another."""

from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place, Subcommand
from ono99_tui.text import N_

PLACE = Place(
    "ladder",
    Lazy(__name__, "screens.open_ladder"),
    Lazy(__name__, "lines.choose_rung"),
    menu=(
        MenuRow(
            "main",
            N_("Ladder"),
            N_("Twelve opponents. How far will you get?"),
            N_("Meet them head to head. Each win opens the next rung."),
            key="l",
            standing=Lazy(__name__, "standing.standing"),
        ),
    ),
    typed=LineCommand(N_("ladder")),
    command=Subcommand(N_("meet the twelve characters, one by one")),
    mode=Lazy(__name__, "mode.MODE"),
)
