"""Before a screen first shows, Textual styles its widgets twice, and renders frames that it throws away.

Skipping each saves about 3% of the launch, which is close to its budget in docs/performance.md.
"""

from typing import TypeVar

from textual import on
from textual.events import ScreenResume
from textual.screen import Screen

Answer = TypeVar("Answer")


class ThriftyScreen(Screen[Answer]):
    @on(ScreenResume)
    def _skip_second_styling(self, event: ScreenResume) -> None:
        if not self.stack_updates:  # the first time, its widgets have only just been styled
            event.refresh_styles = False
            self.app.stylesheet.apply(self)  # the screen itself was styled before its style sheet was read

    def _compositor_refresh(self) -> None:
        if not self.app._batch_count:  # changed widgets stay marked, so the next frame still paints them
            super()._compositor_refresh()
