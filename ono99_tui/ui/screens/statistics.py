"""How the player has done so far."""

from operator import attrgetter

from ono99_tui.storage import history, saves
from ono99_tui.storage.history import MIXED
from ono99_tui.storage.statistics import Score, against_bots, score, scores_by, streaks
from ono99_tui.table.bots import LEVELS
from ono99_tui.text import _
from ono99_tui.text.names import bot_name
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.screens.dialog import Dialog

_BAR_X, _BAR_WIDTH = 52, 21
_RECENT_GAMES = 28


class StatisticsDialog(Dialog):
    panel_width = 78

    def __init__(self) -> None:
        super().__init__(_("Statistics"), {"close": _("Close")})
        games = against_bots(history.results(lambda path, why: self.app.warn(saves.cannot_open(path, why))))
        by_level = scores_by(lambda game: game.level if game.level in LEVELS else MIXED, games)
        by_size = sorted(scores_by(attrgetter("players"), games).items())
        levels = {level: bot_name(level) for level in LEVELS} | {MIXED: _("other tables")}
        self._groups = [
            [(_("All games"), score(games))] if games else [],
            [(label, by_level[level]) for level, label in levels.items() if level in by_level],
            [(_("{count} players").format(count=players), each) for players, each in by_size],
        ]
        self._recent, self._streaks = games[-_RECENT_GAMES:], streaks(games)

    @property
    def _air(self) -> int:
        """One empty row above and one below, unless every level and size has been played."""
        return int(sum(map(len, self._groups)) + 13 <= self.app.size.height)

    def rows(self, width: int) -> int:
        return sum(map(len, self._groups)) + 6 + 2 * self._air if self._recent else 4

    def draw(self, canvas: Canvas) -> None:
        if not self._recent:
            canvas.centre(1, _("Nothing to count yet."), "ink", "bold")
            canvas.centre(2, _("Finish a game against the bots, and it shows up here."), "muted")
            return
        for end, heading in ((21, _("games")), (33, _("with help")), (43, _("won"))):
            canvas.right(end, self._air, heading, "muted")
        canvas.text(_BAR_X - 5, self._air, _("even share │ by pure luck"), "muted")
        y = 1 + self._air
        for group in self._groups:
            for label, each in group:
                self._draw_score(canvas, y, label, each)
                y += 1
            y += group is not self._groups[0]
        self._draw_form(canvas, y)

    def _draw_score(self, canvas: Canvas, y: int, label: str, each: Score) -> None:
        canvas.text(1, y, label, "ink", "bold")
        canvas.right(21, y, str(each.games))
        canvas.right(33, y, str(each.helped or "-"), "muted")
        canvas.right(38, y, str(each.wins))
        canvas.right(43, y, f"{each.win_rate:.0%}", "ink", "bold")
        canvas.right(50, y, f"{each.even_share:.0%}", "muted")
        canvas.text(_BAR_X, y, "─" * _BAR_WIDTH, "line")
        colour = "accent" if each.win_rate > each.even_share else "calm"
        canvas.text(_BAR_X, y, "━" * round(each.win_rate * _BAR_WIDTH), colour)
        canvas.text(_BAR_X + int(each.even_share * _BAR_WIDTH), y, "│", "ink", "bold")

    def _draw_form(self, canvas: Canvas, y: int) -> None:
        """A mark for each recent game: wins on the upper line, losses on the lower."""
        canvas.text(1, y, _("Lately"), "ink", "bold")
        canvas.right(17, y, _("won"), "muted")
        canvas.right(17, y + 1, _("lost"), "muted")
        for row in (y, y + 1):
            canvas.text(18, row, "· " * _RECENT_GAMES, "line")
        for index, game in enumerate(self._recent):
            canvas.text(18 + 2 * index, y + (not game.won), "█", "accent" if game.won else "calm")
        now, best = self._streaks
        canvas.centre(
            y + 2 + self._air, _("Wins in a row: {now} now, {best} at best.").format(now=now, best=best)
        )
