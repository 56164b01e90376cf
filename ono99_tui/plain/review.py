"""The coach's review in lines, with its retries."""

import contextlib

from ono99_tui.engine.record import Record
from ono99_tui.front.club import Club
from ono99_tui.front.notices import Notices
from ono99_tui.front.presenter import Presenter
from ono99_tui.front.retry import Retry
from ono99_tui.front.review import Debrief, Mistake, comparison, lesson_in
from ono99_tui.plain.console import Console
from ono99_tui.plain.display import LineDisplay
from ono99_tui.storage.settings import Settings
from ono99_tui.text import _
from ono99_tui.text.names import card_name


class LineReview:
    def __init__(self, console: Console, notices: Notices, club: Club, settings: Settings) -> None:
        self._console, self._notices, self._club, self._settings = console, notices, club, settings

    def sum_up(self, record: Record) -> None:
        for debrief in (Debrief(record, seat) for seat in record.own_seats):
            self._console.say(f"{debrief.title}. {debrief.luck}", debrief.count.removesuffix(".") + ".")

    async def go_through(self, record: Record) -> None:
        for seat in record.own_seats:
            debrief = Debrief(record, seat)
            self._console.say(f"{debrief.title}. {debrief.luck}")
            if debrief.mistakes:
                self._console.say(f"{debrief.count}:")
                await self._offer_retries(record, debrief)
            else:
                self._console.say(debrief.count)

    async def _offer_retries(self, record: Record, debrief: Debrief) -> None:
        say, mistakes = self._console.say, {each.letter.lower(): each for each in debrief.mistakes}
        say(*map(_position, debrief.mistakes), *filter(None, [debrief.habit]))
        question = _("Type a letter to try it again, hint for the answers, or no to go on.")
        while (answer := await self._console.ask(question, "no", "hint", *mistakes)) != "no":
            if answer == "hint":
                for mistake in debrief.mistakes:
                    mistake.answered = True
                say(*map(_answer, debrief.mistakes), *filter(None, [debrief.habit]))
            else:
                await self._retry(Retry(self._club, record, mistakes[answer]))

    async def _retry(self, retry: Retry) -> None:
        display = LineDisplay(self._console, retry.welcome, remarks=self._settings.remarks, introduce=False)
        presenter = Presenter(retry, display, lambda: self._settings, self._notices, retry.choice)
        with contextlib.closing(retry):
            await presenter.follow_round()
        self._console.say(retry.outcome, _answer(retry.mistake))


def _position(mistake: Mistake) -> str:
    hand = _("You held {cards}.").format(cards=", ".join(map(card_name, mistake.decision.view.hand)))
    return f"{mistake.letter}. {mistake.where} {hand} {mistake.played}"


def _answer(mistake: Mistake) -> str:
    return f"{mistake.letter}. {comparison(mistake.decision)} {lesson_in(mistake.decision)}".rstrip()
