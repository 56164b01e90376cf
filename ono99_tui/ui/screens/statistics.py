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

    def rows(self, width: int) -> int:
        return sum(map(len, self._groups)) + 7 if self._recent else 4

    def draw(self, canvas: Canvas) -> None:
        if not self._recent:
            canvas.centre(1, _("Nothing to count yet."), "ink", "bold")
            canvas.centre(2, _("Finish a game against the bots, and it shows up here."), "muted")
            return
        for end, heading in ((23, _("games")), (33, _("helped")), (43, _("won"))):
            canvas.right(end, 0, heading, "muted")
        canvas.text(_BAR_X - 5, 0, _("even share, marked │"), "muted")
        y = 1
        for group in self._groups:
            for label, each in group:
                self._draw_score(canvas, y, label, each)
                y += 1
            y += group is not self._groups[0]
        self._draw_form(canvas, y)

    def _draw_score(self, canvas: Canvas, y: int, label: str, each: Score) -> None:
        canvas.text(1, y, label, "ink", "bold")
        canvas.right(23, y, str(each.games))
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
        canvas.right(16, y, _("won"), "muted")
        canvas.right(16, y + 1, _("lost"), "muted")
        for index, game in enumerate(self._recent):
            x = 18 + 2 * index
            canvas.text(x, y, "█" if game.won else "·", "accent" if game.won else "line")
            canvas.text(x, y + 1, "·" if game.won else "░", "line" if game.won else "calm")
        now, best = self._streaks
        canvas.centre(y + 3, _("Wins in a row: {now} now, {best} at best.").format(now=now, best=best))
