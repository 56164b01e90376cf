"""The coach's review in lines, with its retries."""

import contextlib

from ono99_tui.engine.record import Record
from ono99_tui.features.coach.debrief import Debrief, Mistake, comparison, lesson_in
from ono99_tui.features.coach.retry import Retry
from ono99_tui.frontend.presenter import Presenter
from ono99_tui.plain.console import Console
from ono99_tui.plain.display import LineDisplay
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.text import _
from ono99_tui.text.names import card_name


def sum_up(console: Console, record: Record) -> None:
    for debrief in (Debrief(record, seat) for seat in record.own_seats):
        console.say(f"{debrief.title}. {debrief.luck}", debrief.count.removesuffix(".") + ".")


async def go_through(lines: LineMode, record: Record) -> None:
    for seat in record.own_seats:
        debrief = Debrief(record, seat)
        lines.console.say(f"{debrief.title}. {debrief.luck}")
        if debrief.mistakes:
            lines.console.say(f"{debrief.count}:")
            await _offer_retries(lines, record, debrief)
        else:
            lines.console.say(debrief.count)


async def _offer_retries(lines: LineMode, record: Record, debrief: Debrief) -> None:
    say, mistakes = lines.console.say, {each.letter.lower(): each for each in debrief.mistakes}
    say(*map(_position, debrief.mistakes), *filter(None, [debrief.habit]))
    question = _("Type a letter to try it again, hint for the answers, or no to go on.")
    while (answer := await lines.console.ask(question, "no", "hint", *mistakes)) != "no":
        if answer == "hint":
            for mistake in debrief.mistakes:
                mistake.answered = True
            say(*map(_answer, debrief.mistakes), *filter(None, [debrief.habit]))
        else:
            await _retry(lines, Retry(lines.session.games, record, mistakes[answer]))


async def _retry(lines: LineMode, retry: Retry) -> None:
    display = LineDisplay(lines.console, retry.welcome, remarks=lines.session.settings.remarks)
    with contextlib.closing(retry):
        await Presenter(retry, display, lines.session, retry.choice).follow_round()
    lines.console.say(retry.outcome, _answer(retry.mistake))


def _position(mistake: Mistake) -> str:
    hand = _("You held {cards}.").format(cards=", ".join(map(card_name, mistake.decision.view.hand)))
    return f"{mistake.letter}. {mistake.where} {hand} {mistake.played}"


def _answer(mistake: Mistake) -> str:
    return f"{mistake.letter}. {comparison(mistake.decision)} {lesson_in(mistake.decision)}".rstrip()
