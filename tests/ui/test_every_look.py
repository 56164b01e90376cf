"""Every screen in Dutch, in ASCII, and in each theme's colours."""

import pytest
from rich.color import ColorSystem

from ono99_tui.storage.settings import THEMES
from ono99_tui.ui.art import canvas
from tests.ui.driving import SMALL, segments, text
from tests.ui.situations import SITUATIONS


@pytest.mark.parametrize("name", SITUATIONS)
async def test_dutch_in_ascii_fits_80_by_24(name, monkeypatch):
    cut, write = [], canvas.Canvas.text

    def noting_overflow(self, x, y, words, *args, **options):
        end = write(self, x, y, words, *args, **options)
        if self.width and words.strip() and (x < 0 or end > self.width or y >= self.height):
            cut.append(words)
        return end

    monkeypatch.setattr(canvas.Canvas, "text", noting_overflow)
    monkeypatch.setattr(canvas, "shorten", lambda words, width: words)  # so that a long line overflows
    async with SITUATIONS[name].app(language="nl", ascii_only=True).run_test(size=SMALL) as pilot:
        await SITUATIONS[name].reach(pilot)
        assert text(pilot.app).isascii()
        assert all(panel.region in pilot.app.screen.region for panel in pilot.app.screen.query(".panel"))
    assert cut == []


def contrast(one, other):
    def luminance(colour):
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.normalized
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, (one, other)))
    return lighter / darker


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("name", ["menu", "help", "late_game", "hint", "opening", "review", "statistics"])
async def test_words_are_readable_in_full_colour_in_256_and_in_16(name, theme):
    async with SITUATIONS[name].app(theme=theme).run_test(size=(80, 24)) as pilot:
        await SITUATIONS[name].reach(pilot)
        front = next(iter(pilot.app.screen.query(".panel")), pilot.app.screen).region
        rows = segments(pilot.app)[front.y : front.bottom]
    for words, style, _control in (segment for row in rows for segment in row):
        if any(map(str.isalnum, words)):
            for system, least in {
                ColorSystem.TRUECOLOR: 4.5,
                ColorSystem.EIGHT_BIT: 2.5,
                ColorSystem.STANDARD: 2.5,
            }.items():
                colours = [
                    colour.downgrade(system).get_truecolor() for colour in (style.color, style.bgcolor)
                ]
                assert contrast(*colours) >= least, (words, system)
