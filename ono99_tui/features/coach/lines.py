"""Shows the coach's review and lessons in line mode."""

import contextlib
from functools import partial

from ono99_tui.app.presenter import Presenter
from ono99_tui.app.session import Session
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.practice import Drill, ExerciseChoice, chapters, next_chapter, start_drill
from ono99_tui.features.coach.review import Debrief, Mistake, Retry, comparison, lesson_in
from ono99_tui.features.coach.scores import scores_of
from ono99_tui.i18n import _
from ono99_tui.line_mode.app import LineMode
from ono99_tui.line_mode.console import Console
from ono99_tui.line_mode.display import LineDisplay
from ono99_tui.storage.people import Person
from ono99_tui.text.names import card_name, count_of_mistakes


def sum_up(console: Console, record: Record) -> None:
    """Say a short review for each person at this keyboard: their luck, and their number of mistakes."""
    for debrief in (Debrief(record, seat) for seat in record.own_seats):
        console.say(f"{debrief.title}. {debrief.luck}", _count_in_a_sentence(debrief))


async def tell_review(lines: LineMode, record: Record) -> None:
    """Say the review of each person at this keyboard, and let them retry their mistakes."""
    for seat in record.own_seats:
        debrief = Debrief(record, seat)
        lines.console.say(f"{debrief.title}. {debrief.luck}")
        if debrief.mistakes:
            listed, count = len(debrief.mistakes), len(debrief.review.mistakes)
            costliest = _("You made {count} mistakes. These are the {listed} that cost most:")
            lines.console.say(
                costliest.format(count=count, listed=listed) if count > listed else f"{debrief.count}:"
            )
            await _offer_retries(lines, record, debrief)
        else:
            lines.console.say(debrief.count)


async def _offer_retries(lines: LineMode, record: Record, debrief: Debrief) -> None:
    """List the mistakes, and then retry them or give the answers until the player says no."""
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
    """Play out the round from the mistake, and then say how it ended and which card was best."""
    display = LineDisplay(lines.console, retry.welcome, remarks=lines.session.settings.remarks)
    with contextlib.closing(retry):
        await Presenter(retry, display, lines.session, retry.choice).follow_round()
    lines.console.say(retry.outcome, _answer(retry.mistake))


def _position(mistake: Mistake) -> str:
    """Return the line that lists a mistake, without giving the better card away."""
    hand = _("You held {cards}.").format(cards=", ".join(map(card_name, mistake.decision.view.hand)))
    return f"{mistake.letter}. {mistake.where} {hand} {mistake.played}"


def _answer(mistake: Mistake) -> str:
    """Return the line that says which card was better, and why."""
    return f"{mistake.letter}. {comparison(mistake.decision)} {lesson_in(mistake.decision)}".rstrip()


async def teach_lessons(lines: LineMode, player: Person) -> None:
    """Offer lessons and run them, until the player says no."""
    console, session = lines.console, lines.session
    while True:
        listed = chapters(scores_of(session.database, player.id))
        by_number = {str(number): chapter for number, chapter in enumerate(listed, 1)}
        line = _("{number}. {title}: {best} of {count}.")
        for number, each in by_number.items():
            console.say(line.format(number=number, title=each.title, best=each.best, count=each.length))
        question = _("Type a lesson's number, press Enter for {title}, or type no.")
        answer = await console.ask(question.format(title=next_chapter(listed).title), "yes", "no", *by_number)
        if answer == "no":
            return
        drill = await start_drill(player, by_number.get(answer) or next_chapter(listed), session)
        await _go_through(drill, console, session)


async def _go_through(drill: Drill, console: Console, session: Session) -> None:
    """Ask each exercise of the run in turn, and then say the score."""
    while exercise := drill.exercise:
        console.say(f"{drill.label}.")
        with contextlib.closing(session.games.retry(exercise.record, exercise.view)) as link:
            display = LineDisplay(console, link.welcome)
            await Presenter(link, display, session, partial(ExerciseChoice, drill)).follow_turn()
    console.say(drill.result)


def _count_in_a_sentence(debrief: Debrief) -> str:
    """Return how many mistakes there were in all, for a summary that lists none of them."""
    count = len(debrief.review.mistakes)
    return f"{count_of_mistakes(count)}." if count else debrief.count
