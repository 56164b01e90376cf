"""A hosted game."""

import secrets
from datetime import datetime

from ono99_tui.engine import Rules
from ono99_tui.engine.record import HOSTED
from ono99_tui.engine.seats import Seat
from ono99_tui.frontend.modes import Mode, ordinary_rematch
from ono99_tui.frontend.places import Lazy, Place
from ono99_tui.table.games import Setup
from ono99_tui.text import N_


def hosted_game(rules: Rules, seats: tuple[Seat, ...], series: datetime | None) -> Setup:
    return Setup(rules, seats, HOSTED, _secret_deal(), series=series)


def _secret_deal() -> int:
    """A shorter one could be found from one hand and a few plays."""
    return secrets.randbits(64)


MODE = Mode(
    HOSTED,
    deal=hosted_game,
    rematch=ordinary_rematch,  # from the list of games; at the table, the room deals it
    resume=Place(
        "host again",
        Lazy(__package__, "routes.host_again_on_screen"),
        Lazy(__package__, "routes.host_again_in_lines"),
    ),
    after_delete=Lazy(__package__, "net.table_files.forget_unused_rooms"),
    title=N_("With friends"),
    saved=N_("round {round}, {players} players, with friends"),
)
