"""Shows the result of a game, and offers what to do next."""

from collections.abc import Mapping, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from ono99_tui.app.features import Suggestion
from ono99_tui.app.remarks import Ending, ending_of
from ono99_tui.app.scores import series_score
from ono99_tui.app.session import Session
from ono99_tui.engine.record import Record
from ono99_tui.host.scene import Scene
from ono99_tui.i18n import N_, _
from ono99_tui.settings.declarations import TEMPO, Settings
from ono99_tui.storage.summary import HOSTED, Summary
from ono99_tui.text.fitting import wrap
from ono99_tui.text.names import deal_number
from ono99_tui.text.narrator import Narrator
from ono99_tui.tui.context import Go, OpenReview
from ono99_tui.tui.keys import bind
from ono99_tui.tui.screens.base import Dialog
from ono99_tui.tui.screens.game import GameScreen
from ono99_tui.tui.widgets.base import Columns, Words, ink
from ono99_tui.tui.widgets.pictures import LEAST_WIDTH, Podium

_PANEL_WIDTH = 78
_PODIUM_HEIGHTS = (13, 12, 10, 5)
_GRAND_FEAT = 10
"""Beating a character of this rank or higher gives the result a grander frame."""


def ending_on(screen: Screen[Any], record: Record, games: Sequence[Summary], settings: Settings) -> Ending:
    """Return what to say at the end of a game.

    It includes the stars of sums mode if `screen` is the one on which the game was just played.
    """
    stars = screen.table.presenter.stars if isinstance(screen, GameScreen) else {}
    return ending_of(record, games, stars, remarks=settings.remarks)


def confetti_tempo(settings: Settings) -> float:
    """Return the tempo for the confetti. It is 0 with reduced motion, which keeps the confetti still."""
    return 0 if settings.reduced_motion else TEMPO[settings.speed]


async def standings_for(record: Record, session: Session, last_screen: Screen[Any]) -> "StandingsDialog":
    """Return the dialog with the result of a game that was played only at this keyboard."""
    games, settings = await session.history(), session.settings
    return StandingsDialog(
        record,
        session.suggest(record, games),
        series_score(record, games),
        {seat: session.face_at(record.seats[seat]) for seat in record.own_seats},
        ending_on(last_screen, record, games, settings),
        tempo=confetti_tempo(settings),
    )


class StandingsDialog(Dialog):
    """A `StandingsDialog` shows the winner and everyone's place, and offers next steps such as a rematch."""

    about = (
        N_("This is how the game ended. A rematch has the same players and new cards."),
        N_("In the review, the coach shows where another card would have been better."),
    )
    BINDINGS = [bind("rematch", "rematch")]
    escape = "menu"

    def __init__(
        self,
        record: Record,
        suggestion: Suggestion,
        series: str,
        faces: Mapping[int, str],
        ending: Ending,
        *,
        tempo: float = 0,
    ) -> None:
        """Make the dialog. `faces` maps people's seats to their faces. At `tempo` 0 the confetti is still."""
        self._scene = scene = Scene.at_the_end_of(record)
        self._narrator = narrator = Narrator(record.seats, record.own_seats)
        heading = f"{_('Game over')} · {narrator.wins(scene.standings[0])}"
        super().__init__(heading, self._buttons(record, suggestion))
        self._suggestion, self._advice = suggestion, Words(suggestion.words, classes="centred gap calm")
        self.record, self._tempo = record, tempo
        self._podium = Podium(record, scene, ending, faces)
        stars = ending.stars and f"★ {ending.stars} ★"
        extras = ((stars, "gold"), (ending.stand_ins, "risky"), (series, "ink"))
        self._extras = [(words, colour) for words, colour in extras if words]
        self.set_class(ending.feat >= _GRAND_FEAT, "-grand")
        if record.kind != HOSTED:
            self.panel.border_subtitle = deal_number(record.seed)

    def _buttons(self, record: Record, suggestion: Suggestion) -> dict[str, str]:
        buttons = {"rematch": _("Rematch"), **review_button(record)}
        onward = {} if suggestion.step in buttons else {"next": suggestion.label}
        return (onward | buttons if suggestion.first else buttons | onward) | {"menu": _("Close")}

    def body(self) -> ComposeResult:
        scene, narrator = self._scene, self._narrator
        rows = []
        for place, seat in enumerate(scene.standings, 1):
            own = seat in narrator.own_seats
            colour = "gold" if place == 1 else "ink" if own else "muted"
            rows.append(
                (
                    ink(f"{'›' if own else ' '} {place}", colour, "bold"),
                    ink(narrator.names[seat], "gold" if place == 1 else "ink", "bold"),
                    ink(narrator.standing(scene, seat), colour),
                )
            )
        self._fit()
        yield self._podium
        yield from (Words(ink(words, colour, "bold"), classes="centred") for words, colour in self._extras)
        columns = [Columns(half) for half in (rows[: self._half], rows[self._half :]) if half]
        widths = [max(cell.cell_length for cell in cells) for cells in zip(*rows, strict=True)]
        for column in columns:  # Equal widths make them line up when one is above the other.
            column.styles.width = sum(widths) + 2 * len(widths)
            column.styles.grid_columns = f"{widths[0]} {widths[1]} 1fr"
        yield Horizontal(*columns, id="standings", classes="gap")
        yield self._advice

    @property
    def _half(self) -> int:
        """Return how many rows the first column of the standings has.

        More than four players get two columns, side by side if they fit.
        """
        players = self._scene.players
        return players if players <= 4 else (players + 1) // 2

    def on_mount(self) -> None:
        self._podium.let_confetti_fall(self._tempo)

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """Give the podium the rows that are left when the standings show in full."""
        window = self.app.size
        width = min(window.width, _PANEL_WIDTH) - 4
        told = [self._suggestion.words, *(words for words, _colour in self._extras)]
        taken = sum(len(wrap(words, width)) for words in told)
        taken += self._scene.players if self.narrow else self._half
        spare = window.height - taken - (4 if self.shapes()["-short"] else 7)
        heights = (rows for rows in _PODIUM_HEIGHTS if rows <= spare and width >= LEAST_WIDTH)
        height = next(heights, min(spare, self._podium.rows_for_words(width)))
        self._podium.display, self._podium.styles.height = height > 0, max(height, 0)

    def act_on(self, name: str) -> None:
        if name == "review":
            self.post_message(OpenReview(self.record))
        elif name == "next":
            self.post_message(Go(lambda session: session.follow(self._suggestion, self.record)))
        elif name == "rematch":
            self.post_message(Go(lambda session: session.rematch(self.record)))
        else:
            super().act_on(name)

    def action_rematch(self) -> None:
        self.answer("rematch")


def review_button(record: Record) -> dict[str, str]:
    """Return the Review button by its name, or no button if nobody at this keyboard played."""
    return {"review": _("Review")} if record.own_seats else {}
