"""Who has played here."""

from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place
from ono99_tui.text import N_

PLACE = Place(
    "claim",
    Lazy(__name__, "screens.ask_to_claim"),
    Lazy(__name__, "lines.claim_games"),
    menu=(MenuRow("more", N_("Claim games…"), N_("Played before you had a name?"), needs_name=True),),
    typed=LineCommand(
        N_("mine"), leaves_game=False, help=N_("To claim the games played without a name, type mine.")
    ),
)
