"""Shows the coach's review and lessons in the full screen."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Region, clamp

from ono99_tui.app.session import Session
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.practice import (
    Chapter,
    Drill,
    ExerciseChoice,
    chapters,
    next_chapter,
    start_drill,
)
from ono99_tui.features.coach.review import Debrief, Mistake, Retry, Review
from ono99_tui.features.coach.scores import scores_of
from ono99_tui.host.link import Link
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person
from ono99_tui.text.fitting import shorten
from ono99_tui.text.names import card_label_within, percent, shown_name
from ono99_tui.tui.art import draw_card, draw_chip
from ono99_tui.tui.canvas import DOUBLE, ROUND, Canvas
from ono99_tui.tui.context import RunRoute
from ono99_tui.tui.keys import bind
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import DIALOG_STYLES, Dialog
from ono99_tui.tui.screens.game import LiveTable
from ono99_tui.tui.screens.table import TableScreen
from ono99_tui.tui.widgets.base import CanvasWidget, Chart, Words, ink
from ono99_tui.tui.widgets.hand import HINT
from ono99_tui.tui.widgets.rows import UP_AND_DOWN, ActionRow

_FIGURED_WIDTH = len("played 100%")
"""A card must be at least this wide for its label to include the survival chance."""


class Selection:
    """A `Selection` tracks which mistake is selected, for all the widgets of a review."""

    def __init__(self, mistakes: Sequence[Mistake], on_change: Callable[[], None]) -> None:
        self.mistakes, self._on_change = mistakes, on_change
        self.index = 0

    @property
    def mistake(self) -> Mistake:
        return self.mistakes[self.index]

    def select(self, index: int) -> None:
        self.index = index
        self._on_change()

    def draw_letter(self, canvas: Canvas, x: int, y: int, index: int) -> None:
        """Draw a mistake's letter in three cells, which select that mistake when they are clicked."""
        label = f" {self.mistakes[index].letter} "
        if index == self.index:
            canvas.badge(x, y, label, "ink", "panel")
        else:
            canvas.text(x, y, label, "ink", "bold", on="felt")
        canvas.hotspot(Region(x, y, len(label), 1), partial(self.select, index))


class MistakeList(CanvasWidget):
    """A `MistakeList` shows a row for each mistake, or only their letters if it is one row high."""

    ground = "panel"

    def __init__(self, heading: str, selection: Selection) -> None:
        super().__init__()
        self._heading, self._selection = heading, selection

    def draw(self, canvas: Canvas) -> None:
        selection = self._selection
        if canvas.height == 1:
            left = canvas.width - 3 * len(selection.mistakes)
            canvas.text(0, 0, shorten(self._heading, left - 1), "calm", "bold")
            for index in range(len(selection.mistakes)):
                selection.draw_letter(canvas, left + 3 * index, 0, index)
            return
        canvas.text(0, 0, self._heading, "calm", "bold")
        for index, mistake in enumerate(selection.mistakes):
            y, view, selected = 1 + index, mistake.decision.view, index == selection.index
            pen = ("ink", "bold") if selected else ("muted", "")
            canvas.text(0, y, "›" * selected, "accent", "bold")
            selection.draw_letter(canvas, 2, y, index)
            canvas.text(6, y, _("Round {number}").format(number=view.round), *pen)
            canvas.text(16, y, _("at {total}").format(total=view.total), *pen)
            canvas.hotspot(Region(0, y, canvas.width, 1), partial(selection.select, index))


class MistakeHand(CanvasWidget):
    """A `MistakeHand` shows the round, the total and the hand of the selected mistake.

    It marks the card that was played, and also the better card once the mistake is answered.
    """

    ground = "panel"

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection

    def draw(self, canvas: Canvas) -> None:
        mistake = self._selection.mistake
        view, played, ranking = mistake.decision
        step = (canvas.width + 1) // HAND_SIZE
        keyed = f"{mistake.where} {_('Chances to survive:')}"
        figures = mistake.answered and step > _FIGURED_WIDTH
        canvas.centre(
            0, keyed if figures and cell_len(keyed) <= canvas.width else mistake.where, "ink", "bold"
        )
        for slot, card in enumerate(view.hand):
            area = Region(slot * step, 1, step - 1, canvas.height - 2)
            better = mistake.answered and slot == view.hand.index(ranking.best)
            if area.height < 3:
                label = card_label_within(card, area.width)
                draw_chip(canvas, area.x, area.y, card, label.center(area.width))
            else:
                draw_card(canvas, area, card, DOUBLE if better else ROUND, dull=card not in view.safe)
            if better or slot == view.hand.index(played):
                word = _("better") if better else _("played")
                words = f"{word} {percent(ranking.chances[card])}" if figures else word
                pen = ("accent", "bold reverse") if better else ("risky", "bold")
                canvas.centre(area.bottom, words.center(area.width), *pen, area)


