"""Learn to play, in lines."""

from contextlib import closing
from functools import partial

from ono99_tui.front.notices import Notices
from ono99_tui.front.presenter import Presenter
from ono99_tui.front.tutorial import TutorialChoice
from ono99_tui.plain.console import Console
from ono99_tui.plain.display import LineDisplay
from ono99_tui.storage.settings import Settings
from ono99_tui.table.link import Link
from ono99_tui.text import _


async def learn(console: Console, link: Link, settings: Settings, notices: Notices) -> None:
    console.say(
        _(
            "Everyone adds cards to one total. Do not be the one who takes it over 99! "
            "Try a round: it takes a minute."
        ),
        _("Type a card's key, and then Enter. Enter alone says your turn again."),
    )
    display = LineDisplay(console, link.welcome, remarks=False, introduce=False)
    with closing(link):
        await Presenter(
            link, display, lambda: settings, notices, partial(TutorialChoice, mouse=False)
        ).follow_round()
    words = _(
        "That is the game! A bust costs a token; bust with none, and you are out. "
        "The last player left wins. At the table, {key} gives a hint."
    )
    console.say(f"{_('Well played!')} {words.format(key='h')}")
