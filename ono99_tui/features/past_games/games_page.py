"""Shows a person's games as a page of the album."""

from collections.abc import Mapping

from rich.text import Text
from textual.app import ComposeResult

from ono99_tui.app.session import Session
from ono99_tui.characters.cast import DEFAULT_LEVEL
from ono99_tui.engine.record import PRACTICE, Record
from ono99_tui.features.album.screens import ALBUM_STYLES, AlbumPage
from ono99_tui.features.past_games import GAMES
from ono99_tui.features.past_games.listing import GameRow, no_games, rows_of
from ono99_tui.features.past_games.replay_screen import open_replay
from ono99_tui.host.games import Setup
from ono99_tui.i18n import N_, _, ngettext, translate
from ono99_tui.storage.people import Person
from ono99_tui.text.fitting import shorten
from ono99_tui.tui.context import AppRequest, Go, OpenReview, RunRoute
from ono99_tui.tui.keys import bind
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import Question
from ono99_tui.tui.widgets.base import Words
from ono99_tui.tui.widgets.rows import Listing

_STARTED, _GAME, _AGAINST, _RESULT = N_("started"), N_("game"), N_("against"), N_("result")
_WIDEST = 100
"""This is the panel's greatest width, and must match the style sheet."""


def fit_columns(window: int) -> dict[str, int]:
    """Return each column's heading and width for a window this wide. The opponents get the spare room."""
    if window < 76:
        columns, frame = {_STARTED: 10, _AGAINST: 0, _RESULT: 10}, 3
    else:
        started, result = (16, 20) if window >= _WIDEST else (10, 10)
        columns, frame = {_STARTED: started, _GAME: 18, _AGAINST: 0, _RESULT: result}, 5
    taken = frame + sum(width + 2 for width in columns.values())
    return columns | {_AGAINST: max(1, min(window, _WIDEST) - taken)}


def cells(row: GameRow, columns: Mapping[str, int]) -> list[str]:
    """Return the texts of a row in the list, each shortened to fit its column."""
    roomy = columns[_RESULT] > 10
    texts = {
        _STARTED: "" if row.inside else row.started[: columns[_STARTED]],
        _GAME: "  " * row.inside + row.title + " ›" * bool(row.group),
        _AGAINST: row.opponents,
        _RESULT: ", ".join([row.outcome, *(row.caveats if roomy else [])]),
    }
    return [shorten(texts[heading], width) for heading, width in columns.items()]


_PAGE = 60
"""Rows are added to the list this many at a time, since a `DataTable` takes seconds to add ten thousand."""


async def open_list(app: Navigator, person: Person) -> None:
    GamesPage(app.session, person, await rows_of(app.session, person)).show(app)


