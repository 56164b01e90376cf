"""Learn to play: one guided round on the real table."""

from ono99_tui.front.notices import Notices
from ono99_tui.front.tutorial import TutorialChoice, closing_words, opening_words
from ono99_tui.table.link import Link
from ono99_tui.text import N_, _
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind, key_name
from ono99_tui.ui.look import surroundings
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.live_table import LiveTable
from ono99_tui.ui.screens.table_page import TablePage

_READING_SECONDS = 1.1


class TutorialScreen(TablePage):
    table: LiveTable
    BINDINGS = [bind("back", "menu", N_("stop the lesson"))]

    def __init__(self, link: Link, preferences: Preferences, notices: Notices) -> None:
        super().__init__()
        self.table = LiveTable(
            link, _("Learn to play"), preferences, notices, TutorialChoice, _READING_SECONDS
        )
        self._preferences = preferences

    def on_mount(self) -> None:
        self.work_on(self._teach)

    async def _teach(self) -> None:
        await self.table.note(_("Learn to play"), opening_words(), {"start": _("Start"), "menu": _("Menu")})
        await self.table.presenter.follow_round()
        self._preferences.change(offer_tutorial=False)
        words = closing_words(key_name("hint", surroundings(self).keymap))
        buttons = {"play": _("Play a real game"), "menu": _("Menu")}
        await self.table.note(_("Well played!"), words, buttons)
        self.post_message(requests.Open("play"))

    def action_menu(self) -> None:
        self.post_message(requests.Open("menu"))
