"""One run of the game. Where each choice leads is decided here, and a front end only goes there."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from ono99_tui.engine.record import PRACTICE, Record
from ono99_tui.engine.seats import PERSON
from ono99_tui.frontend.features import Features
from ono99_tui.frontend.modes import ORDINARY_MODE, Details, Mode
from ono99_tui.frontend.notices import Notices
from ono99_tui.frontend.places import Destination, OpenPlace
from ono99_tui.frontend.suggestions import Level, Suggestion, suggest_rematch
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.preferences import Preferences
from ono99_tui.storage.summary import Summary, summarise
from ono99_tui.table.games import Games, Setup
from ono99_tui.table.line_up import take_seats
from ono99_tui.table.link import Link
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _

Step = Callable[["Session"], Destination]


class Session(NamedTuple):
    games: Games
    features: Features
    preferences: Preferences
    notices: Notices

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    def start(self, mode: Mode[Details], *details: Details.args, **named: Details.kwargs) -> Link:
        self.stop_offering_tutorial()
        setup = mode.deal(*details, **named)
        return self.games.start(setup if setup.kind == PRACTICE else setup._replace(kind=mode.kind))

    def new_game(self) -> Link:
        return self.start(ORDINARY_MODE, self.settings)

    def play_alone(self) -> Link:
        self.preferences.change(**self.settings.changes_to_seat([self.settings.first_name]))
        return self.new_game()

    def rematch(self, last: Record) -> Link:
        return self.games.start(self.features.mode_of(last.kind).rematch(last))

    def resume(self, game: Summary) -> Destination:
        if place := self.features.mode_of(game.kind).resume:
            return OpenPlace(place, game)
        return self.notices.or_report(self.games.resume(game))

    def suggest(self, record: Record, games: Sequence[Summary]) -> Suggestion:
        """What to do next. The game's own mode is asked first, then each mode's `invite` in turn."""
        rematch = suggest_rematch(_("Another game? A rematch keeps the score."))
        if len(record.own_seats) != 1 or len(record.people) == len(record.seats):
            return rematch
        if own := self.features.mode_of(record.kind).suggest(record, games):
            return own
        with_this = [*games, summarise("", record)]
        invitations = (mode.invite(record.own_name, with_this) for mode in self.features.modes())
        return next(filter(None, invitations), rematch)

    def follow(self, suggestion: Suggestion, last: Record) -> Destination:
        match suggestion.step:
            case "rematch":
                return self.rematch(last)
            case "review":
                return OpenPlace(self.features.coach.review, last)
            case Level(level):
                self.preferences.change(seats=self.settings.seats_at(level))
                line_up = Settings(seats=tuple(seat.bot or PERSON for seat in last.seats)).seats_at(level)
                return self.games.start(Setup(last.rules, take_seats(line_up, [last.own_name])))
            case place:
                return place

    def stop_offering_tutorial(self) -> None:
        if self.settings.offer_tutorial:
            self.preferences.change(offer_tutorial=False)

    async def history(self) -> list[Summary]:
        """The finished games, oldest first. A long history with no index can take a minute to read."""
        with self.notices.if_slow(_("Reading your games. That is slow only the first time.")):
            return list(self.notices.readable(await in_thread(self.games.finished)))


class FrontEnd(Protocol):
    """For a route that shows nothing itself, and so serves the full screen and line mode alike."""

    session: Session
