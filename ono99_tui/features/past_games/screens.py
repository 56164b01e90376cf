"""Shows the list of games and a replay in the full screen."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.worker import Worker

from ono99_tui.app.choosing import CardChoice, TurnContext
from ono99_tui.app.features import Mode
from ono99_tui.app.session import Session
from ono99_tui.characters.cast import LEVELS, shared_level
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.engine.record import PRACTICE, Record
from ono99_tui.features.coach import COACH
from ono99_tui.features.coach.review import Decision, mistakes_by_move
from ono99_tui.features.past_games import NEXT_MISTAKE, PREVIOUS_MISTAKE, SHOW_HANDS
from ono99_tui.features.past_games.replay import Timeline
from ono99_tui.host.games import Setup
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import N_, _, translate
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import (
    bot_name,
    card_name,
    count_of_mistakes,
    deal_number,
    name_or_you,
    shorten,
    shown_name,
    twist_title,
)
from ono99_tui.tui.context import AppRequest, Explain, Go, OpenReview, RunRoute
from ono99_tui.tui.feed import Feed, Pacer
from ono99_tui.tui.keys import bind
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import DIALOG_STYLES, Dialog, Question
from ono99_tui.tui.screens.game import TableScreen
from ono99_tui.tui.widgets.base import Words
from ono99_tui.tui.widgets.rows import Listing
from ono99_tui.tui.widgets.tabletop import Tabletop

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


def cells(game: Summary, mode: Mode[...], columns: Mapping[str, int]) -> list[str]:
    """Return the texts of a game's row in the list, each shortened to fit its column."""
    roomy = columns[_RESULT] > 10
    texts = {
        _STARTED: f"{datetime.fromtimestamp(game.started):%Y-%m-%d %H:%M}"[: columns[_STARTED]],
        _GAME: _kind(game, mode),
        _AGAINST: _opponents(game),
        _RESULT: ", ".join([_outcome(game), *(_caveats(game) if roomy else [])]),
    }
    return [shorten(texts[heading], width) for heading, width in columns.items()]


def details(game: Summary, mode: Mode[...], *, narrow: bool) -> list[str]:
    """Return the two lines under the list, which say which deal the game was and who played.

    A narrow list has no column for the deal, so there the time and the level are left out and the deal comes
    first.
    """
    players = _opponents(game)
    if game.names:
        players = _("{name} against {others}").format(name=name_or_you(game.names[0]), others=players)
    level = shared_level(game.bots)
    levels = [bot_name(level)] if level in LEVELS and not narrow else []
    deal = _kind(game, mode) if mode.deal_name(game) or game.has_secret_deal else deal_number(game.seed)
    time = [] if narrow else [f"{datetime.fromtimestamp(game.started):%H:%M}"]
    return [" · ".join([*time, deal, *levels, *_caveats(game)]), players]


def _kind(game: Summary, mode: Mode[...]) -> str:
    """Return the title of the game's mode, such as "With friends", or else the game's deal number.

    In a mode with one deal a day, the title also says which day's deal it was.
    """
    title = mode.short_title or mode.title
    return f"{translate(title)} {mode.deal_name(game)}".strip() if title else deal_number(game.seed)


def _opponents(game: Summary) -> str:
    """Return the names of everyone but the first person at this keyboard, joined with commas."""
    return ", ".join(shown_name(name) or _("a friend") for name in (*game.names[1:], *game.opponents))


def _outcome(game: Summary) -> str:
    if not game.decided:
        return _("unfinished")
    if not game.has_opponents:
        return _("finished")
    return _("won") if game.won else _("lost")


def _caveats(game: Summary) -> list[str]:
    """Return the notes that qualify a result: the game's twist, and whether it was practice or had help."""
    twist = [twist_title(game.twist)] if game.twist else []
    if game.practice:
        return [*twist, _("practice")]
    return [*twist, _("with help")] if game.helped else twist


async def open_replay(app: Navigator, record: Record) -> None:
    """Open a replay of the record. If there is no screen below it, closing the replay ends the app."""
    alone = len(app.screen_stack) == 1
    app.push_screen(ReplayScreen(record, app.session), lambda _answer: app.exit() if alone else None)


