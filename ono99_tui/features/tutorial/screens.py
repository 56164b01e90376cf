"""Shows the tutorial in the full screen."""

from ono99_tui.app.session import Session
from ono99_tui.features.tutorial.script import (
    TutorialChoice,
    closing_words,
    duel_label,
    first_duel,
    opening_words,
    start,
)
from ono99_tui.host.link import Link
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person
from ono99_tui.tui.context import Go, Open
from ono99_tui.tui.keys import bind
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.game import LiveTable
from ono99_tui.tui.screens.table import TableScreen

_READING_SECONDS = 1.1


async def open_tutorial(app: Navigator, player: Person) -> None:
    app.show(TutorialScreen(start(app.session.games, player), app.session, player))


class TutorialScreen(TableScreen):
    """A `TutorialScreen` guides the player through the scripted round, and then offers a short real game."""

    about = (N_("This is a guided round. Play the card that is marked."),)
    table: LiveTable
    BINDINGS = [bind("back", "menu", N_("stop"))]

    def __init__(self, link: Link, session: Session, player: Person) -> None:
        super().__init__()
        self.table = LiveTable(link, _("Learn to play"), session, TutorialChoice, _READING_SECONDS)
        self._session, self._player = session, player

    def on_mount(self) -> None:
        self.work_on(self._teach)

    async def _teach(self) -> None:
        await self.table.note(_("Learn to play"), opening_words(), {"start": _("Start"), "menu": _("Close")})
        await self.table.presenter.follow_round()
        self._session.stop_offering_tutorial()
        words = closing_words()
        buttons = {"play": duel_label(), "menu": _("Close")}
        await self.table.note(_("Well played!"), words, buttons)
        self.post_message(Go(lambda session: first_duel(session, self._player)))

    def action_menu(self) -> None:
        self.post_message(Open("menu"))
