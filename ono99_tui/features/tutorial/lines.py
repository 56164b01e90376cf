"""Runs the tutorial in line mode."""

from contextlib import closing
from functools import partial

from ono99_tui.app.features import Destination
from ono99_tui.app.presenter import Presenter
from ono99_tui.features.tutorial.script import (
    TutorialChoice,
    closing_words,
    duel_label,
    first_duel,
    opening_words,
    start,
)
from ono99_tui.i18n import _
from ono99_tui.line_mode.app import LineMode
from ono99_tui.line_mode.display import LineDisplay
from ono99_tui.storage.people import Person


async def learn(lines: LineMode, player: Person) -> Destination:
    """Run the tutorial in line mode, and then offer the first duel, or else the saved game or a new one."""
    console, link = lines.console, start(lines.session.games, player)
    console.say(opening_words(), _("Type a card's key, and then Enter. Enter alone says your turn again."))
    display = LineDisplay(console, link.welcome, remarks=False)
    with closing(link):
        await Presenter(link, display, lines.session, partial(TutorialChoice, mouse=False)).follow_round()
    console.say(f"{_('Well played!')} {closing_words()}")
    lines.session.stop_offering_tutorial()
    if await console.ask(f"{duel_label()}? {_('Type yes or no.')}", "yes", "no") == "yes":
        return first_duel(lines.session, player)
    return await lines.saved_or_new_game()
