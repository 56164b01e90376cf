"""The colours, by the role they play. The cards' hues stay apart for colour-blind eyes.

Terminals with 256 or 16 colours get the nearest they have. A test checks that words stay readable.
"""

from collections.abc import Mapping
from typing import Literal, get_args

from textual.theme import Theme

_CARDS = {
    "number": "#f6efdc",
    "hold": "#74c3f2",
    "reverse": "#d9a3ea",
    "double": "#f7b23b",
    "minus": "#5fd9b0",
    "ninety-nine": "#ff7a5c",
    "card-ink": "#14161f",
    "card-bust": "#a3120a",
    "back": "#25318f",
    "back-ink": "#9fb0ff",
}

_FULL = {
    "dark": _CARDS
    | {
        "ground": "#071118",
        "panel": "#0b1c25",
        "felt": "#073031",
        "line": "#3f7078",
        "ink": "#f2f4ee",
        "muted": "#97b4b8",
        "accent": "#ffd25e",
        "calm": "#8fe3ff",
        "wary": "#ffe37a",
        "risky": "#ffa54f",
        "danger": "#ff7468",
    },
    "light": _CARDS
    | {
        "number": "#f8ebc4",
        "ground": "#f7f3e8",
        "panel": "#ffffff",
        "felt": "#d9e9df",
        "line": "#5f7d74",
        "ink": "#17232a",
        "muted": "#485e60",
        "accent": "#1f45b5",
        "calm": "#07608a",
        "wary": "#735a00",
        "risky": "#a34400",
        "danger": "#b3170d",
    },
    "contrast": _CARDS
    | {
        "number": "#ffffff",
        "back": "#000000",
        "back-ink": "#ffffff",
        "card-ink": "#000000",
        "ground": "#000000",
        "panel": "#000000",
        "felt": "#000000",
        "line": "#bdbdbd",
        "ink": "#ffffff",
        "muted": "#e0e0e0",
        "accent": "#ffff55",
        "calm": "#66ffff",
        "wary": "#ffff55",
        "risky": "#ffb060",
        "danger": "#ff8a80",
    },
}

Depth = Literal["full", "256", "16"]
Palette = Mapping[str, str]
PALETTES = {(theme, depth): colours for theme, colours in _FULL.items() for depth in get_args(Depth)}


def depth_of(colour_system: str | None) -> Depth:
    return "full" if colour_system == "truecolor" else "256" if colour_system == "256" else "16"


_SCROLLBAR_GROUNDS = ("background", "background-hover", "background-active", "corner-color")


def textual_theme(name: str, depth: Depth) -> Theme:
    """The palette as a theme, so that the style sheet can say `$felt` too."""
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
        variables=colours
        | dict.fromkeys(("scrollbar", "scrollbar-hover", "scrollbar-active"), colours["line"])
        | {f"scrollbar-{part}": colours["panel"] for part in _SCROLLBAR_GROUNDS},
    )
