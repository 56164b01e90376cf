"""Lists the colours and characters that the game draws with, and their stand-ins for simple terminals.

The nearest of 256 or 16 colours is seldom a good one, so each depth has colours picked for it.
"""

import os
from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Literal, NamedTuple, get_args

from rich.color import Color
from rich.segment import Segment
from textual.color import Color as TextualColor
from textual.filter import LineFilter
from textual.theme import Theme

from ono99_tui.i18n.ascii import to_ascii

Depth = Literal["full", "256", "16"]
"""A depth says how many colours the terminal has."""
Palette = dict[str, str]
"""A palette maps each colour role, such as "felt" or "ink", to an RGB colour."""

# Each role has an RGB colour, a number among 256 colours and a number among 16.
_CARDS = {
    "number": ("#f6efdc", 230, 15),
    "hold": ("#74c3f2", 117, 14),
    "reverse": ("#d9a3ea", 183, 13),
    "double": ("#f5d94e", 221, 11),
    "minus": ("#5fd9b0", 79, 10),
    "ninety-nine": ("#ff9d4d", 215, 7),
    "card-ink": ("#14161f", 233, 0),
    "back": ("#2f3fb0", 26, 4),
    "back-ink": ("#c3ceff", 231, 15),
}
# Each character has three colours: for its name on a dark background, for its name on a light one, and for
# its coat in a portrait, which suits both.
_CAST = {
    "pompom": (("#ffb3d9", 218, 13), ("#a3246b", 89, 5), ("#f9b4d2", 218, 7)),
    "quack": (("#ffec6e", 227, 11), ("#665c00", 58, 3), ("#fbd835", 220, 11)),
    "momo": (("#c6cbe3", 189, 7), ("#50566e", 240, 8), ("#a4abc4", 146, 7)),
    "kiki": (("#8be570", 119, 10), ("#1f6b12", 22, 0), ("#62c94e", 77, 2)),
    "bruno": (("#dea97c", 180, 7), ("#74451c", 237, 3), ("#b57a48", 137, 3)),
    "pixel": (("#e0a3ff", 177, 13), ("#8226ab", 91, 5), ("#b67ae8", 141, 5)),
    "ziggy": (("#7fe3d0", 86, 6), ("#00665c", 23, 8), ("#86b8b3", 109, 6)),
    "tango": (("#85bfff", 75, 14), ("#1456b0", 25, 4), ("#3f7fdb", 32, 12)),
    "rocco": (("#eedbb0", 223, 15), ("#65552e", 239, 8), ("#dfb470", 179, 11)),
    "vesper": (("#ff9f5a", 209, 11), ("#994000", 53, 3), ("#f57f2a", 208, 3)),
    "sultan": (("#ffc23d", 214, 11), ("#7d5000", 235, 3), ("#ffac1f", 214, 11)),
    "orla": (("#b0adff", 147, 14), ("#4a3fc0", 56, 4), ("#7f78dc", 104, 5)),
}
_PAINTS = {f"{name}-coat": coat for name, (_, _, coat) in _CAST.items()} | {
    "code-ink": ("#000000", 16, 0),
    "code-ground": ("#ffffff", 231, 15),
    "paint-white": ("#fdfaf2", 255, 15),
    "paint-black": ("#1b1722", 233, 0),
    "paint-grey": ("#4c5266", 240, 8),
    "paint-brown": ("#7a4622", 94, 3),
    "paint-cream": ("#f7dfb5", 223, 15),
    "paint-pink": ("#f56f9f", 205, 13),
    "paint-orange": ("#ff8a1f", 202, 3),
    "paint-yellow": ("#ffe24d", 226, 11),
    "paint-blue": ("#4fc3ff", 39, 14),
    "paint-steel": ("#8ea6b4", 109, 7),
}
_ON_DARK = _PAINTS | {name: ink for name, (ink, _, _) in _CAST.items()}
_ON_LIGHT = _PAINTS | {name: ink for name, (_, ink, _) in _CAST.items()}
_DARK = _CARDS | {
    **_ON_DARK,
    "ground": ("#071118", 232, 0),
    "panel": ("#0b1c25", 233, 0),
    "felt": ("#073031", 235, 0),
    "felt-plum": ("#291f3d", 235, 0),
    "felt-sea": ("#0b2747", 17, 0),
    "felt-moss": ("#1a2f14", 235, 0),
    "felt-wary": ("#0d2430", 234, 0),
    "felt-risky": ("#190f1e", 233, 0),
    "felt-brink": ("#170810", 232, 0),
    "felt-bust": ("#9c1018", 124, 1),
    "glow-1": ("#270b11", 232, 0),
    "glow-2": ("#3d0f0f", 232, 0),
    "glow-3": ("#561509", 232, 0),
    "glow-4": ("#6e1e03", 232, 0),
    "glow-5": ("#842900", 232, 0),
    "ember": ("#f0701a", 202, 3),
    "flame": ("#ffa62b", 214, 11),
    "spark": ("#fff0b3", 229, 15),
    "line": ("#55888f", 37, 6),
    "ink": ("#f2f4ee", 231, 15),
    "muted": ("#a3bec1", 152, 7),
    "accent": ("#ffd25e", 221, 11),
    "gold": ("#ffd25e", 220, 11),
    "turning": ("#d9a3ea", 183, 13),
    "calm": ("#8fe3ff", 117, 14),
    "wary": ("#ffe37a", 228, 10),
    "risky": ("#ffa54f", 215, 11),
    "brink": ("#fff6e0", 231, 15),
    "danger": ("#ff7468", 210, 9),
    "shadow": ("#24414d", 238, 8),
    "dull": ("#222a2e", 233, 0),
    "dull-ink": ("#8d9b9e", 246, 7),
    "dull-bust": ("#ff7468", 203, 9),
}
_LIGHT = _CARDS | {
    **_ON_LIGHT,
    "paint-white": ("#f6f3f8", 255, 15),
    "number": ("#fff8e0", 231, 7),
    "ninety-nine": ("#ff9d4d", 215, 7),
    "ground": ("#f7f3e8", 231, 15),
    "panel": ("#ffffff", 231, 15),
    "felt": ("#d9e9df", 194, 15),
    "felt-plum": ("#ebe3f3", 189, 15),
    "felt-sea": ("#dae9f6", 195, 15),
    "felt-moss": ("#dfeccf", 194, 15),
    "felt-wary": ("#e3e9d2", 193, 15),
    "felt-risky": ("#faf0cf", 230, 15),
    "felt-brink": ("#fff0c2", 230, 15),
    "felt-bust": ("#ff8f85", 210, 9),
    "glow-1": ("#ffe9a3", 229, 15),
    "glow-2": ("#ffdf80", 228, 15),
    "glow-3": ("#ffd260", 222, 15),
    "glow-4": ("#ffc34d", 221, 15),
    "glow-5": ("#ffb340", 215, 15),
    "ember": ("#bf4300", 166, 3),
    "flame": ("#e85d00", 202, 3),
    "spark": ("#ff8400", 208, 11),
    "line": ("#5f7d74", 241, 8),
    "ink": ("#17232a", 233, 0),
    "muted": ("#3e5254", 239, 8),
    "accent": ("#1f45b5", 20, 4),
    "gold": ("#7d5800", 58, 3),
    "turning": ("#7a2a99", 90, 5),
    "calm": ("#055277", 19, 4),
    "wary": ("#6b5400", 239, 8),
    "risky": ("#8f3000", 90, 5),
    "brink": ("#17232a", 233, 0),
    "danger": ("#b3170d", 88, 1),
    "shadow": ("#c9d3d0", 251, 7),
    "dull": ("#d3d6d4", 252, 15),
    "dull-ink": ("#525b5c", 239, 8),
    "dull-bust": ("#a3120a", 88, 1),
}
_BLACK, _WHITE = ("#000000", 16, 0), ("#ffffff", 231, 15)
_CONTRAST = (
    _DARK
    | dict.fromkeys(("ground", "panel", "felt", "felt-wary", "felt-risky", "felt-brink"), _BLACK)
    | dict.fromkeys(("felt-plum", "felt-sea", "felt-moss"), _BLACK)
    | dict.fromkeys(("glow-1", "glow-2", "glow-3", "glow-4", "glow-5"), _BLACK)
    | dict.fromkeys(("card-ink", "back", "dull"), _BLACK)
    | dict.fromkeys(("number", "back-ink", "ink", "brink"), _WHITE)
    | dict.fromkeys(("accent", "gold", "wary"), ("#ffff55", 227, 11))
    | dict.fromkeys(("danger", "dull-bust"), ("#ff8a80", 210, 9))
    | dict.fromkeys(("line", "dull-ink"), ("#bdbdbd", 250, 7))
    | {"muted": ("#e0e0e0", 254, 7), "calm": ("#66ffff", 87, 14), "risky": ("#ffb060", 215, 11)}
)
_SIXTEEN = (
    *("#000000", "#aa0000", "#00aa00", "#aa5500", "#0000aa", "#aa00aa", "#00aaaa", "#aaaaaa"),
    *("#555555", "#ff5555", "#55ff55", "#ffff55", "#5555ff", "#ff55ff", "#55ffff", "#ffffff"),
)


