"""Learn to play: one guided round on the real table."""

from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place
from ono99_tui.text import N_

PLACE = Place(
    "learn",
    Lazy(__name__, "screens.open_tutorial"),
    Lazy(__name__, "lines.learn"),
    menu=(
        MenuRow(
            "newcomer",
            N_("New here?"),
            N_("Learn to play. It takes a minute."),
            N_("One guided round on the real table."),
            key="i",
        ),
        MenuRow("learn", N_("Learn to play"), N_("One guided round."), key="i"),
    ),
    typed=LineCommand(N_("learn"), greeting=N_("New here? Type learn for one guided round.")),
)
