"""The twelve characters, one by one."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Grid, Horizontal, Vertical
from textual.geometry import Region, clamp

from ono99_tui.engine.seats import LADDER
from ono99_tui.storage.ladder import Climb
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.text import N_, _, ladder
from ono99_tui.text.names import bot_description
from ono99_tui.ui import requests
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.portraits import draw_portrait
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget
from ono99_tui.ui.widgets.pictures import Lettered, Portrait
from ono99_tui.ui.widgets.words import Words, ink


class Rung(CanvasWidget):
    """A portrait, above a name and a score. Someone who is still out of reach is a shadow."""

    ground = "panel"

    def __init__(self, bot: str, climb: Climb, clicked: Callable[[str], None] = lambda _bot: None) -> None:
        super().__init__()
        self.bot, self.selected = bot, False
        self._climb, self._clicked = climb, clicked

    def draw(self, canvas: Canvas) -> None:
        bot, climb, character = self.bot, self._climb, CHARACTERS[self.bot]
        in_reach = bot in climb.open_rungs
        draw_portrait(canvas, Region(0, 0, canvas.width, canvas.height - 1), bot, shadow=not in_reach)
        score = f" {climb.wins[bot]}-{climb.losses[bot]}" if climb.wins[bot] + climb.losses[bot] else ""
        label = character.name + score if len(character.name + score) < canvas.width else character.name
        if canvas.width < 8:
            label = str(LADDER.index(bot) + 1)
        if self.selected:
            canvas.centre(canvas.height - 1, label.center(canvas.width - 1), "accent", "bold reverse")
        else:
            canvas.centre(
                canvas.height - 1, label, *((character.colour, "bold") if in_reach else ("muted", ""))
            )
        canvas.hotspot(canvas.area, lambda: self._clicked(bot))


class LadderDialog(Dialog):
    BINDINGS = [
        bind("left", "move(-1)", N_("move")),
        bind("right", "move(1)", N_("move")),
    ]
    escape = "menu"

    def __init__(self, name: str, climb: Climb, *, tutor: bool) -> None:
        heading = _("The ladder of {name}").format(name=name) if name else _("The ladder")
        self._person, self._climb, self._tutor, self._bot = name, climb, tutor, climb.open_rungs[-1]
        super().__init__(heading, self._buttons())
        self._rungs = [Rung(bot, climb, self._select) for bot in LADDER]
        self._portrait, self._title = Portrait(self._bot), Words()
        self._description, self._habit, self._score = Words(id="description"), Words(classes="calm"), Words()

    def body(self) -> ComposeResult:
        self._select(self._bot)
        yield Grid(*self._rungs, id="rungs")
        advice = ladder.what_climbs(tutor=self._tutor)
        with Horizontal(id="opponent", classes="gap"):
            yield self._portrait
            with Vertical():
                yield from (self._title, self._description, self._habit, self._score)
                yield Words(
                    ink(advice, "risky" if self._tutor else "muted"), id=None if self._tutor else "advice"
                )

    def action_move(self, by: int) -> None:
        self._select(LADDER[clamp(LADDER.index(self._bot) + by, 0, len(self._climb.open_rungs) - 1)])

    def act_on(self, name: str) -> None:
        self.post_message(
            requests.Climb(self._person, self._bot) if name == "play" else requests.Open("menu")
        )

    def _buttons(self) -> dict[str, str]:
        return {"play": _("Play against {name}").format(name=CHARACTERS[self._bot].name)}

    def _select(self, bot: str) -> None:
        if bot not in self._climb.open_rungs:
            return
        self._bot = self._portrait.bot = bot
        for rung in self._rungs:
            rung.selected = rung.bot == bot
            rung.refresh()
        self._title.update(ink(ladder.rung_title(bot), CHARACTERS[bot].colour, "bold"))
        self._description.update(bot_description(bot))
        self._habit.update(ladder.habit_line(bot))
        self._score.update(ladder.score_against(bot, self._climb))
        self.button_row.relabel(self._buttons())


class SummitDialog(Dialog):
    """The end of the ladder."""

    escape = "menu"

    def __init__(self, climb: Climb) -> None:
        super().__init__(_("The top of the ladder"), {"daily": _("Daily deal"), "menu": _("Menu")})
        self._climb = climb

    def body(self) -> ComposeResult:
        yield Lettered(_("CHAMPION"), "gold")
        yield Grid(*(Rung(bot, self._climb) for bot in LADDER), id="rungs")
        yield Words(" ".join(ladder.summit(self._climb)), classes="centred strong")

    def act_on(self, name: str) -> None:
        self.post_message(requests.Open("daily" if name == "daily" else "menu"))
