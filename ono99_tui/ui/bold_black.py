"""Terminals with 16 colours show bold as bright, which turns black letters grey."""

from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter


class NoBoldBlack(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _unbolded(style), control) for text, style, control in segments]


@lru_cache(maxsize=256)
def _unbolded(style: Style) -> Style:
    is_black = style.color and style.color.triplet == (0, 0, 0)
    return style + Style(bold=False) if is_black else style
