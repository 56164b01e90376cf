"""The one list of places. The menu, line mode and the command line are all made from it, in this order."""

from importlib import import_module

from ono99_tui.features import people
from ono99_tui.features.coach import COACH
from ono99_tui.frontend.features import Features
from ono99_tui.frontend.places import Lazy, Place, Subcommand
from ono99_tui.text import N_
from ono99_tui.upgrade import upgrade


def _place(folder: str, name: str = "PLACE") -> Place:
    place: Place = getattr(import_module(f"ono99_tui.features.{folder}"), name)
    return place


FEATURES = Features(
    places=(
        Place(
            "play",
            command=Subcommand(N_("go straight to a new table"), Lazy("ono99_tui.cli", "play.configure")),
        ),
        _place("statistics"),
        _place("past_games", "GAMES"),
        *people.PLACES,
        _place("tutorial"),
        _place("daily"),
        _place("daily", "CALENDAR"),
        _place("puzzles", "OF_THE_DAY"),
        _place("tour"),
        _place("ladder"),
        _place("puzzles"),
        _place("friends", "HOST"),
        _place("friends", "JOIN"),
        _place("coach", "LESSONS"),
        _place("past_games", "REPLAY"),
        _place("arena"),
        Place(
            "bots", command=Subcommand(N_("list the installed bots"), Lazy("ono99_tui.cli", "bots.configure"))
        ),
        Place("twists", command=Subcommand(N_("list the twists"), Lazy("ono99_tui.cli", "twists.configure"))),
    ),
    coach=COACH,
    upgrade=upgrade,
)
