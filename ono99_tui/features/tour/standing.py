"""Where a person stands on the tour, for the menu."""

from collections.abc import Sequence

from ono99_tui.features.tour.run import going, top_stake
from ono99_tui.features.tour.run_file import runs_of
from ono99_tui.features.tour.tables import STAKES
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.problems import CannotOpen
from ono99_tui.storage.summary import Summary
from ono99_tui.text import _, counts


def standing(settings: Settings, _games: Sequence[Summary]) -> str:
    if isinstance(runs := runs_of(settings.first_name), CannotOpen) or not runs:
        return ""
    if run := going(runs):
        return _("Table {table} of 8, with {tokens}").format(
            table=run.wins + 1, tokens=counts.tokens(run.tokens)
        )
    stake = top_stake(runs)
    best = max((run.wins for run in runs if run.stake == stake), default=0)
    if any(run.cleared and run.stake == len(STAKES) for run in runs):
        return _("Every stake cleared")
    return (
        _("Stake {stake}: your best is {count} of 8").format(stake=stake, count=best)
        if best
        else _("Stake {stake} is waiting").format(stake=stake)
    )