def _at_depth(colours: tuple[str, int, int], depth: Depth) -> str:
    """Return the RGB colour for this depth. At 256 or 16, Rich maps it back to the chosen number."""
    full, of_256, of_16 = colours
    if depth == "full":
        return full
    return Color.from_ansi(of_256).get_truecolor().hex if depth == "256" else _SIXTEEN[of_16]


PALETTES: Mapping[tuple[str, Depth], Palette] = {
    (theme, depth): {role: _at_depth(colours, depth) for role, colours in roles.items()}
    for theme, roles in {"dark": _DARK, "light": _LIGHT, "contrast": _CONTRAST}.items()
    for depth in get_args(Depth)
}


def depth_of(colour_system: str | None) -> Depth:
    """Return the depth for Rich's name of a colour system."""
    return "full" if colour_system == "truecolor" else "256" if colour_system == "256" else "16"


_SCROLLBAR_GROUNDS = ("background", "background-hover", "background-active", "corner-color")


def textual_theme(name: str, depth: Depth) -> Theme:
    """Return the palette as a Textual theme, so that style sheets can use roles such as `$felt`."""
    colours = PALETTES[name, depth]
    return Theme(
        name=name,
        dark=name != "light",
        primary=colours["accent"],
        accent=colours["accent"],
        foreground=colours["ink"],
        background=colours["ground"],
        surface=colours["panel"],
        panel=colours["panel"],
        variables={role: colour for role, colour in colours.items() if role not in _PAINTS}
        | dict.fromkeys(("scrollbar", "scrollbar-hover", "scrollbar-active"), colours["line"])
        | {f"scrollbar-{part}": colours["panel"] for part in _SCROLLBAR_GROUNDS},
    )


