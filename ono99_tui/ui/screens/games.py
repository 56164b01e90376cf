"""Unfinished games to continue, and finished ones to look back on."""

from collections.abc import Sequence
from datetime import datetime

from rich.text import Text
from textual.app import ComposeResult

from ono99_tui.engine.record import Kind
from ono99_tui.front.club import Club
from ono99_tui.front.notices import Notices
from ono99_tui.storage.summary import MIXED, Summary
from ono99_tui.text import N_, _
from ono99_tui.text.names import bot_name, shorten
from ono99_tui.text.tables import deal_number, has_secret_deal
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import Dialog, Question
from ono99_tui.ui.widgets.listing import Listing
from ono99_tui.ui.widgets.words import Words

_PAGE = 60
"""Rows join the list a page at a time, as a `DataTable` takes seconds over ten thousand."""
_REQUESTS = {"replay": requests.Replay, "review": requests.Review, "again": requests.PlayDeal}


class GamesDialog(Dialog):
    BINDINGS = [bind("up", "scroll(-1)", N_("scroll")), bind("down", "scroll(1)", N_("scroll"))]
    escape = "close"

    def __init__(self, finished: Sequence[Summary], club: Club, notices: Notices) -> None:
        self._club, self._notices = club, notices
        self._games = [*notices.readable(club.unfinished()), *reversed(finished)]
        super().__init__(_("Games"), _buttons_for(self._games[0] if self._games else None))
        self._list = Listing(cursor_type="row")
        self._position = Words(id="position", classes="centred muted")

    def body(self) -> ComposeResult:
        yield self._list
        yield self._position

    def on_mount(self) -> None:
        self._lay_out_columns()
        self.watch(self._list, "scroll_y", self._catch_up, init=False)

    def on_resize(self) -> None:
        self._lay_out_columns()

    def _lay_out_columns(self) -> None:
        """A narrow list has two columns, and the line below it tells the rest."""
        listing, row = self._list, self._list.cursor_row
        headings = [_("started"), *([] if self.narrow else [_("table"), _("deal")]), _("result")]
        if len(headings) != len(listing.columns):
            listing.clear(columns=True).add_columns(*headings)
            self._add_rows(row + _PAGE)
            listing.move_cursor(row=row)
            self._catch_up()
        self.call_after_refresh(self.action_scroll, 0)

    def _add_rows(self, count: int) -> None:
        games = self._games[self._list.row_count :][:count]
        self._list.add_rows(_cells(game, narrow=len(self._list.columns) == 2) for game in games)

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
            self.post_message(requests.Resume(game))
        elif name == "delete":
            buttons = {"keep": _("Keep it"), "delete": _("Delete")}
            question = Question(
                _("Delete this game?"), _("It cannot be brought back."), buttons, escape="keep"
            )
            self.app.push_screen(question, lambda answer: self._delete(game) if answer == "delete" else None)
        elif record := self._notices.opened(self._club.record_of(game)):
            self.post_message(_REQUESTS[name](record))

    @property
    def _game(self) -> Summary | None:
        return self._games[self._list.cursor_row] if self._games else None

    def _delete(self, game: Summary) -> None:
        if problem := self._club.discard(game):
            self._notices.report(problem)
            return
        self._games.remove(game)
        self._list.clear()
        self._catch_up()

    def _catch_up(self) -> None:
        """Bring the rows, the buttons and the count in line with the cursor."""
        listing = self._list
        if not listing.columns:  # clearing them scrolls the list
            return
        if max(listing.cursor_row, listing.scroll_y) + _PAGE / 2 >= listing.row_count:
            self._add_rows(_PAGE)
        listing.display = bool(self._games)
        self.buttons = _buttons_for(self._game)
        self.button_row.relabel(self.buttons)
        count = _("{number} of {count}").format(number=listing.cursor_row + 1, count=len(self._games))
        if self.narrow and (game := self._game):
            deal = _("With friends") if has_secret_deal(game) else deal_number(game.seed)
            count += f": {_table(game)}, {deal}"
        self._position.update(count if self._games else _("No games yet. Each one you play is kept here."))


def _buttons_for(game: Summary | None) -> dict[str, str]:
    close = {"close": _("Close")}
    if game is None:
        return close
    if not game.decided:
        delete = {} if game.kind == Kind.DAILY else {"delete": _("Delete")}  # the first try counts
        return {"continue": _("Continue")} | close | delete  # not on key 2, which confirms it
    review = {"review": _("Review")} if game.names else {}
    return {"replay": _("Replay"), **review, "again": _("Play this deal")} | close


def _cells(game: Summary, *, narrow: bool) -> list[Text]:
    """As `Text`, because a plain string in a cell is read as markup."""
    started = datetime.fromtimestamp(game.started)
    if narrow:
        return [Text(f"{started:%Y-%m-%d}"), Text(_outcome(game))]
    set_for_you = {Kind.DAILY: _("daily"), Kind.LADDER: _("ladder")}.get(Kind(game.kind))
    deal = _("secret") if has_secret_deal(game) else set_for_you or shorten(str(game.seed), 7)
    cells = f"{started:%Y-%m-%d %H:%M}", shorten(_table(game), 20), deal, _outcome(game)
    return [Text(cell) for cell in cells]


def _table(game: Summary) -> str:
    level = _("mixed") if game.level == MIXED else bot_name(game.level)
    return ", ".join(filter(None, (_("{count} players").format(count=game.players), level)))


def _outcome(game: Summary) -> str:
    if not game.decided:
        outcome = _("unfinished")
    elif not game.against_bots:
        outcome = _("finished")
    else:
        outcome = _("won") if game.won else _("lost")
    if game.practice:
        return _("{outcome}, practice").format(outcome=outcome)
    return _("{outcome}, with help").format(outcome=outcome) if game.helped else outcome
