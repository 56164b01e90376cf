"""Which game a person gets for a day."""

from collections.abc import Sequence
from datetime import date
from hashlib import sha256

from ono99_tui.engine.record import Record
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.seats import PERSON
from ono99_tui.features.daily import PLACE
from ono99_tui.features.daily.streak import KIND, first_tries
from ono99_tui.features.ladder.climb import climb_of
from ono99_tui.frontend.modes import Mode, ordinary_rematch
from ono99_tui.frontend.places import Destination, Lazy, OpenPlace
from ono99_tui.frontend.session import FrontEnd
from ono99_tui.frontend.suggestions import Suggestion
from ono99_tui.storage.people import Person, player_of
from ono99_tui.storage.summary import Summary
from ono99_tui.table.cast import CAST
from ono99_tui.table.games import Setup
from ono99_tui.table.line_up import take_seats
from ono99_tui.text import N_, _


def daily_deal(player: Person, day: date) -> Setup:
    """All of it follows from the date, so that any two copies of the game agree with no server.

    One opponent is from the weaker half of the cast, and one from the stronger.
    """
    digest, half = sha256(f"O'NO 99 daily deal {day}".encode()).digest(), len(CAST) // 2
    seats = take_seats([PERSON, CAST[digest[0] % half], CAST[half + digest[1] % half]], [player.seat])
    return Setup(STANDARD.with_house_rules(tokens=1), seats, KIND, int.from_bytes(digest[2:8]), day)


async def open_daily(front_end: FrontEnd, player: Person, day: date | None = None) -> Destination:
    """Only the first try counts. Show its result if it is over, and otherwise continue or start it."""
    session, day = front_end.session, day or date.today()
    games, id = await session.history(), session.people.get(player.id).id
    if finished := first_tries(id, games).get(str(day)):
        return session.notices.or_report(session.games.record_of(finished))
    return session.start_once(lambda game: str(day) in first_tries(id, [game]), MODE, player, day)


def _invite(player: Person, games: Sequence[Summary]) -> Suggestion | None:
    """Suggest today's deal if it is unplayed, but only after a first win on the ladder."""
    if str(date.today()) in first_tries(player.id, games) or not climb_of(player.id, games).beaten:
        return None
    return _todays_deal(player, _("Daily deal"))


def _suggest(record: Record, games: Sequence[Summary]) -> Suggestion | None:
    """After an earlier day's deal comes today's. The review is not suggested, as the result offers it."""
    player = player_of(record)
    if record.day == date.today() or str(date.today()) in first_tries(player.id, games):
        return None
    return _todays_deal(player, _("Today's deal"))._replace(first=True)


def _todays_deal(player: Person, label: str) -> Suggestion:
    return Suggestion(
        OpenPlace(PLACE, player), _("Today's deal is waiting: the same cards for everyone."), label
    )


MODE = Mode(
    KIND,
    deal=daily_deal,
    rematch=ordinary_rematch,
    suggest=_suggest,
    invite=_invite,
    result_screen=Lazy(__package__, "screens.show_result"),
    result_lines=Lazy(__package__, "lines.tell_result"),
    can_delete=False,  # deleting it would allow another first try
    title=N_("Daily deal {day}"),
    short_title=N_("daily"),
    saved=N_("the daily deal, round {round}"),
)
