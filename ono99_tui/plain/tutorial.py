"""Learn to play, in lines."""

from contextlib import closing
from functools import partial

from ono99_tui.front.notices import Notices
from ono99_tui.front.presenter import Presenter
from ono99_tui.front.tutorial import TutorialChoice, closing_words, opening_words
from ono99_tui.plain.console import Console
from ono99_tui.plain.display import LineDisplay
from ono99_tui.storage.settings import Settings
from ono99_tui.table.link import Link
from ono99_tui.text import _


async def learn(console: Console, link: Link, settings: Settings, notices: Notices) -> None:
    console.say(opening_words(), _("Type a card's key, and then Enter. Enter alone says your turn again."))
    display = LineDisplay(console, link.welcome, remarks=False, introduce=False)
    with closing(link):
        await Presenter(
            link, display, lambda: settings, notices, partial(TutorialChoice, mouse=False)
        ).follow_round()
    console.say(f"{_('Well played!')} {closing_words('h')}")