class ReplayScreen(TableScreen):
    """A `ReplayScreen` steps back and forth through a record on the table, and points out the mistakes."""

    AUTO_FOCUS = ""
    BINDINGS = [
        bind("left", "step(-1)", N_("step"), N_("back, forward")),
        bind("right", "step(1)", N_("step"), N_("back, forward")),
        bind("up", "round(-1)", N_("round"), N_("round back, round on")),
        bind("down", "round(1)", N_("round"), N_("round back, round on")),
        bind("erase", "step(-1)"),
        bind("confirm", "step(1)"),
        bind("select", "step(1)"),
        bind("page_up", "round(-1)"),
        bind("page_down", "round(1)"),
        bind("first", "go_to(0)", in_help=N_("first step, last step")),
        bind("last", "end", in_help=N_("first step, last step")),
        bind(NEXT_MISTAKE, "mistake(1)", N_("mistakes"), N_("next mistake, the one before")),
        bind(PREVIOUS_MISTAKE, "mistake(-1)", N_("mistakes"), N_("next mistake, the one before")),
        bind("hint", "hint", N_("hint"), N_("hint")),
        bind(SHOW_HANDS, "flip", N_("show hands"), N_("show hands")),
        bind("log", "log", in_help=N_("log of the game")),
        bind("help", "help"),
        bind("back", "dismiss", N_("close"), N_("close")),
        bind("quit", "app.quit"),
    ]

    def __init__(self, record: Record, session: Session) -> None:
        super().__init__()
        self.feed = Feed(
            record.rules,
            record.seats,
            record.own_seats,
            remarks=session.settings.remarks,
            face_at=session.face_at,
        )
        self.table = Tabletop(self.feed, f"{_('Replay')} · {deal_number(record.seed)}")
        self.table.hand.can_focus = False
        self._pacer = Pacer(self.feed, lambda: session.settings)
        self._record, self._timeline = record, Timeline(record)
        self._moves = dict(zip(self._timeline.step_before, range(len(record.plays)), strict=False))
        """This maps each step that is followed by a play to the index of that play."""
        self._mistakes: dict[int, Decision] | None = None
        """These are the mistakes, keyed by the step before each. It is `None` until they are found."""
        self._face_up = self._hinting = False
        self._showing: Worker[None] | None = None
        self.step = 0
        self._redraw()

    def on_mount(self) -> None:
        self.work_on(self._ask_the_coach)

    async def _ask_the_coach(self) -> None:
        """Find the game's mistakes in a thread, and then update the prompt."""
        found = await in_thread(lambda: mistakes_by_move(self._record))
        self._mistakes = {self._timeline.step_before[move]: each for move, each in found.items()}
        if not self._showing:
            self._say_where()

    def key_words(self, binding: Binding) -> str:
        return N_("hide hands") if binding.id == SHOW_HANDS.id and self._face_up else binding.description

    def action_help(self) -> None:
        scene, bindings = self.feed.scene, list(Binding.make_bindings(self.BINDINGS))
        self.post_message(Explain(scene.rules, scene.players_left, bindings))

    def action_step(self, by: int) -> None:
        if by > 0 and self.step < self._timeline.last_step:
            if self._showing:
                self._redraw()
            self.step, self._hinting = self.step + 1, False
            self._say_where()
            self._showing = self.work_on(self._show_step)
        else:
            self.action_go_to(self.step + by)

    async def _show_step(self) -> None:
        """Animate the current step."""
        for event in self._timeline.events(self.step, self.step, self._viewers):
            await self._pacer.show(event)
        self._showing = None
        if self._holder != self.feed.holder:
            self._redraw()
        else:
            self._say_where()

    def action_mistake(self, by: int) -> None:
        """Go to the next mistake if `by` is 1, or to the previous one if it is -1."""
        beyond = [step for step in self._mistakes or () if (step - self.step) * by > 0]
        if beyond:
            self.action_go_to(min(beyond, key=lambda step: step * by))

    def action_hint(self) -> None:
        self._hinting = not self._hinting and self.step in self._moves
        self._redraw()

    def action_round(self, by: int) -> None:
        self.action_go_to(self._timeline.round_start(self.step, by))

    def action_end(self) -> None:
        self.action_go_to(self._timeline.last_step)

    def action_go_to(self, step: int) -> None:
        self.step, self._hinting = max(0, min(step, self._timeline.last_step)), False
        self._redraw()

    def action_flip(self) -> None:
        """Show all hands face up, or hide them again."""
        self._face_up = not self._face_up
        self.refresh_bindings()
        self._redraw()

    @property
    def _holder(self) -> int:
        """Return the seat whose hand to show, which is the person on turn or else the one shown last.

        A bot's hand is shown on its turn only for a hint, or if the game has no people.
        """
        plays, people = self._record.plays, self._record.people
        if (move := self._moves.get(self.step)) is None:
            return self.feed.holder
        seat = plays[move].seat
        if self._hinting or not people or seat in people:
            return seat
        return self.feed.holder if self.feed.holder in people else people[0]

    @property
    def _viewers(self) -> Sequence[int]:
        """Return the seats whose cards are face up."""
        return range(len(self.feed.seats)) if self._face_up else [self.feed.holder]

    def _redraw(self) -> None:
        """Jump to the current step, cancelling any animation."""
        if self._showing:
            self._showing.cancel()
            self._showing = None
        self.feed.holder = self._holder
        self.feed.jump(self._timeline.events(0, self.step, self._viewers))
        self._say_where()

    def _say_where(self) -> None:
        """Show the hint in the prompt if it is on, or else the coming mistake, or else the step's number."""
        advice = self._advice() if self._hinting and self._mistakes is not None else None
        best = advice.view.hand.index(advice.ranking.best) if advice and advice.ranking else None
        for each in self.table.hand.slots:
            each.offer(advice if best is not None else None, selected=each.slot == best)
        self.table.narration.aside = _("Chances to survive:") if best is not None else ""
        if advice:
            self.table.prompt.say(advice.remark.words if advice.ranking else _("No card is safe."), "calm")
        elif self._mistakes and self.step in self._mistakes:
            self.table.prompt.say(self._mark(self._mistakes), "risky")
        else:
            self.table.prompt.say(self._progress(), "accent")

    def _advice(self) -> CardChoice:
        """Return a `CardChoice` for the hand that is shown, with the coach's hint already filled in."""
        view, keys = self.feed.scene.view(self.feed.holder), [""] * HAND_SIZE
        choice = CardChoice(TurnContext(view, self.feed.narrator, keys, COACH))
        choice.hint()
        return choice

    def _mark(self, mistakes: dict[int, Decision]) -> str:
        """Return the sentence that announces the mistake which follows the current step."""
        mistake = mistakes[self.step]
        return self.feed.narrator.about(
            mistake.view.seat,
            _("Mistake {number} of {count}: you are about to play the {card}."),
            _("Mistake {number} of {count}: {name} is about to play the {card}."),
            number=list(mistakes).index(self.step) + 1,
            count=len(mistakes),
            card=card_name(mistake.played),
        )

    def _progress(self) -> str:
        """Return the words that give the current step's number, and how many mistakes the game has."""
        step = _("Step {number} of {count}").format(number=self.step, count=self._timeline.last_step)
        if self._mistakes is None:
            return f"{step} · {_('The coach is looking…')}"
        return f"{step} · {count_of_mistakes(len(self._mistakes))}"


