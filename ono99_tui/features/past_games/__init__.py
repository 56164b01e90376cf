"""The list of games, and their replays."""

from ono99_tui.frontend.places import Lazy, MenuRow, Place, Subcommand
from ono99_tui.text import N_

GAMES = Place(
    "games",
    Lazy(__name__, "screens.listing.open_list"),
    menu=(MenuRow("games", N_("Games"), N_("Continue, replay or review one."), key="g"),),
)
REPLAY = Place(
    "replay",
    Lazy(__name__, "screens.replay.open_replay"),
    Lazy(__name__, "lines.replay"),
    command=Subcommand(N_("step through the record of a game"), Lazy(__name__, "command.configure")),
)
