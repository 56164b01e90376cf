"""The tour: a run through eight changing tables, with tokens and a bag carried from one to the next."""

from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place, Subcommand
from ono99_tui.text import N_

PLACE = Place(
    "tour",
    Lazy(__name__, "screens.open_tour"),
    Lazy(__name__, "lines.open_tour"),
    menu=(
        MenuRow(
            "main",
            N_("Tour"),
            N_("Eight tables, each with a twist."),
            N_("Choose your way, and fill your bag with rewards."),
            key="r",
            standing=Lazy(__name__, "standing.standing"),
        ),
    ),
    typed=LineCommand(N_("tour")),
    command=Subcommand(
        N_("start a run of eight tables, or continue one"), Lazy(__name__, "command.configure")
    ),
    mode=Lazy(__name__, "mode.MODE"),
    schema=Lazy(__name__, "stored_runs.SCHEMA"),
)
