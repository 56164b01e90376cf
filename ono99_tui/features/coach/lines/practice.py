"""The lessons, in lines."""

import contextlib
from functools import partial

from ono99_tui.features.coach.practice import ExerciseChoice, Run, chapters, next_chapter, start_run
from ono99_tui.features.coach.scores import scores_of
from ono99_tui.frontend.presenter import Presenter
from ono99_tui.frontend.session import Session
from ono99_tui.plain.console import Console
from ono99_tui.plain.display import LineDisplay
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.storage.people import Person
from ono99_tui.text import _


async def study(lines: LineMode, player: Person) -> None:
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
        run = await start_run(player, by_number.get(answer) or next_chapter(listed), session)
        await _go_through(run, console, session)


async def _go_through(run: Run, console: Console, session: Session) -> None:
    while exercise := run.exercise:
        console.say(f"{run.label}.")
        with contextlib.closing(session.games.retry(exercise.record, exercise.view)) as link:
            display = LineDisplay(console, link.welcome)
            await Presenter(link, display, session, partial(ExerciseChoice, run)).follow_turn()
    console.say(run.result)
