"""Turns the app's screen into a picture, cell by cell.

Textual's own SVG screenshots need a web font that GitHub will not load, so these are bitmaps.
Lines and blocks are drawn rather than typeset, as terminals do, so that they join up.
"""

import unicodedata
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from textual.app import App

WIDTH, HEIGHT, MARGIN = 12, 24, 12
_OVERSAMPLING = 3
_FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
_BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1), "▂": (0.75, 1)}
_ARMS = {"─━═": "lr", "│┃║": "ud", "╭┏╔": "rd", "╮┓╗": "ld", "╰┗╚": "ru", "╯┛╝": "lu"}

Colour = tuple[int, int, int]


def photograph(app: App[None]) -> Image.Image:
    console = Console(width=app.size.width, height=app.size.height, color_system="truecolor")
    screen = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    assert screen is not None
    size = (app.size.width * WIDTH + 2 * MARGIN, app.size.height * HEIGHT + 2 * MARGIN)
    picture = Image.new("RGB", size, app.current_theme.background)
    for row, segments in enumerate(console.render_lines(screen)):
        column = 0
        for text, style, control in segments:
            for char in "" if control else text:
                cell = _cell(char, *_colours(style or Style()), bool(style and style.bold))
                picture.paste(cell, (MARGIN + column * WIDTH, MARGIN + row * HEIGHT))
                column += cell_len(char)
    return picture


def _colours(style: Style) -> tuple[Colour, Colour]:
    ink = style.color.get_truecolor() if style.color and not style.color.is_default else (220, 220, 220)
    ground = style.bgcolor.get_truecolor() if style.bgcolor and not style.bgcolor.is_default else (0, 0, 0)
    return (ground, ink) if style.reverse else (ink, ground)


@cache
def _cell(char: str, ink: Colour, ground: Colour, bold: bool) -> Image.Image:
    width, height = max(1, cell_len(char)) * WIDTH * _OVERSAMPLING, HEIGHT * _OVERSAMPLING
    cell = Image.new("RGB", (width, height), ground)
    pen = ImageDraw.Draw(cell, "RGBA")
    if char in _BLOCKS:
        top, bottom = _BLOCKS[char]
        pen.rectangle((0, top * height, width, bottom * height - 1), ink)
    elif char in "░▒":
        pen.rectangle((0, 0, width, height), (*ink, 80 if char == "░" else 150))
    elif arms := next((arms for chars, arms in _ARMS.items() if char in chars), None):
        name = unicodedata.name(char)
        for shift in (-6, 6) if "DOUBLE" in name else (0,):
            _line(pen, arms, shift, 9 if "HEAVY" in name else 4, 14 * ("ARC" in name), ink)
    else:
        pen.text((0, height * 0.77), char, ink, _font(bold), anchor="ls")
    return cell.reduce(_OVERSAMPLING)


def _line(pen: ImageDraw.ImageDraw, arms: str, shift: int, thickness: int, radius: int, ink: Colour) -> None:
    """Draw a line or a corner, as the visible part of a rectangle that reaches far beyond the cell."""
    x, y, far = WIDTH * _OVERSAMPLING // 2, HEIGHT * _OVERSAMPLING // 2, 200
    out = thickness // 2 + shift
    left, right = (-far, far) if arms == "lr" else (-far, x + out) if "l" in arms else (x - out, far)
    top, bottom = (-far, far) if arms == "ud" else (-far, y + out) if "u" in arms else (y - out, far)
    pen.rounded_rectangle((left, top, right, bottom), radius, outline=ink, width=thickness)


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONTS / f"DejaVuSansMono{'-Bold' * bold}.ttf", 20 * _OVERSAMPLING)
