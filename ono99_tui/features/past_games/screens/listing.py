"""Unfinished games to continue, and finished ones to look back on."""

from collections.abc import Sequence
from functools import cache

from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content

from ono99_tui.engine.record import PRACTICE, Record
from ono99_tui.features.past_games.screens.replay import open_replay
from ono99_tui.features.past_games.screens.rows import cells, details, fit_columns
from ono99_tui.frontend.session import Session
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.table.games import Setup
from ono99_tui.text import N_, _, translate
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog, Question
from ono99_tui.ui.widgets.listing import Listing
from ono99_tui.ui.widgets.words import Words

_PAGE = 60
"""Rows join the list a page at a time, as a `DataTable` takes seconds over ten thousand."""
_OTHER_ROWS = 13
"""The most that the window needs for all but the games. A list that may not fit fills it, and scrolls."""


async def open_list(app: Navigator, _player: Person) -> None:
    """The menu is made anew afterwards, as its saved game may have gone."""
    app.push_screen(GamesDialog(await app.session.history(), app.session), lambda _answer: app.open_menu())


class GamesDialog(Dialog):
    CSS_PATH = [DIALOG_STYLES, "listing.tcss"]
    BINDINGS = [bind("up", "scroll(-1)", N_("scroll")), bind("down", "scroll(1)", N_("scroll"))]
    escape = "close"

    def __init__(self, finished: Sequence[Summary], session: Session) -> None:
        self._session, self._mode_of = session, cache(session.features.mode_of)
        self._games = [*session.notices.readable(session.games.unfinished()), *reversed(finished)]
        super().__init__(_("Games"), self._buttons_for(self._games[0] if self._games else None))
        self._list = Listing(cursor_type="row")
        self._columns: dict[str, int] = {}
        self._details = Words(id="details", classes="centred muted")

    def body(self) -> ComposeResult:
        yield self._list
        yield self._details

    def on_mount(self) -> None:
        self._lay_out_columns()
        self.watch(self._list, "scroll_y", self._catch_up, init=False)

    def on_resize(self) -> None:
        self._lay_out_columns()

    def _lay_out_columns(self) -> None:
        """Fit the list to the window. Other columns mean that it is filled anew."""
        listing, row = self._list, self._list.cursor_row
        self.panel.set_class(len(self._games) > max(0, self.app.size.height - _OTHER_ROWS), "-long")
        if (columns := fit_columns(self.app.size.width)) != self._columns:
            self._columns = columns
            listing.clear(columns=True)
            for heading, width in columns.items():
                listing.add_column(translate(heading), width=width)
            self._add_rows(row + _PAGE)
            listing.move_cursor(row=row)
            self._catch_up()
        self.call_after_refresh(self.action_scroll, 0)

    def _add_rows(self, count: int) -> None:
        """As `Text`, because a plain string in a cell is read as markup."""
        for game in self._games[self._list.row_count :][:count]:
            self._list.add_row(*map(Text, cells(game, self._mode_of(game.kind), self._columns)))

    def on_data_table_row_highlighted(self) -> None:
        self._catch_up()

    def action_scroll(self, rows: int) -> None:
        self._list.move_cursor(row=max(0, self._list.cursor_row + rows))
        self._catch_up()

    def act_on(self, name: str) -> None:
        game = self._game
        if name == "close" or game is None:
            self.dismiss(name)
        elif name not in self.buttons:
            pass  # pressed for another row
        elif name == "continue":
            self.post_message(requests.Go(lambda session: session.resume(game)))
        elif name == "delete":
            buttons = {"keep": _("Keep it"), "delete": _("Delete")}
            question = Question(
                _("Delete this game?"), _("It cannot be brought back."), buttons, escape="keep"
            )
            self.app.push_screen(question, lambda answer: self._delete(game) if answer == "delete" else None)
        elif record := self._session.notices.or_report(self._session.games.record_of(game)):
            self.post_message(_request(name, record))

    @property
    def _game(self) -> Summary | None:
        return self._games[self._list.cursor_row] if self._games else None

    def _delete(self, game: Summary) -> None:
        if problem := self._session.games.discard(game):
            self._session.notices.report_always(problem)
            return
        self._mode_of(game.kind).after_delete()
        self._games.remove(game)
        self._list.clear()
        self._catch_up()

    def _catch_up(self) -> None:
        """Bring the rows, the buttons and the details in line with the cursor."""
        listing = self._list
        if not listing.columns:  # clearing them scrolls the list
            return
        if max(listing.cursor_row, listing.scroll_y) + _PAGE / 2 >= listing.row_count:
            self._add_rows(_PAGE)
        listing.display = bool(self._games)
        self.buttons = self._buttons_for(self._game)
        self.button_row.relabel(self.buttons)
        if game := self._game:
            count = _("{number} of {count}").format(number=listing.cursor_row + 1, count=len(self._games))
            self.panel.border_subtitle = Content(count)
            self._details.update("\n".join(details(game, self._mode_of(game.kind), narrow=self.narrow)))
        else:
            self.panel.border_subtitle = None
            self._details.update(_("No games yet. Each one you play is kept here."))

    def _buttons_for(self, game: Summary | None) -> dict[str, str]:
        close = {"close": _("Close")}
        if game is None:
            return close
        if not game.decided:
            delete = {"delete": _("Delete")} if self._mode_of(game.kind).can_delete else {}
            # Delete is not button 2, as 2 also confirms a delete.
            return {"continue": _("Continue")} | close | delete
        review = {"review": _("Review")} if game.names else {}
        return {"replay": _("Replay"), **review, "again": _("Play this deal")} | close


def _request(button: str, record: Record) -> requests.Request:
    if button == "again":
        return requests.Go(
            lambda session: session.games.start(Setup(record.rules, record.seats, PRACTICE, record.seed))
        )
    return requests.Run(open_replay, record) if button == "replay" else requests.Review(record)
