"""Unfinished games to continue, and finished ones to look back on."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region

from ono99_tui.storage import history, saves
from ono99_tui.storage.files import Unreadable
from ono99_tui.storage.history import MIXED, Result
from ono99_tui.storage.record_file import read_record
from ono99_tui.table.seating import new_game
from ono99_tui.text import _
from ono99_tui.text.names import bot_name, shorten
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.screens.dialog import Dialog, Question
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.drawn import Picture

_COLUMNS = (2, 20, 42, 52)


class _Game(NamedTuple):
    result: Result
    finished: bool
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / self.result.file


class GamesDialog(Dialog):
    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "move(-10)"),
        Binding("pagedown", "move(10)"),
    ]
    panel_width = 78

    def __init__(self) -> None:
        self._games = list(self._find_games())
        self._current = self._top = 0
        super().__init__(_("Games"), self._choices())

    def _find_games(self) -> Iterator[_Game]:
        for path, record in saves.unfinished(self.app.warn):
            yield _Game(history.result_of(path.name, record), finished=False, folder=path.parent)
        folder = history.folder()
        for result in reversed(history.results(self._cannot_open)):
            yield _Game(result, finished=True, folder=folder)

    def _cannot_open(self, path: Path, why: Unreadable) -> None:
        self.app.warn(saves.cannot_open(path, why))

    def _choices(self) -> dict[str, str]:
        close = {"close": _("Close")}
        if not self._games:
            return close
        if not self._games[self._current].finished:
            return {"continue": _("Continue"), "delete": _("Delete")} | close
        review = {"review": _("Review")} if self._games[self._current].result.people else {}
        return {"replay": _("Replay"), **review, "again": _("Play this deal")} | close

    def rows(self, width: int) -> int:
        return min(len(self._games), self.app.size.height - 11) + 3 if self._games else 3

    def draw(self, canvas: Canvas) -> None:
        if not self._games:
            canvas.centre(1, _("No games yet. Each one you play is kept here."))
            return
        for x, heading in zip(_COLUMNS, (_("started"), _("table"), _("deal"), _("result")), strict=True):
            canvas.text(x, 0, heading, "muted")
        room = canvas.height - 3
        self._top = max(min(self._top, self._current), self._current - room + 1)
        for y, game in enumerate(self._games[self._top : self._top + room], 1):
            index = self._top + y - 1
            look = ("accent", "bold reverse") if index == self._current else ("ink", "")
            canvas.text(0, y, ("›" if index == self._current else "").ljust(canvas.width), *look)
            for x, end, words in zip(_COLUMNS, (*_COLUMNS[1:], canvas.width), _cells(game), strict=True):
                canvas.text(x, y, shorten(words, end - x - 1), *look)
            canvas.hotspot(Region(0, y, canvas.width, 1), partial(self.action_move, index - self._current))
        position = _("{number} of {count}").format(number=self._current + 1, count=len(self._games))
        canvas.centre(canvas.height - 1, f"↑↓ {position}", "muted")

    def action_move(self, by: int) -> None:
        self._current = max(0, min(self._current + by, len(self._games) - 1))
        self.buttons = self._choices()
        self.query_one(Buttons).relabel(self.buttons)
        self.query_one(Picture).refresh(layout=True)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def act_on(self, name: str) -> None:
        if name == "close":
            super().act_on(name)
            return
        path = self._games[self._current].path
        try:
            match name:
                case "continue":
                    self.app.resume(path)
                case "delete":
                    buttons = {"keep": _("Keep it"), "delete": _("Delete")}
                    question = Question(
                        _("Delete this game?"), _("It cannot be brought back."), buttons, escape="keep"
                    )
                    self.app.push_screen(question, self._delete)
                case "replay":
                    from ono99_tui.ui.screens.replay import ReplayScreen

                    self.app.push_screen(ReplayScreen(read_record(path)))
                case "review":
                    from ono99_tui.ui.screens.review import ReviewDialog

                    self.app.push_screen(ReviewDialog(read_record(path)))
                case "again":
                    record = read_record(path)
                    self.app.play(new_game(record.rules, record.seats, record.seed))
        except Unreadable as why:
            self._cannot_open(path, why)

    def _delete(self, answer: str | None) -> None:
        if answer == "delete":
            try:
                saves.discard(self._games[self._current].path)
            except Unreadable as why:
                self._cannot_open(self._games[self._current].path, why)
            else:
                del self._games[self._current]
                self.action_move(0)


def _cells(game: _Game) -> tuple[str, str, str, str]:
    result = game.result
    level = _("mixed") if result.level == MIXED else bot_name(result.level)
    table = ", ".join(filter(None, (_("{count} players").format(count=result.players), level)))
    if not game.finished:
        outcome = _("unfinished")
    elif not result.against_bots:
        outcome = _("finished")
    else:
        outcome = _("won") if result.won else _("lost")
    if result.helped:
        outcome = _("{outcome}, with help").format(outcome=outcome)
    return f"{datetime.fromtimestamp(result.started):%Y-%m-%d %H:%M}", table, str(result.seed), outcome
