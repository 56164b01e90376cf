"""A match on the ladder, and what follows it."""

from collections.abc import Sequence

from ono99_tui.engine.record import Record
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.seats import PERSON
from ono99_tui.features.ladder import PLACE
from ono99_tui.features.ladder.climb import KIND, climb_of, climbs, reaches_the_top
from ono99_tui.frontend.modes import Mode
from ono99_tui.frontend.places import Lazy, OpenPlace
from ono99_tui.frontend.suggestions import Suggestion, suggest_rematch
from ono99_tui.storage.people import Person, player_of
from ono99_tui.storage.summary import Summary, summarise
from ono99_tui.table.games import Setup
from ono99_tui.table.line_up import take_seats
from ono99_tui.text import N_, _
from ono99_tui.text.names import bot_name

_SUMMIT = PLACE._replace(screen=Lazy(__package__, "screens.open_summit"))


def ladder_match(player: Person, opponent: str) -> Setup:
    """Two tokens make it about three minutes."""
    return Setup(STANDARD.with_house_rules(tokens=2), take_seats([PERSON, opponent], [player.seat]))


def _suggest(record: Record, games: Sequence[Summary]) -> Suggestion:
    this, player = summarise("", record), player_of(record)
    if reaches_the_top(this):
        return Suggestion(
            OpenPlace(_SUMMIT, player), _("There is nobody left to beat!"), _("To the top"), first=True
        )
    if climbs(this):
        words = _("Next on the ladder: {name}.").format(
            name=bot_name(climb_of(player.id, [*games, this]).open_rungs[-1])
        )
        return Suggestion(OpenPlace(PLACE, player), words, _("Climb on"), first=True)
    words = _("A win with help does not climb. Now try without!") if this.won else _("Beat {name} to climb.")
    return suggest_rematch(words.format(name=bot_name(this.bots[0])))


def _invite(player: Person, games: Sequence[Summary]) -> Suggestion | None:
    if (climb := climb_of(player.id, games)).at_the_top:
        return None
    words = _("{name} is waiting for you on the ladder.").format(name=bot_name(climb.open_rungs[-1]))
    return Suggestion(OpenPlace(PLACE, player), words, _("Ladder"))


MODE = Mode(
    KIND,
    deal=ladder_match,
    suggest=_suggest,
    invite=_invite,
    result_lines=Lazy(__package__, "lines.tell_result"),
    title=N_("Ladder"),
    short_title=N_("ladder"),
    saved=N_("the ladder, round {round}"),
    hint_key=N_("hint (no climb)"),
)
