"""What a widget may know of the app that shows it."""

from typing import NamedTuple, Protocol, cast

from textual.dom import DOMNode
from textual.geometry import Size

from ono99_tui.ui.glyphs import Glyphs
from ono99_tui.ui.keys import Keymap
from ono99_tui.ui.palette import PALETTES, Depth, Palette

MIN_SIZE = Size(40, 12)


def too_small(window: Size) -> bool:
    return window.width < MIN_SIZE.width or window.height < MIN_SIZE.height


class Look(NamedTuple):
    theme: str
    depth: Depth
    glyphs: Glyphs
    coloured: bool = True

    @property
    def colours(self) -> Palette:
        return PALETTES[self.theme, self.depth]

    @property
    def half_blocks(self) -> bool:
        return self.glyphs is Glyphs.ALL

    @property
    def portraits(self) -> bool:
        """Whether a portrait of the usual size can be drawn."""
        return self.half_blocks and self.coloured


class AppContext(Protocol):
    @property
    def look(self) -> Look: ...

    @property
    def keymap(self) -> Keymap: ...


def app_context(node: DOMNode) -> AppContext:
    return cast(AppContext, node.app)
