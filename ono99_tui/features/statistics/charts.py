"""The charts of the statistics."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from ono99_tui.features.statistics.progress import Progress
from ono99_tui.features.statistics.words import Scores, out_of
from ono99_tui.table.cast import LEVELS
from ono99_tui.text import _
from ono99_tui.text.names import bot_name, shorten
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.widgets.chart import Chart

_BAR, _TRACK = "━", "─"


class WinBars(Chart):
    """The part of the games that was won."""

    def __init__(self, heading: str, scores: Scores) -> None:
        super().__init__(heading, len(scores))
        self.scores = scores

    def draw(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, (_BAR, "accent", _("won")), (_TRACK, "line", _("lost")))
        left, room = self.draw_labels(canvas)
        for y, (_label, score) in enumerate(self.scores, 1):
            won = _cells(score.wins, score.games, room)
            canvas.text(canvas.text(left, y, _BAR * won, "accent"), y, _TRACK * (room - won), "line")

    def draw_labels(self, canvas: Canvas) -> tuple[int, int]:
        """Returns where the bars start, and how long they may be."""
        labels = [shorten(label, canvas.width // 3) for label, _score in self.scores]
        figures = [out_of(score) for _label, score in self.scores]
        for y, (label, figure) in enumerate(zip(labels, figures, strict=True), 1):
            canvas.text(0, y, label)
            canvas.right(canvas.width, y, figure)
        left = max(map(cell_len, labels)) + 2
        return left, canvas.width - left - max(map(cell_len, figures)) - 2


class Scoreboard(WinBars):
    """Who has won most."""

    def draw(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, (_BAR, "accent", _("wins")))
        left, room = self.draw_labels(canvas)
        most = max(score.wins for _label, score in self.scores)
        for y, (_label, score) in enumerate(self.scores, 1):
            canvas.text(left, y, _BAR * _cells(score.wins, most, room), "accent")


class LastGames(Chart):
    def __init__(self, wins: Sequence[bool]) -> None:
        super().__init__(_("Your last games"), 1)
        self._wins = wins

    def draw(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, ("●", "accent", _("won")), ("○", "line", _("lost")))
        newest, x = f"← {_('newest')}", 0
        for won in self._wins[-((canvas.width - cell_len(newest)) // 2) :]:
            x = canvas.text(x, 1, "● " if won else "○ ", "accent" if won else "line")
        canvas.text(x, 1, newest, "muted")


class Improvement(Chart):
    """How good the choices were, lately and before, on a scale of the bots' levels."""

    def __init__(self, progress: Progress | None) -> None:
        super().__init__(_("Are you getting better?"), 3)
        self._progress = progress

    def draw(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, (_BAR, "accent", _("how well you choose your cards")))
        before, lately = (self._progress.before, self._progress.lately) if self._progress else (None, None)
        labels = [_("before"), _("lately")]
        if lately and canvas.width > 60:
            labels[1] = _("last {count} games").format(count=lately.games)
        # A bar's start stays where it is when the labels are filled in.
        left = max(*map(cell_len, labels), canvas.width // 4 - 2) + 1
        band = (canvas.width - left - 1) // len(LEVELS)
        left = canvas.width - 1 - band * len(LEVELS)
        for y, label, stretch, ink in ((1, labels[0], before, "muted"), (2, labels[1], lately, "accent")):
            canvas.text(0, y, label, "ink" if stretch else "muted")
            canvas.text(left, y, "├" + "┼".join([_TRACK * (band - 1)] * len(LEVELS)) + "┤", "line")
            if stretch:
                canvas.text(left, y, _BAR * round(stretch.reach * band) + "●", ink)
        for index, level in enumerate(LEVELS):
            look = ("accent", "bold") if lately and lately.level == level else ("muted", "")
            name = bot_name(level) if cell_len(bot_name(level)) < band else bot_name(level)[: band - 2] + "."
            canvas.centre(3, name, *look, Region(left + index * band + 1, 3, band - 1, 1))


def _cells(part: int, whole: int, room: int) -> int:
    """The length of a bar. Any part above zero gets at least one cell."""
    return part and max(1, part * room // whole)
