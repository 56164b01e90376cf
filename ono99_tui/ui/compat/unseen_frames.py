"""Before a screen first shows, Textual styles it twice, and renders frames that it throws away."""

from typing import TypeVar

from textual.screen import Screen

Answer = TypeVar("Answer")


class ThriftyScreen(Screen[Answer]):
    def update_node_styles(self, animate: bool = True) -> None:
        if self.size or not self.children:  # until the first layout, its widgets have only just been styled
            super().update_node_styles(animate)

    def _compositor_refresh(self) -> None:
        if not self.app._batch_count:  # what is dirty stays so, for the first frame that is shown
            super()._compositor_refresh()
