"""What each person's finished games add up to."""

from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place, Subcommand
from ono99_tui.text import N_

PLACE = Place(
    "stats",
    Lazy(__name__, "screens.open_statistics"),
    Lazy(__name__, "lines.tell_statistics"),
    menu=(MenuRow("games", N_("Statistics"), N_("How you have done so far."), key="s"),),
    typed=LineCommand(N_("stats"), leaves_game=False),
    command=Subcommand(N_("tell how you have done so far"), Lazy(__name__, "command.configure")),
)
