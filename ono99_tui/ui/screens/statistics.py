"""How the player has done so far."""

from collections.abc import Sequence
from operator import attrgetter

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from ono99_tui.engine.seats import LEVELS
from ono99_tui.storage.statistics import Score, against_bots, score, scores_by, streaks
from ono99_tui.storage.summary import MIXED, Summary
from ono99_tui.text import N_, _
from ono99_tui.text.names import bot_name
from ono99_tui.ui.keys import bind
from ono99_tui.ui.look import surroundings
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.listing import Listing
from ono99_tui.ui.widgets.words import Columns, Words, ink

_BAR_WIDTH = 20
_RECENT_GAMES = 28


class StatisticsDialog(Dialog):
    BINDINGS = [bind("left", "sideways(-8)"), bind("right", "sideways(8)")]

    def __init__(self, finished: Sequence[Summary]) -> None:
        super().__init__(_("Statistics"), {"close": _("Close")})
        self._games = against_bots(finished)
        self._list = Listing(cursor_type="none")

    def on_mount(self) -> None:
        self.watch(self._list, "show_horizontal_scrollbar", self.refresh_bindings, init=False)

    def key_words(self, binding: Binding) -> str:
        if binding.id in ("left", "right") and self._list.show_horizontal_scrollbar:
            return N_("scroll")
        return super().key_words(binding)

    def action_sideways(self, columns: int) -> None:
        self._list.scroll_relative(x=columns, animate=False)

    def body(self) -> ComposeResult:
        if not self._games:
            yield Words(_("Nothing to count yet."), classes="centred gap strong")
            yield Words(_("Finish a game against the bots, and it shows up here."), classes="centred muted")
            return
        listing = self._list
        listing.add_columns("", _("games"), _("help or practice"), _("won"), _("won, against pure luck │"))
        listing.add_rows(self._cells(label, each) for label, each in self._scores())
        yield listing.add_class("gap")
        recent = self._games[-_RECENT_GAMES:]
        yield Columns(
            [
                (ink(_("Lately"), "ink", "bold"), ink(_("won"), "muted"), _marks(recent, won=True)),
                ("", ink(_("lost"), "muted"), _marks(recent, won=False)),
            ],
            id="lately",
            classes="gap",
        )
        now, best = streaks(self._games)
        yield Words(
            _("Wins in a row: {now} now, {best} at best.").format(now=now, best=best), classes="centred gap"
        )

    def _scores(self) -> list[tuple[str, Score]]:
        by_level = scores_by(lambda game: game.level if game.level in LEVELS else MIXED, self._games)
        by_size = sorted(scores_by(attrgetter("players"), self._games).items())
        levels = {level: bot_name(level) for level in LEVELS} | {MIXED: _("other tables")}
        return [
            (_("All games"), score(self._games)),
            *((label, by_level[level]) for level, label in levels.items() if level in by_level),
            *((_("{count} players").format(count=players), each) for players, each in by_size),
        ]

    def _cells(self, label: str, each: Score) -> list[Text]:
        colours = surroundings(self).look.colours
        won, luck = round(each.win_rate * _BAR_WIDTH), int(each.even_share * _BAR_WIDTH)
        bar = Text.assemble(
            ("━" * won, colours["accent" if each.win_rate > each.even_share else "calm"]),
            ("─" * (_BAR_WIDTH - won), colours["line"]),
        )
        return [
            Text(label, "bold"),
            Text(str(each.games), justify="right"),
            Text(str(each.helped or "-"), colours["muted"], justify="right"),
            Text.assemble(f"{each.wins} ", (f"{each.win_rate:4.0%}", "bold"), justify="right"),
            Text.assemble(bar[:luck], "│", bar[luck + 1 :], (f" {each.even_share:.0%}", colours["muted"])),
        ]


def _marks(games: Sequence[Summary], *, won: bool) -> Content:
    mark = ink("█", "accent" if won else "calm")
    return Content(" ").join(mark if game.won == won else ink("·", "line") for game in games)