_ON_THE_CONSOLE = str.maketrans("╭╮╰╯┏┓┗┛━┃●○▀▄★", "┌┐└┘╔╗╚╝═║•o══*")


class Glyphs(StrEnum):
    """Says which set of characters the terminal can show."""

    ALL = auto()
    CONSOLE = auto()
    """The Linux console's fonts have no half blocks, round corners or heavy lines."""
    ASCII = auto()

    @classmethod
    def here(cls, *, ascii_only: bool) -> "Glyphs":
        """Return the set for this terminal, or `ASCII` if `ascii_only` is set."""
        if ascii_only:
            return cls.ASCII
        return cls.CONSOLE if os.environ.get("TERM", "").startswith("linux") else cls.ALL


class StandIns(LineFilter):
    """Replaces the characters that the terminal cannot show.

    It filters everything that the app draws, so that no widget can forget to.
    """

    def __init__(self, glyphs: Glyphs) -> None:
        super().__init__()
        self._replace = to_ascii if glyphs is Glyphs.ASCII else _for_the_console

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        return [Segment(self._replace(text), style, control) for text, style, control in segments]


def _for_the_console(text: str) -> str:
    return text.translate(_ON_THE_CONSOLE)


class Look(NamedTuple):
    """A `Look` says how to draw: the theme, and the colours and characters that the terminal can show."""

    theme: str
    depth: Depth
    glyphs: Glyphs
    coloured: bool = True

    @property
    def colours(self) -> Palette:
        return PALETTES[self.theme, self.depth]

    @property
    def half_blocks(self) -> bool:
        """Return whether the terminal can draw half-block characters."""
        return self.glyphs is Glyphs.ALL

    @property
    def portraits(self) -> bool:
        """Return whether a portrait of the usual size can be drawn."""
        return self.half_blocks and self.coloured
