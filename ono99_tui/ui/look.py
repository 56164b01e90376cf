"""What a widget may know of the app that shows it."""

from typing import NamedTuple, Protocol, cast

from textual.dom import DOMNode
from textual.geometry import Size

from ono99_tui.ui.keys import Keymap

MIN_SIZE = Size(80, 24)


def too_small(window: Size) -> bool:
    return window.width < MIN_SIZE.width or window.height < MIN_SIZE.height


class Look(NamedTuple):
    theme: str
    ascii_only: bool


class Surroundings(Protocol):
    @property
    def look(self) -> Look: ...

    @property
    def keymap(self) -> Keymap: ...


def surroundings(node: DOMNode) -> Surroundings:
    return cast(Surroundings, node.app)
