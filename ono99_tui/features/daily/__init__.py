"""The daily deal: one short game a day, the same for everyone."""

from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place, Subcommand
from ono99_tui.text import N_

_OPEN = Lazy(__name__, "mode.open_daily")
PLACE = Place(
    "daily",
    _OPEN,
    _OPEN,
    menu=(
        MenuRow(
            "main",
            N_("Today"),
            N_("Daily deal"),
            N_("One short game a day, with the same cards for everyone."),
            key="t",
            standing=Lazy(__name__, "standing.standing"),
        ),
    ),
    typed=LineCommand(N_("daily")),
    command=Subcommand(
        N_("play today's deal, which is the same for everyone"), Lazy(__name__, "command.configure")
    ),
    mode=Lazy(__name__, "mode.MODE"),
)
CALENDAR = Place(
    "calendar",
    Lazy(__name__, "calendar_screen.open_calendar"),
    Lazy(__name__, "lines.choose_day"),
    menu=(MenuRow("games", N_("Calendar"), N_("The daily deals of earlier days."), key="c"),),
    typed=LineCommand(N_("calendar")),
)
