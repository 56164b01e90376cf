"""What the menu and its sub-menus share: rows to move through, and a line that explains each."""

from textual.app import ComposeResult
from textual.binding import Binding

from ono99_tui.engine.rules import MIN_PLAYERS
from ono99_tui.storage.settings import Settings
from ono99_tui.text import _
from ono99_tui.ui.art.canvas import Canvas, wrap
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.drawn import Picture
from ono99_tui.ui.widgets.rows import Choice

UP_AND_DOWN = [Binding("up", "app.focus_previous"), Binding("down", "app.focus_next")]


class Form(Dialog):
    """A dialog of choices. Each takes effect at once, so Enter and Escape both just close it."""

    BINDINGS = [*UP_AND_DOWN, Binding("enter", "escape")]
    panel_width = 72

    def __init__(self, heading: str) -> None:
        super().__init__(heading, {"done": _("Done")})

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def fill_in(self) -> None:
        """Give each choice its options and its value, from the settings."""
        raise NotImplementedError

    def explain(self, name: str) -> str:
        raise NotImplementedError

    def apply(self, name: str, value: object) -> None:
        self.app.change(**{name: value})

    def choice(self, name: str) -> Choice:
        return self.query_one(f"#{name}", Choice)

    def body(self) -> ComposeResult:
        yield from self.fields()
        yield Picture(self.draw, self.rows).add_class("gap")

    def rows(self, width: int) -> int:
        return 2

    def draw(self, canvas: Canvas) -> None:
        if self.focused and self.focused.id:
            for y, line in enumerate(wrap(self.explain(self.focused.id), canvas.width - 2)):
                canvas.centre(y, line, "muted")

    def on_mount(self) -> None:
        self.fill_in()

    def on_descendant_focus(self) -> None:
        self.query(Picture).refresh()

    def on_choice_changed(self, message: Choice.Changed) -> None:
        self.apply(message.name, message.value)
        self.fill_in()
        self.query(Picture).refresh()

    def on_input_submitted(self) -> None:
        self.focus_next()


def offer_players(choice: Choice, settings: Settings) -> None:
    counts = range(MIN_PLAYERS, settings.table_rules.max_players + 1)
    choice.offer({count: str(count) for count in counts}, len(settings.seats))


def off_and_on() -> dict[bool, str]:
    return {False: _("off"), True: _("on")}