class GamesPage(AlbumPage):
    """The `GamesPage` of the album lists a person's games. Its buttons act on the row under the cursor."""

    CSS_PATH = [*ALBUM_STYLES, "games_page.tcss"]
    BINDINGS = [bind("up", "scroll(-1)", N_("scroll")), bind("down", "scroll(1)", N_("scroll"))]
    about = (
        N_(
            "Every game is kept. Continue an unfinished one, watch a replay, hear the coach's review, or "
            "play the same cards again as practice."
        ),
        N_("A run of the tour is one row. Open it to see its tables."),
    )
    entry_name = GAMES.name

    def __init__(self, session: Session, person: Person, rows: list[GameRow]) -> None:
        super().__init__(session, person, _buttons_for(rows[0] if rows else None))
        self._rows = rows
        self._list = Listing(self._follow_cursor, show_header=True)
        self._columns: dict[str, int] = {}
        self._details = Words(id="details", classes="centred muted")

    def page(self) -> ComposeResult:
        yield self._list
        yield self._details

    def on_mount(self) -> None:
        count = sum(row.game.scored and self.person.id in row.game.people for row in self._rows)
        words = ngettext("{count} game in your statistics", "{count} games in your statistics", count)
        self.panel.border_subtitle = words.format(count=count)
        self._lay_out_columns()
        self.watch(self._list, "scroll_y", self._follow_cursor, init=False)

    def on_resize(self) -> None:
        self._lay_out_columns()

    def _lay_out_columns(self) -> None:
        """Fit the list to the window, and fill it again if its columns have changed."""
        listing, row = self._list, self._list.cursor_row
        if (columns := fit_columns(self.app.size.width)) != self._columns:
            self._columns = columns
            listing.clear(columns=True)
            for heading, width in columns.items():
                listing.add_column(translate(heading), width=width)
            self._add_rows(row + _PAGE)
            listing.move_cursor(row=row)
            self._follow_cursor()
        self.call_after_refresh(self.action_scroll, 0)

    def _add_rows(self, count: int) -> None:
        """Add up to `count` more games to the list.

        The cells are `Text`, because a plain string in a cell is read as markup.
        """
        for row in self._rows[self._list.row_count :][:count]:
            self._list.add_row(*map(Text, cells(row, self._columns)))

    def action_scroll(self, rows: int) -> None:
        self._list.step(rows)

    def act_on(self, name: str) -> None:
        row = self._row
        if name == "menu" or row is None:
            super().act_on(name)
        elif name not in self.buttons:
            pass  # The button was pressed for a row that the cursor has since left.
        elif name == "open":
            self._open_or_fold(row)
        elif name == "continue":
            self.post_message(Go(lambda session: session.resume(row.game)))
        elif name == "delete":
            buttons = {"keep": _("Keep it"), "delete": _("Delete")}
            question = Question(
                _("Delete this game?"), _("It cannot be brought back."), buttons, escape="keep"
            )
            self.app.push_screen(question, lambda answer: self._delete(row) if answer == "delete" else None)
        elif record := self.session.notices.or_report(self.session.games.record_of(row.game)):
            self.post_message(_request(name, record))

    @property
    def _row(self) -> GameRow | None:
        """Return the row under the cursor, or `None` if the list is empty."""
        return self._rows[self._list.cursor_row] if self._rows else None

    def _open_or_fold(self, group: GameRow) -> None:
        """List the games of the group under the cursor below it, or hide them again."""
        at, inside = self._list.cursor_row, group.opened
        below = slice(at + 1, at + 1 + len(inside))
        if self._rows[below] == inside:
            del self._rows[below]
        else:
            self._rows[at + 1 : at + 1] = inside
        self._fill_again()

    def _delete(self, row: GameRow) -> None:
        if problem := self.session.games.discard(row.game):
            self.session.notices.report_always(problem)
            return
        row.mode.after_delete()
        self._rows.remove(row)
        self._fill_again()

    def _fill_again(self) -> None:
        self._columns = {}
        self._lay_out_columns()

    def _follow_cursor(self) -> None:
        """Bring the rows, the buttons and the details in line with the cursor."""
        listing = self._list
        if not listing.columns:  # Clearing the columns scrolls the list, which calls this method.
            return
        if max(listing.cursor_row, listing.scroll_y) + _PAGE / 2 >= listing.row_count:
            self._add_rows(_PAGE)
        row = self._row
        listing.display = bool(row)
        self.set_buttons(_buttons_for(row))
        self._details.update("\n".join(row.details(narrow=self.narrow)) if row else no_games())


def _buttons_for(row: GameRow | None) -> dict[str, str]:
    close = {"menu": _("Close")}
    if row is None:
        return close
    if row.group:
        return {"open": _("Show or hide its tables")} | close
    if not row.game.decided:
        delete = {"delete": _("Delete")} if row.mode.can_delete else {}
        # Delete is not button 2, as 2 also confirms a delete.
        return {"continue": _("Continue")} | close | delete
    review = {"review": _("Review")} if row.game.names else {}
    return {"replay": _("Replay"), **review, "again": _("Play this deal")} | close


def _request(button: str, record: Record) -> AppRequest:
    """Return the message that carries out the "again", "replay" or "review" button for this record."""
    if button == "again":
        # Friends who sat at other devices are not here now, so bots play their cards.
        seats = tuple(
            seat._replace(bot=DEFAULT_LEVEL) if at in record.remote else seat
            for at, seat in enumerate(record.seats)
        )
        return Go(lambda session: session.games.start(Setup(record.rules, seats, PRACTICE, record.seed)))
    return RunRoute(open_replay, record) if button == "replay" else OpenReview(record)
