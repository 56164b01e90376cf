"""A game on the tour."""

from collections.abc import Sequence

from ono99_tui.engine import Rules
from ono99_tui.engine.events import Busted, Event, Played
from ono99_tui.engine.record import TourStop
from ono99_tui.engine.seats import PERSON
from ono99_tui.features.tour import words
from ono99_tui.features.tour.rewards import earned
from ono99_tui.features.tour.run import Run
from ono99_tui.frontend.modes import Mode, ordinary_rematch
from ono99_tui.frontend.places import Lazy
from ono99_tui.storage.people import Person
from ono99_tui.table.games import Setup
from ono99_tui.table.line_up import take_seats
from ono99_tui.text import N_


def game_of(run: Run, player: Person) -> Setup:
    table = run.table
    seats = take_seats([PERSON, table.host, *table.guests], [player.seat])
    stop = TourStop(run.started, run.seed, run.stake, table.number)
    return Setup(run.rules_at(table), seats, deal=table.deal, tour=stop, started=run.legs[-1].started)


def _praise(rules: Rules, events: Sequence[Event]) -> str:
    if not isinstance(events[-1], Played | Busted):
        return ""
    new = earned(rules, events)[len(earned(rules, events[:-1])) :]
    return " ".join(map(words.charm_fires, new))


MODE = Mode(
    "tour",
    deal=game_of,
    rematch=ordinary_rematch,
    result_screen=Lazy(__package__, "screens.show_result"),
    result_lines=Lazy(__package__, "lines.tell_result"),
    praise=_praise,
    can_delete=False,  # deleting it would allow another try
    title=N_("Table {table} of 8"),
    short_title=N_("tour"),
    saved=N_("the tour, table {table} of 8"),
)
