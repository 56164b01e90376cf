"""A few widgets that overlap and count their paints, in a bare Textual app or in ours."""

from rich.color import ColorSystem
from textual.app import App
from textual.widget import Widget

from ono99_tui.settings.declarations import Settings
from ono99_tui.tui.compat.mirror import Mirror
from ono99_tui.tui.context import MIN_SIZE
from ono99_tui.tui.keys import Keymap
from ono99_tui.tui.terminal import TerminalApp


class Patch(Widget):
    DEFAULT_CSS = "Patch { position: absolute; width: 9; height: 3; }"
    words, paints = "", 0

    def say(self, words):
        self.words = words
        self.refresh()

    def render(self):
        return self.words

    def render_lines(self, crop):
        self.paints += 1
        return super().render_lines(crop)


def patches(*, ours):
    class Patches(TerminalApp if ours else App):
        BINDINGS = [("x", "say")]

        def compose(self):
            self.mirror = Mirror(ColorSystem.TRUECOLOR)
            self.patches = [Patch() for _ in range(3)]
            for x, (patch, colour) in enumerate(zip(self.patches, ("red", "green", "blue"), strict=True)):
                patch.styles.offset, patch.styles.background = (10 * x, 0), colour
                yield patch

        def action_say(self):
            self.patches[0].say("said")

        def _display(self, screen, renderable):
            if renderable:
                self.mirror.take(renderable, self.size)

    app = Patches(Settings(), Keymap(tuple), ascii_only=False) if ours else Patches()
    return app.run_test(size=MIN_SIZE)
