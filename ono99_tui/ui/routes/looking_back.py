"""The screens that begin with the history."""

from collections.abc import Callable

from ono99_tui.front.past import finished_games
from ono99_tui.storage.ladder import climb_of
from ono99_tui.storage.statistics import people, played_unnamed
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _
from ono99_tui.text.statistics import were_they_yours
from ono99_tui.ui import screens
from ono99_tui.ui.stage import Stage


async def games(stage: Stage) -> None:
    """The menu is made anew afterwards, as its saved game may have gone."""
    finished = await finished_games(stage.club, stage.notices)
    listing = screens.games.GamesDialog(finished, stage.club, stage.notices)
    stage.push_screen(listing, lambda _answer: stage.open_menu())


async def statistics(stage: Stage, name: str) -> None:
    finished = await finished_games(stage.club, stage.notices)
    stage.push_screen(screens.statistics.StatisticsDialog(finished, stage.club, stage.notices, name))


async def ladder(stage: Stage, name: str) -> None:
    climb = climb_of(name, await finished_games(stage.club, stage.notices))
    tutor = stage.preferences.settings.for_person(name).tutor
    stage.push_screen(screens.ladder.LadderDialog(name, climb, tutor=tutor))


async def summit(stage: Stage, name: str) -> None:
    climb = climb_of(name, await finished_games(stage.club, stage.notices))
    stage.push_screen(screens.ladder.SummitDialog(climb))


async def welcome(stage: Stage, name: str, go_on: Callable[[], None]) -> None:
    """A child plays first and types a name later, and must not lose their climb or their streak by it."""
    results = played_unnamed(name, people(await finished_games(stage.club, stage.notices)))
    if not results:
        go_on()
        return

    async def claim(stage: Stage) -> None:
        stage.notices.report(*await in_thread(lambda: stage.club.sign(results, name)))
        go_on()

    words = f"{were_they_yours(name, len(results))} {_('Then your wins and your ladder come with you.')}"
    question = screens.dialog.Question(_("Your name"), words, {"yes": _("That was me"), "no": _("No")})
    stage.push_screen(question, lambda answer: stage.go(claim) if answer == "yes" else go_on())
