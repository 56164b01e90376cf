"""Learn to play, in lines."""

from contextlib import closing
from functools import partial

from ono99_tui.features.tutorial.script import TutorialChoice, closing_words, opening_words, start
from ono99_tui.frontend.places import Destination
from ono99_tui.frontend.presenter import Presenter
from ono99_tui.plain.display import LineDisplay
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.storage.people import Person
from ono99_tui.text import _


async def learn(lines: LineMode, player: Person) -> Destination:
    console, link = lines.console, start(lines.session.games, player)
    console.say(opening_words(), _("Type a card's key, and then Enter. Enter alone says your turn again."))
    display = LineDisplay(console, link.welcome, remarks=False)
    with closing(link):
        await Presenter(link, display, lines.session, partial(TutorialChoice, mouse=False)).follow_round()
    console.say(f"{_('Well played!')} {closing_words('h')}")
    lines.session.stop_offering_tutorial()
    return await lines.saved_or_new_game()
