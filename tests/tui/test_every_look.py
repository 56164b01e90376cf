"""Every screen in Dutch, in ASCII, and in each theme's colours."""

from itertools import product

import pytest
from rich._palettes import STANDARD_PALETTE
from rich.color import Color, ColorSystem
from rich.color_triplet import ColorTriplet
from textual.widgets import Input

from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.tui import canvas
from ono99_tui.tui.palette import PALETTES
from ono99_tui.tui.screens.help import AboutDialog, BaseHelp, HelpDialog
from tests.tui.driving import SMALL, segments, settled, text, until
from tests.tui.situations import SITUATIONS

NO_NEW_WORDS = {
    "table_2",
    "table_4",
    "table_5",
    "odd_names",
    "below_zero",
    "showdown_2",
    "open_hands",
    "sums",
}
NO_HELP = {"match_card", "match_card_duel", "match_card_8", "puzzle_help"}
"""Any key closes a match card."""


@pytest.mark.parametrize("name", [name for name in SITUATIONS if name not in NO_NEW_WORDS])
async def test_dutch_in_ascii_fits_80_by_24_and_has_help(name, monkeypatch):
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
        if name not in NO_HELP and not isinstance(pilot.app.screen, BaseHelp):
            screen = pilot.app.screen
            assert "question_mark" in screen.active_bindings or isinstance(screen.focused, Input)
            await pilot.app.run_action("help", screen)
            await until(lambda: pilot.app.screen is not screen)
            await settled(pilot)
            help = pilot.app.screen
            about = help.sentences if isinstance(help, AboutDialog) else help.about
            assert about or isinstance(help, HelpDialog)
    assert cut == []


def contrast(one, other):
    def luminance(colour):
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.normalized
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, (one, other)))
    return lighter / darker


TERMINALS = {
    "full": ({"COLORTERM": "truecolor"}, ColorSystem.TRUECOLOR),
    "256": ({"COLORTERM": "", "TERM": "xterm-256color"}, ColorSystem.EIGHT_BIT),
    "16": ({"COLORTERM": "", "TERM": "xterm"}, ColorSystem.STANDARD),
}
FELTS = ["felt", "felt-plum", "felt-sea", "felt-moss", "felt-wary", "felt-risky", "felt-brink"]
GLOWS = [f"glow-{ring}" for ring in range(1, 6)]
INKS = ["ink", "muted", "accent", "gold", "calm", "wary", "risky", "brink", "danger", "turning"]
CAST = [character.colour for character in CHARACTERS.values()]


def as_shown(colour, depth):
    colour = Color.parse(colour) if isinstance(colour, str) else colour
    shown = colour.downgrade(TERMINALS[depth][1])
    return ColorTriplet(*STANDARD_PALETTE[shown.number]) if depth == "16" else shown.get_truecolor()


@pytest.mark.parametrize(("theme", "depth"), PALETTES)
def test_every_ink_and_line_stands_out_from_every_ground(theme, depth):
    colours = {role: as_shown(colour, depth) for role, colour in PALETTES[theme, depth].items()}
    cards = ["number", "hold", "reverse", "double", "minus", "ninety-nine"]
    words = [*product(INKS + CAST, [*FELTS, "glow-1", "ground", "panel"]), *product(["card-ink"], cards)]
    words += product(["ink", "muted", "accent", "calm", "risky"], GLOWS)  # the title, the keys and the prompt
    words += [("back-ink", "back"), ("dull-ink", "dull"), ("dull-bust", "dull"), ("ink", "felt-bust")]
    lines = [*product(["line"], [*FELTS, "panel"]), *product(["ember"], ["felt-risky", "felt-brink"])]
    for pairs, least in ((words, 4.5), (lines, 3)):
        weak = [pair for pair in pairs if contrast(*map(colours.get, pair)) < least]
        assert weak == []
    assert colours["danger"] not in (
        colours["brink"],
        colours["risky"],
        colours["ninety-nine"],
        colours["ember"],
    )
    assert colours["danger"] not in map(colours.get, CAST)
    assert depth == "16" or len(set(map(colours.get, CAST))) == len(CAST)


@pytest.mark.parametrize(("theme", "depth"), PALETTES)
@pytest.mark.parametrize("name", ["menu", "cast_table"])
async def test_words_on_the_screen_are_readable(name, theme, depth, monkeypatch):
    for variable, value in TERMINALS[depth][0].items():
        monkeypatch.setenv(variable, value)
    async with SITUATIONS[name].app(theme=theme).run_test(size=SMALL) as pilot:
        await SITUATIONS[name].reach(pilot)
        assert pilot.app.look.depth == depth
        front = next(iter(pilot.app.screen.query(".panel")), pilot.app.screen).region
        rows = segments(pilot.app)[front.y : front.bottom]
    for words, style, _control in (segment for row in rows for segment in row):
        if any(map(str.isalnum, words)):
            ink, ground = (as_shown(colour, depth) for colour in (style.color, style.bgcolor))
            assert contrast(ink, ground) >= 4.5, words
            assert not (depth == "16" and style.bold and ink == (0, 0, 0)), "bold black shows as grey"


@pytest.mark.parametrize("name", ["menu", "opening", "showdown_8", "won"])
async def test_the_linux_console_gets_no_glyph_that_its_fonts_lack(name, monkeypatch):
    monkeypatch.setenv("TERM", "linux")
    async with SITUATIONS[name].app().run_test(size=SMALL) as pilot:
        await SITUATIONS[name].reach(pilot)
        assert set(text(pilot.app)) & set("▀▄▂╭━┃●") == set()


@pytest.mark.parametrize(("version", "depth"), [("XTerm(379)", "full"), ("XTerm(297)", "16"), ("379", "16")])
def test_a_recent_xterm_gets_full_colour(version, depth, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("XTERM_VERSION", version)
    monkeypatch.delenv("COLORTERM")
    assert SITUATIONS["menu"].app().colour_depth == depth


async def test_in_ascii_a_safe_card_does_not_read_as_over_its_total():
    async with SITUATIONS["opening"].app(ascii_only=True).run_test(size=SMALL) as pilot:
        await SITUATIONS["opening"].reach(pilot)
        assert "= -10" in text(pilot.app) and "> -10" not in text(pilot.app)
