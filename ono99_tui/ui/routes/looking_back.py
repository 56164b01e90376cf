"""The screens that begin with the history."""

from ono99_tui.front.past import finished_games
from ono99_tui.storage.ladder import climb_of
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
