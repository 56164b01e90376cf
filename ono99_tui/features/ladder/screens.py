"""Shows the ladder, and the champion's dialog at its top, in the full screen."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Grid, Horizontal, Vertical
from textual.geometry import Region, clamp
from textual.reactive import reactive

from ono99_tui.app.scores import Rivalry, rivalry_of
from ono99_tui.characters.cast import CAST, CHARACTERS, rung_of
from ono99_tui.features.ladder import MODE
from ono99_tui.features.ladder.model import (
    Climb,
    climb_of,
    habit_line,
    rung_title,
    score_against,
    summit,
    what_climbs,
)
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person
from ono99_tui.text.guide import WHAT_COUNTS
from ono99_tui.text.names import bot_description, shown_name
from ono99_tui.tui.art import (
    draw_large,
    draw_portrait,
)
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.context import Go, Open
from ono99_tui.tui.keys import bind
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import DIALOG_STYLES, Dialog
from ono99_tui.tui.widgets.base import CanvasWidget, Words, ink


class Portrait(CanvasWidget):
    """A `Portrait` shows one bot's portrait, as large as it fits."""

    ground = "panel"
    bot = reactive("")

    def __init__(self, bot: str) -> None:
        super().__init__()
        self.bot = bot

    def draw(self, canvas: Canvas) -> None:
        draw_portrait(canvas, canvas.area, self.bot)


class Lettered(CanvasWidget):
    """Shows text in the largest pixel lettering that fits."""

    ground = "panel"
    text = reactive("")

    def __init__(self, text: str, ink: str) -> None:
        super().__init__()
        self.text, self._ink = text, ink

    def draw(self, canvas: Canvas) -> None:
        draw_large(canvas, canvas.area, self.text, self._ink)


async def open_ladder(app: Navigator, player: Person) -> None:
    games = await app.session.history()
    tutor = app.session.settings.for_person(player).tutor
    app.push_screen(
        LadderDialog(player, climb_of(player.id, games), rivalry_of(player.id, games), tutor=tutor)
    )


async def open_summit(app: Navigator, player: Person) -> None:
    games = await app.session.history()
    app.push_screen(SummitDialog(climb_of(player.id, games), rivalry_of(player.id, games)))


class Rung(CanvasWidget):
    """Draws a character's portrait above their name and score, or a silhouette if their rung is not open."""

    ground = "panel"

    def __init__(
        self, bot: str, climb: Climb, rivalry: Rivalry, clicked: Callable[[str], None] = lambda _bot: None
    ) -> None:
        super().__init__()
        self.bot, self.selected = bot, False
        self._climb, self._score, self._clicked = climb, rivalry.score(bot), clicked

    def draw(self, canvas: Canvas) -> None:
        bot, climb, character = self.bot, self._climb, CHARACTERS[self.bot]
        in_reach = bot in climb.open_rungs
        draw_portrait(canvas, Region(0, 0, canvas.width, canvas.height - 1), bot, shadow=not in_reach)
        score = " {}-{}".format(*self._score) if any(self._score) else ""
        label = character.name + score if len(character.name + score) < canvas.width else character.name
        if canvas.width < 8:
            label = str(rung_of(bot))
        if self.selected:
            canvas.centre(canvas.height - 1, label.center(canvas.width - 1), "accent", "bold reverse")
        else:
            canvas.centre(
                canvas.height - 1, label, *((character.colour, "bold") if in_reach else ("muted", ""))
            )
        canvas.hotspot(canvas.area, lambda: self._clicked(bot))


class LadderDialog(Dialog):
    """Shows all twelve rungs, and lets the player pick an open one and play against its character."""

    about = (
        N_(
            "The ladder has the twelve characters, from the weakest to the strongest. Each is one rung. "
            "Beat one, and you may play the next."
        ),
        WHAT_COUNTS,
    )
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    BINDINGS = [
        bind("left", "move(-1)", N_("move")),
        bind("right", "move(1)", N_("move")),
    ]
    escape = "menu"

    def __init__(self, player: Person, climb: Climb, rivalry: Rivalry, *, tutor: bool) -> None:
        heading = (
            _("The ladder of {name}").format(name=shown_name(player.name)) if player.name else _("The ladder")
        )
        self._person, self._climb, self._tutor, self._bot = player, climb, tutor, climb.open_rungs[-1]
        super().__init__(heading, self._buttons())
        self._rivalry = rivalry
        self._rungs = [Rung(bot, climb, rivalry, self._select) for bot in CAST]
        self._portrait, self._title = Portrait(self._bot), Words()
        self._description, self._habit, self._score = Words(id="description"), Words(classes="calm"), Words()

    def body(self) -> ComposeResult:
        self._select(self._bot)
        yield Grid(*self._rungs, id="rungs")
        advice = what_climbs(tutor=self._tutor)
        with Horizontal(id="opponent", classes="gap"):
            yield self._portrait
            with Vertical():
                yield from (self._title, self._description, self._habit, self._score)
                yield Words(
                    ink(advice, "risky" if self._tutor else "muted"), id=None if self._tutor else "advice"
                )

    def action_move(self, by: int) -> None:
        self._select(CAST[clamp(CAST.index(self._bot) + by, 0, len(self._climb.open_rungs) - 1)])

    def act_on(self, name: str) -> None:
        if name == "play":
            self.post_message(Go(lambda session: session.start(MODE, self._person, self._bot)))
        else:
            super().act_on(name)

    def _buttons(self) -> dict[str, str]:
        return {"play": _("Play against {name}").format(name=CHARACTERS[self._bot].name)}

    def _select(self, bot: str) -> None:
        """Highlight and describe this character, unless their rung is not open yet."""
        if bot not in self._climb.open_rungs:
            return
        self._bot = self._portrait.bot = bot
        for rung in self._rungs:
            rung.selected = rung.bot == bot
            rung.refresh()
        self._title.update(ink(rung_title(bot), CHARACTERS[bot].colour, "bold"))
        self._description.update(bot_description(bot))
        self._habit.update(habit_line(bot))
        self._score.update(score_against(bot, self._rivalry))
        self.button_row.relabel(self._buttons())


class SummitDialog(Dialog):
    """Congratulates a player who has beaten the last rung, and shows all twelve characters."""

    about = (N_("You have beaten every rung. You can play any of them again."),)
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    escape = "menu"

    def __init__(self, climb: Climb, rivalry: Rivalry) -> None:
        super().__init__(_("The top of the ladder"), {"tour": _("Tour"), "menu": _("Close")})
        self._climb, self._rivalry = climb, rivalry

    def body(self) -> ComposeResult:
        yield Lettered(_("CHAMPION"), "gold")
        yield Grid(*(Rung(bot, self._climb, self._rivalry) for bot in CAST), id="rungs")
        yield Words(" ".join(summit(self._climb)), classes="centred strong")

    def act_on(self, name: str) -> None:
        self.post_message(Open(name))
