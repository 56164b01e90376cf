"""What comes before and after a game in line mode: continuing, the review, and a rematch."""

import asyncio
import contextlib
from collections.abc import Callable

from ono99_tui.engine.record import Record
from ono99_tui.front.club import Club
from ono99_tui.front.notices import Notices
from ono99_tui.front.presenter import Presenter
from ono99_tui.plain import reports
from ono99_tui.plain.console import Console, Quit
from ono99_tui.plain.display import LineDisplay
from ono99_tui.storage.settings import Settings
from ono99_tui.table.link import Link
from ono99_tui.table.scene import Scene
from ono99_tui.table.timeline import Timeline
from ono99_tui.text import _
from ono99_tui.text.narrator import Narrator
from ono99_tui.text.tables import describe_saved


class LineMode:
    def __init__(self, console: Console, notices: Notices, club: Club, settings: Settings) -> None:
        self._console, self._notices, self._club, self._settings = console, notices, club, settings

    async def play(self, first_game: Callable[[], Link] | None = None) -> None:
        """With no first game, offer the saved ones, as the menu does."""
        with contextlib.suppress(Quit):
            record = await self._follow(first_game() if first_game else await self._saved_or_new_game())
            while await self._wants_rematch(record):
                record = await self._follow(self._club.rematch(record))

    async def _saved_or_new_game(self) -> Link:
        for game in self._notices.readable(self._club.unfinished()):
            question = _("Continue your game ({game})? Type yes, no for a new game, or older.")
            answer = await self._console.ask(question.format(game=describe_saved(game)), "yes", "no", "older")
            if answer == "yes" and (link := self._notices.opened(self._club.resume(game))):
                return link
            if answer == "no":
                self._console.say(_("Your unfinished game is kept."))
                break
        return self._club.new_game(self._settings)

    async def _follow(self, link: Link) -> Record:
        display = LineDisplay(self._console, link.welcome, remarks=self._settings.remarks)
        presenter = Presenter(link, display, lambda: self._settings, self._notices)
        self._console.safe_to_quit = link.save
        with contextlib.closing(link):
            try:
                return await presenter.follow_game()
            except (Quit, asyncio.CancelledError):
                if link.save() and not presenter.lost:
                    self._console.say(_("The game is saved. Run ono99-tui --plain to continue it."))
                raise

    async def _wants_rematch(self, record: Record) -> bool:
        question = _("Rematch? Type yes or no, or review to hear what the coach thinks.")
        while (answer := await self._console.ask(question, "no", "yes", "review")) == "review":
            self._console.say(*reports.coachs_review(record))
        return answer == "yes"


def replay(console: Console, record: Record) -> None:
    narrator, scene = Narrator(record.seats, record.own_seats), Scene.empty(record.rules, len(record.seats))
    timeline = Timeline(record)
    for event in timeline.events(0, timeline.last_step, face_up=()):
        console.say(*reports.tell(narrator, event, scene))
        scene = scene.after(event)
