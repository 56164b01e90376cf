"""Works out the result of a finished daily deal, and puts it into words."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ono99_tui.engine.events import RoundEnded
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.review import review
from ono99_tui.features.daily.model import day_of, days_in_a_row, streak_words
from ono99_tui.host.games import Games
from ono99_tui.host.scene import Scene
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import _
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import count_of_mistakes, ordinal, shown_name


class DailyResult(NamedTuple):
    """A `DailyResult` holds the outcome of a finished daily deal, and puts it into words."""

    record: Record
    place: int
    survived: list[bool]
    """This says, for each round that the person played, whether they survived it."""
    mistakes: int
    experts_place: int
    """The expert bot finished in this place when it played the same deal in the person's seat."""
    streak: int

    @property
    def headline(self) -> str:
        if self.place == 1:
            return _("You won the daily deal!")
        if (winner := self.record.progress.winner) is None:
            return _("The bots outlasted you.")
        return _("{name} won this one.").format(name=shown_name(self.record.seats[winner].name))

    @property
    def facts(self) -> list[str]:
        """Return what `line_to_share` leaves out: how the expert did, and the streak unless it is there."""
        expert = _("With your cards, the expert came {place}.").format(place=ordinal(self.experts_place))
        if self.place < self.experts_place:
            expert += f" {_('You did better!')}"
        elif self.place > self.experts_place and not self.mistakes:
            expert += f" {_('It had more luck with its draws.')}"
        return [expert, streak_words(self.streak)] if self.streak and not self._shares_streak else [expert]

    @property
    def _shares_streak(self) -> bool:
        """Return whether `line_to_share` includes the streak, which must be at least two days long.

        The streak is today's, so it does not belong in an earlier day's line.
        """
        return self.streak > 1 and day_of(self.record) == str(date.today())

    @property
    def line_to_share(self) -> str:
        """Return a one-line result to send to a friend. It gives away no card and no total."""
        place = _("{place} of {count}").format(place=ordinal(self.place), count=len(self.record.seats))
        parts = [
            place + " " + "".join("●" if survived else "×" for survived in self.survived),
            count_of_mistakes(self.mistakes),
            *([_("with help")] if self.record.helped else []),
            *([_("streak {count}").format(count=self.streak)] if self._shares_streak else []),
        ]
        return f"O'NO 99 {day_of(self.record)}: {', '.join(parts)}"


async def daily_result(games: Games, record: Record, history: Sequence[Summary]) -> DailyResult:
    """Work out a finished deal's result. This reviews the game, and has the expert play the same deal."""
    seat = record.people[0]
    place, survived = _place_and_rounds(record, seat)
    mistakes = await in_thread(lambda: review(record, seat).mistakes)
    experts_place, _rounds = _place_and_rounds(await games.replay_with_bot(record, seat, "expert"), seat)
    streak = days_in_a_row(record.own_person or 0, history, date.today())
    return DailyResult(record, place, survived, len(mistakes), experts_place, streak)


def _place_and_rounds(record: Record, seat: int) -> tuple[int, list[bool]]:
    """Return the place in which a seat finished, and whether it survived each round that it played."""
    scene, survived = Scene.empty(record.rules, len(record.seats)), []
    for _game, happened in record.replay():
        for event in happened:
            scene = scene.after(event)
            if isinstance(event, RoundEnded) and scene.hands[seat]:
                survived.append(scene.loser != seat)
    return scene.standings.index(seat) + 1, survived