_PAGE = 60
"""Rows are added to the list this many at a time, since a `DataTable` takes seconds to add ten thousand."""
_OTHER_ROWS = 13
"""Everything but the games needs at most this many rows of the window.

A list that may not fit in the rest fills the window, and scrolls.
"""


async def open_list(app: Navigator, _player: Person) -> None:
    """Open the list of games. The menu is rebuilt afterwards, since its saved game may have been deleted."""
    app.push_screen(GamesDialog(await app.session.history(), app.session), lambda _answer: app.open_menu())


class GamesDialog(Dialog):
    """A `GamesDialog` lists the unfinished games, and then the finished ones with the newest first.

    Its buttons act on the game under the cursor.
    """

    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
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
        """Fit the list to the window, and fill it again if its columns have changed."""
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
        """Add up to `count` more games to the list.

        The cells are `Text`, because a plain string in a cell is read as markup.
        """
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
            pass  # The button was pressed for a row that the cursor has since left.
        elif name == "continue":
            self.post_message(Go(lambda session: session.resume(game)))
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
        """Return the game under the cursor, or `None` if the list is empty."""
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
        if not listing.columns:  # Clearing the columns scrolls the list, which calls this method.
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


def _request(button: str, record: Record) -> AppRequest:
    """Return the message that carries out the "again", "replay" or "review" button for this record."""
    if button == "again":
        return Go(
            lambda session: session.games.start(Setup(record.rules, record.seats, PRACTICE, record.seed))
        )
    return RunRoute(open_replay, record) if button == "replay" else OpenReview(record)
