"""The screens that begin with the history."""

from ono99_tui.front.past import after_claiming, climbed_without_a_name, finished_games
from ono99_tui.storage.ladder import climb_of
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _
from ono99_tui.text.names import shown_name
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
    finished = await finished_games(stage.club, stage.notices)
    climb, tutor = climb_of(name, finished), stage.preferences.settings.for_person(name).tutor
    if climbed_without_a_name(climb, finished):
        stage.notices.say(_("Did you climb before you had a name? Choose Claim games, under More."))
    stage.push_screen(screens.ladder.LadderDialog(name, climb, tutor=tutor))


async def summit(stage: Stage, name: str) -> None:
    climb = climb_of(name, await finished_games(stage.club, stage.notices))
    stage.push_screen(screens.ladder.SummitDialog(climb))


def ask_to_claim(stage: Stage, name: str) -> None:
    words = _(
        "Was it you, {name}, who played here without a name? Then those games and lessons become yours, "
        "with their ladder and streak. That cannot be undone."
    ).format(name=shown_name(name))
    buttons = {"no": _("Cancel"), "yes": _("That was me")}
    question = screens.dialog.Question(_("Claim games"), words, buttons, escape="no")
    stage.push_screen(question, lambda answer: stage.go(_claim, name) if answer == "yes" else None)


async def _claim(stage: Stage, name: str) -> None:
    count, problems = await in_thread(lambda: stage.club.claim(name))
    stage.notices.say(after_claiming(count, problems, stage.notices))