_LETTER_WIDTH = 3


class SwingChart(Chart):
    """A `SwingChart` plots the chance of winning through the game, and marks each mistake with its letter.

    Its height must be even. It has a row each for the heading, the letters and the rounds, and an odd number
    of rows for the chances.
    """

    def __init__(self, review: Review, selection: Selection) -> None:
        super().__init__(_("Your chance of winning"), 7)
        self._review, self._swing, self._selection = review, review.swing, selection

    def draw(self, canvas: Canvas) -> None:
        behind = "█" if canvas.look.coloured and canvas.look.half_blocks else "▒"
        self.draw_heading(canvas, ("█", "accent", _("ahead")), (behind, "line", _("behind")))
        left = max(cell_len(_("round")), len("100%")) + 1
        plot = Region(left, 2, canvas.width - left, canvas.height - 3)
        if plot.width < 2:
            return
        scale = {plot.y: 1, plot.y + plot.height // 2: self._review.even_share, plot.bottom - 1: 0}
        for y, chance in scale.items():
            canvas.right(left - 1, y, percent(chance), "muted")
            canvas.text(left, y, "·" * plot.width, "shadow")
        self._draw_letters(canvas, plot)
        for column in range(plot.width):
            chance = self._swing[round(column * (len(self._swing) - 1) / (plot.width - 1))]
            self._draw_bar(canvas, plot, left + column, chance, behind)
        self._draw_rounds(canvas, plot)

    def _draw_bar(self, canvas: Canvas, plot: Region, x: int, chance: float, behind: str) -> None:
        """Draw one bar in half rows from the middle of the plot: up if the player is ahead, and else down."""
        even, middle = self._review.even_share, plot.y + plot.height // 2
        ahead = chance >= even
        reach = (chance - even) / (1 - even) if ahead else (even - chance) / even
        halves = max(1, round(reach * plot.height))
        way, ink, (first, full, tip) = (-1, "accent", "▀█▄") if ahead else (1, "line", f"▄{behind}▀")
        blocks = first + full * ((halves - 1) // 2) + tip * ((halves - 1) % 2)
        for row, block in enumerate(blocks):
            canvas.text(x, middle + way * row, block if behind == "█" else full, ink)

    def _draw_letters(self, canvas: Canvas, plot: Region) -> None:
        """Draw each mistake's letter above the plot, with a vertical line at the point where it was made.

        Letters that would overlap move aside, but their lines stay in place.
        """
        mistakes, free = self._selection.mistakes, plot.x - 1
        for index, mistake in enumerate(mistakes):
            x = self._column(plot, self._review.decisions.index(mistake.decision) + 1)
            for y in range(plot.y, plot.y + plot.height // 2 + 1):
                canvas.text(x, y, "│", "ink" if index == self._selection.index else "shadow")
            start = clamp(x - 1, free, max(free, plot.right - _LETTER_WIDTH * (len(mistakes) - index)))
            self._selection.draw_letter(canvas, start, plot.y - 1, index)
            free = start + _LETTER_WIDTH

    def _draw_rounds(self, canvas: Canvas, plot: Region) -> None:
        """Draw each round's number under the column where it starts, if there is room for it."""
        free = canvas.text(0, plot.bottom, _("round"), "muted")
        point = 0
        for number, decisions in groupby(each.view.round for each in self._review.decisions):
            x = self._column(plot, point + bool(point))
            if free < x <= plot.right - len(str(number)):
                free = canvas.text(x, plot.bottom, str(number), "muted")
            point += len(list(decisions))

    def _column(self, plot: Region, point: int) -> int:
        """Return the x coordinate for an index into the review's `swing`."""
        return plot.x + round(point * (plot.width - 1) / (len(self._swing) - 1))


async def open_retry(app: Navigator, record: Record, mistake: Mistake) -> None:
    app.push_screen(RetryScreen(Retry(app.session.games, record, mistake), app.session))


class RetryScreen(TableScreen):
    """A `RetryScreen` lets the player play a round again from one of their mistakes."""

    about = (N_("You are playing one round again, from a mistake. It changes nothing in your game."),)
    table: LiveTable
    BINDINGS = [HINT, bind("log", "log", N_("log")), bind("back", "dismiss", N_("close"))]

    def __init__(self, retry: Retry, session: Session) -> None:
        super().__init__()
        self._retry = retry
        self.table = LiveTable(retry, _("Try again"), session, retry.choice)

    def key_words(self, binding: Binding) -> str:
        return "" if binding.id in ("quit", "hold") else binding.description

    def on_mount(self) -> None:
        self.work_on(self._play_out)

    async def _play_out(self) -> None:
        await self.table.presenter.follow_round()
        await self.table.note(_("Try again"), self._retry.outcome, {"back": _("Back to the review")})
        self.dismiss()


async def open_review(app: Navigator, record: Record) -> None:
    app.push_screen(ReviewDialog(record))


class ReviewDialog(Dialog):
    """A `ReviewDialog` shows one person's review. `person` is an index into the record's `own_seats`."""

    about = (
        N_(
            "The chart shows your chance of winning through the game. Each letter marks a mistake: a turn "
            "when another card was clearly better."
        ),
        N_("Try a mistake again to play that round from there, or look at the answer."),
    )
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    BINDINGS = [bind("hint", "show_answer", N_("answer"))]

    def __init__(self, record: Record, own_index: int = 0) -> None:
        self._record, self._own_index = record, own_index
        self.debrief = debrief = Debrief(record, record.own_seats[own_index])
        buttons = {"retry": _("Try again"), "answer": _("Answer")} if debrief.mistakes else {}
        buttons |= {"next": _("Next player")} if len(record.own_seats) > 1 else {}
        super().__init__(debrief.title, buttons | {"close": _("Close")})
        self.selection = Selection(debrief.mistakes, self._show_selection)
        self._chart = SwingChart(debrief.review, self.selection)
        self._list, self._hand = MistakeList(debrief.count, self.selection), MistakeHand(self.selection)
        self._teaching, self._habit = Words(id="teaching"), Words(id="habit")
        self._game, self._mistakes = Vertical(id="game"), Vertical(id="mistakes")

    def body(self) -> ComposeResult:
        with self._game:
            yield self._chart
            yield Words(self.debrief.luck, id="luck")
        with self._mistakes:
            if self.debrief.mistakes:
                yield from (Horizontal(self._list, self._hand), self._teaching, self._habit)
            else:
                yield Words(self.debrief.count, classes="centred calm strong")

    def shapes(self) -> dict[str, bool]:
        return super().shapes() | {"-lofty": self.app.size.height >= 36}

    def on_screen_resume(self) -> None:
        self._show_selection()  # A retry may have answered the selected mistake.

    def on_resize(self) -> None:
        """Put the mistake first if the window is short. The chart is then reached by scrolling."""
        first = self._mistakes if self.shapes()["-short"] else self._game
        if first in self.panel.children[1:]:
            self.panel.move_child(first, before=0)

    def key_words(self, binding: Binding) -> str:
        if binding.id in ("up", "down") and len(self.debrief.mistakes) > 1:
            return N_("mistakes")
        return super().key_words(binding)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "show_answer" or bool(self.debrief.mistakes)

    def action_scroll(self, rows: int) -> None:
        """Move the selection by one mistake, or scroll if it is at that end of the list or `rows` is more."""
        index = self.selection.index + rows
        scrolled_past = rows < 0 and self.panel.scroll_y > self._mistakes.virtual_region.y
        if abs(rows) == 1 and index in range(len(self.debrief.mistakes)) and not scrolled_past:
            self.selection.select(index)
            self._mistakes.scroll_visible(animate=False)
        else:
            super().action_scroll(rows)

    def action_show_answer(self) -> None:
        self.selection.mistake.answered = True
        self._show_selection()

    def act_on(self, name: str) -> None:
        if name == "next":
            own_index = (self._own_index + 1) % len(self._record.own_seats)
            self.app.switch_screen(ReviewDialog(self._record, own_index))
        elif name == "retry":
            self.post_message(RunRoute(open_retry, self._record, self.selection.mistake))
        elif name == "answer":
            self.action_show_answer()
        else:
            super().act_on(name)

    def _show_selection(self) -> None:
        if self.debrief.mistakes:
            mistake = self.selection.mistake
            self._teaching.update(mistake.teaching)
            self._teaching.set_class(mistake.answered, "-answered")
            self._habit.update(self.debrief.habit)
            self._habit.display = bool(self.debrief.habit)
            for widget in (self._chart, self._list, self._hand):
                widget.refresh()


async def list_lessons(app: Navigator, player: Person, left: Chapter | None = None) -> None:
    """Open the player's list of lessons over the menu, with the cursor on the one that they left, if any."""
    app.open_menu()
    session = app.session
    app.push_screen(
        LessonsDialog(session.people.get(player.id), chapters(scores_of(session.database, player.id)), left)
    )


async def _start(app: Navigator, player: Person, chapter: Chapter) -> None:
    await _next_position(app, await start_drill(player, chapter, app.session))


async def _next_position(app: Navigator, drill: Drill) -> None:
    """Show the run's current exercise, or go back to the list of lessons if all are done."""
    if exercise := drill.exercise:
        app.show(ExerciseScreen(app.session.games.retry(exercise.record, exercise.view), drill, app.session))
    else:
        await list_lessons(app, drill.person)


class ChapterRow(ActionRow):
    """A `ChapterRow` shows a chapter's title, and its best score as a row of dots."""

    def __init__(self, chapter: Chapter) -> None:
        super().__init__(chapter.id, chapter.title)
        self.chapter, self._label_width = chapter, 20

    def render(self) -> Content:
        chapter = self.chapter
        marks = "●" * chapter.best + "○" * (chapter.length - chapter.best)
        passed = f" {_('passed')}" if chapter.passed and self.size.width > 40 else ""
        label = f"{'›' if self._marked else ' '} {chapter.title}".ljust(self._label_width)
        if self._marked:
            return ink((label + marks + passed).ljust(self.size.width), "accent", "bold reverse on $ground")
        return ink(label, "ink", "bold") + ink(marks + passed, "gold" if chapter.best else "muted")


class LessonsDialog(Dialog):
    """A `LessonsDialog` lists the chapters with a person's scores, and starts the one that they pick."""

    about = (
        N_(
            "Each lesson teaches one trick, in a few hands from real games. Find the best card at the first "
            "try in three hands out of four, and you pass."
        ),
    )
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    BINDINGS = [*UP_AND_DOWN]
    AUTO_FOCUS = ""
    escape = "menu"

    def __init__(self, player: Person, chapters: Sequence[Chapter], selected: Chapter | None) -> None:
        heading = (
            _("Lessons for {name}").format(name=shown_name(player.name)) if player.name else _("Lessons")
        )
        super().__init__(heading, {"menu": _("Close")})
        self._person, self._rows = player, {chapter.id: ChapterRow(chapter) for chapter in chapters}
        self._sentence = Words(id="explanation", classes="centred calm strong")
        self._next = self._rows[(selected or next_chapter(chapters)).id]

    def body(self) -> ComposeResult:
        yield Words(_("● is a position that you got right at the first try."), classes="centred gap muted")
        yield Words(_("Watch out: in a few, the tip does not work."), classes="centred muted")
        first, *others, mixed = self._rows.values()
        yield from (first.add_class("gap"), *others, mixed.add_class("gap"), self._sentence)

    def on_mount(self) -> None:
        self.set_focus(self._next)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(row := event.widget, ChapterRow):
            self._sentence.update(row.chapter.sentence)
            self.call_after_refresh(row.scroll_visible, animate=False)

    def on_action_row_pressed(self, message: ActionRow.Pressed) -> None:
        self.post_message(RunRoute(_start, self._person, self._rows[message.name].chapter))


class ExerciseScreen(TableScreen):
    """An `ExerciseScreen` shows one exercise on the table, and moves on once it is solved."""

    about = (N_("This is one hand from a lesson. Pick the card that gives you the best chance."),)
    table: LiveTable
    BINDINGS = [HINT, bind("log", "log", N_("log")), bind("back", "stop", N_("lessons"))]

    def __init__(self, link: Link, drill: Drill, session: Session) -> None:
        super().__init__()
        self.table = LiveTable(
            link, drill.label, session, partial(ExerciseChoice, drill, solved=self.refresh_bindings)
        )
        self._lesson_run = drill

    def key_words(self, binding: Binding) -> str:
        choice = self.table.hand.choice
        if choice and choice.wanted:  # The right card has been found.
            return {"confirm": N_("go on"), "back": binding.description, "help": binding.description}.get(
                str(binding.id), ""
            )
        return binding.description

    def on_mount(self) -> None:
        self.work_on(self._practise)

    async def _practise(self) -> None:
        drill = self._lesson_run
        await self.table.presenter.follow_turn()
        if not drill.exercise:
            await self.table.note(drill.chapter.title, drill.result, {"lessons": _("Lessons")})
        self.post_message(RunRoute(_next_position, drill))

    def action_stop(self) -> None:
        self.post_message(RunRoute(list_lessons, self._lesson_run.person, self._lesson_run.chapter))
