"""How a game swung, what was luck, and the costliest choices."""

from textual.geometry import Region

from ono99_tui.coach.review import Decision, review
from ono99_tui.engine.record import Record
from ono99_tui.text import _
from ono99_tui.text.advice import percent
from ono99_tui.text.names import seat_names
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.cards import draw_chip
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.screens.retry import RetryScreen

_BAR = 20


class ReviewDialog(Dialog):
    panel_width = 80

    def __init__(self, record: Record, person: int = 0) -> None:
        self._record, self._person = record, person
        seat = record.people[person]
        self._review = review(record, seat)
        self._mistakes = self._review.mistakes[:3]
        shared = len(record.people) > 1
        buttons = {str(index): _("Retry") for index in range(len(self._mistakes))}
        buttons |= {"next": _("Next player")} if shared else {}
        heading = (
            _("Review for {name}").format(name=seat_names(record.seats)[seat]) if shared else _("Review")
        )
        super().__init__(heading, buttons | {"close": _("Close")})

    @property
    def _chart_rows(self) -> int:
        return 12 if self.tall else 8

    def rows(self, width: int) -> int:
        return self._chart_rows + 8 + max(len(self._mistakes), 1)

    def draw(self, canvas: Canvas) -> None:
        canvas.text(1, 1, _("Chance of winning, from the first card to the last"), "ink", "bold")
        self._draw_chart(canvas, Region(6, 2, canvas.width - 7, self._chart_rows))
        y = self._chart_rows + 4
        canvas.text(1, y - 1, _("What raised or lowered that chance"), "ink", "bold")
        self._draw_share(canvas, y, _("Luck, and the others' play"), self._review.luck)
        self._draw_share(canvas, y + 1, _("Your own choices"), self._review.play)
        if not self._mistakes:
            canvas.centre(
                y + 3, _("No mistakes: every choice was as good as the coach's, or close."), "calm", "bold"
            )
            return
        canvas.text(1, y + 3, _("Costliest choices, with the chance of surviving that round"), "ink", "bold")
        for row, (number, mistake) in enumerate(zip("123", self._mistakes, strict=False), y + 4):
            self._draw_mistake(canvas, row, number, mistake)

    def _draw_chart(self, canvas: Canvas, area: Region) -> None:
        swing = self._review.swing
        for y, label in ((area.y, "100%"), (area.y + area.height // 2, "50%"), (area.bottom - 1, "0%")):
            canvas.right(area.x - 1, y, label, "muted")
            canvas.text(area.x, y, "·" * area.width, "line")
        for column in range(area.width):
            chance = swing[round(column * (len(swing) - 1) / (area.width - 1))]
            halves = round(chance * 2 * area.height)
            for row in range((halves + 1) // 2):
                block = "█" if halves >= 2 * row + 2 else "▄"
                ink = "accent" if chance >= self._review.even_share else "calm"
                canvas.text(area.x + column, area.bottom - 1 - row, block, ink)
        taken: set[int] = set()
        for number, mistake in zip("123", self._mistakes, strict=False):
            column = round((self._review.decisions.index(mistake) + 1) * (area.width - 1) / (len(swing) - 1))
            while column in taken:
                column -= 1
            taken.add(column)
            canvas.text(area.x + column, area.bottom, number, "danger", "bold")

    def _draw_share(self, canvas: Canvas, y: int, label: str, change: float) -> None:
        """A bar to the right of the line for what helped, and to the left for what hurt."""
        points, length = round(100 * change), min(_BAR, round(abs(change) * _BAR))
        canvas.text(1, y, label)
        canvas.right(34, y, f"{points:+}%" if points else "0%", "ink", "bold")
        middle = 35 + _BAR
        canvas.text(middle - _BAR, y, "─" * (2 * _BAR), "line")
        canvas.text(
            middle + 1 if change > 0 else middle - length,
            y,
            "━" * length,
            "accent" if change > 0 else "danger",
        )
        canvas.text(middle, y, "│")

    def _draw_mistake(self, canvas: Canvas, y: int, number: str, mistake: Decision) -> None:
        view, ranking = mistake.view, mistake.ranking
        canvas.text(1, y, number, "danger", "bold")
        canvas.text(
            3, y, _("round {round}, total {total}").format(round=view.round, total=view.total), "muted"
        )
        for end, label, card in ((35, _("played"), mistake.played), (60, _("better"), ranking.best)):
            canvas.right(end - 1, y, label, "muted")
            canvas.right(
                draw_chip(canvas, end, y, card, 9) + 4, y, percent(ranking.chances[card]), "ink", "bold"
            )

    def act_on(self, name: str) -> None:
        if name == "next":
            self.app.switch_screen(ReviewDialog(self._record, (self._person + 1) % len(self._record.people)))
        elif name.isdecimal():
            self.app.push_screen(RetryScreen(self._record, self._mistakes[int(name)]))
        else:
            super().act_on(name)
