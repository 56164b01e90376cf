"""Skips the frames that Textual renders and throws away while a screen is being set up.

That saves about 3% of the launch, which is at its budget in docs/performance.md.
"""

from typing import TypeVar

from textual.screen import Screen

Answer = TypeVar("Answer")


class ThriftyScreen(Screen[Answer]):
    def _compositor_refresh(self) -> None:
        if not self.app._batch_count:  # changed widgets stay marked, so the next frame still paints them
            super()._compositor_refresh()
