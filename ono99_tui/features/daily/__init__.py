"""The daily deal: one short game a day, the same for everyone."""

from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place, Subcommand
from ono99_tui.text import N_

_TAKE_UP = Lazy(__name__, "mode.open_daily")
PLACE = Place(
    "daily",
    _TAKE_UP,
    _TAKE_UP,
    menu=(
        MenuRow(
            "main",
            N_("Daily deal"),
            N_("The same cards for everyone today."),
            N_("One short game a day, and a line to send to a friend."),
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
    typed=LineCommand(N_("calendar")),
)
