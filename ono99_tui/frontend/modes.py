"""A mode is a way to play: how its game is dealt, what a rematch is, and what follows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, ParamSpec

from ono99_tui.engine import Rules
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import ORDINARY, PRACTICE, Record
from ono99_tui.frontend.places import Place, Route
from ono99_tui.frontend.suggestions import Suggestion, after_an_ordinary_game
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.table.games import Setup
from ono99_tui.table.line_up import take_seats
from ono99_tui.table.link import Welcome
from ono99_tui.text import N_, translate
from ono99_tui.text.tables import deal_number

Details = ParamSpec("Details")


def ordinary_game(table: Settings, people: Sequence[Person], deal: int | None = None) -> Setup:
    """A game whose deal the player chose is practice."""
    kind = ORDINARY if deal is None else PRACTICE
    return Setup(table.table_rules, take_seats(table.seats, [each.seat for each in people]), kind, deal)


def same_again(last: Record) -> Setup:
    """The same mode and table with a new deal, in the same series."""
    return Setup(last.rules, last.seats, last.kind, series=last.series or last.started)


def ordinary_rematch(last: Record) -> Setup:
    return same_again(last)._replace(kind=ORDINARY)


@dataclass(frozen=True)
class Mode(Generic[Details]):
    """A record's `kind` says which mode it belongs to. The words are marked with `N_`."""

    kind: str
    deal: Callable[Details, Setup]
    rematch: Callable[[Record], Setup] = same_again
    suggest: Callable[[Record, Sequence[Summary]], Suggestion | None] = after_an_ordinary_game
    """What to do after a game of this mode, given the history. With `None`, other modes may `invite`."""
    invite: Callable[[Person, Sequence[Summary]], Suggestion | None] = lambda _person, _games: None
    """A suggestion to play this mode, for that person, after a game of another."""
    result_screen: Route | None = None
    """A route that gets the record, and is shown in place of the standings."""
    result_lines: Route | None = None
    """A route that gets the record, and runs before line mode's own end-of-game lines, or leads past them."""
    praise: Callable[[Rules, Sequence[Event]], str] = lambda _rules, _events: ""
    """Any praise that the mode has for the last of these events, at the table."""
    resume: Place | None = None
    """Where a saved game continues, if not at an ordinary table. Its routes get the game's summary."""
    can_delete: bool = True
    after_delete: Callable[[], None] = lambda: None
    title: str = ""
    """Shown on the table in place of the deal number."""
    short_title: str = ""
    """Shown in the list of games in place of the deal number."""
    saved: str = N_("round {round}, {players} players, deal {seed}")
    hint_key: str = N_("hint")

    def table_label(self, welcome: Welcome) -> str:
        if self.title or welcome.deal is None:
            return translate(self.title).format(table=welcome.table, day=welcome.day)
        return deal_number(welcome.deal)

    def describe_saved(self, game: Summary) -> str:
        return translate(self.saved).format(
            round=game.round, players=game.players, seed=game.seed, table=game.table
        )


ORDINARY_MODE = Mode(ORDINARY, ordinary_game, ordinary_rematch)
