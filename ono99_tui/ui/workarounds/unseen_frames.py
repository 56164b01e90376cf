"""While updates are batched, as they are at the start, Textual renders whole frames and throws them away."""

from typing import TypeVar

from textual.screen import Screen

Answer = TypeVar("Answer")


class ThriftyScreen(Screen[Answer]):
    def _compositor_refresh(self) -> None:
        if not self.app._batch_count:  # what is dirty stays so, for the first frame that is shown
            super()._compositor_refresh()
