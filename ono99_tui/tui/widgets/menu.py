"""Draws the parts of a menu: the lines to choose from, the logo, and the home screen's panel."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from ono99_tui.app.menu import Line, MenuEntry
from ono99_tui.characters.cast import LEVELS
from ono99_tui.characters.portraits import USUAL_FACE
from ono99_tui.i18n import N_, _
from ono99_tui.settings.preferences import Preferences
from ono99_tui.text.names import bot_name, first_clauses, shorten
from ono99_tui.tui.art import PORTRAIT, Lettering, draw_pixels, draw_portrait, largest, picture, portrait_size
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.context import app_context
from ono99_tui.tui.keys import SHORTCUTS, bind, is_free
from ono99_tui.tui.widgets.base import CanvasWidget

_MARGIN = 4
"""This many cells come before a label, for the cursor and the shortcut key."""
_WIDEST_LABEL = 16


class MenuLines(CanvasWidget, can_focus=True):
    """Shows a menu with one or more entries on each line, and calls `chosen` with the picked one's name."""

    ground = "panel"
    BINDINGS = [
        bind("confirm", "press", N_("choose")),
        bind("select", "press"),
        bind("up", "move(-1)", N_("move")),
        bind("down", "move(1)", N_("move")),
        bind("left", "step(-1)", N_("move")),
        bind("right", "step(1)", N_("move")),
        *SHORTCUTS,
    ]

    def __init__(self, lines: Sequence[Line], chosen: Callable[[str], None], start: str = "") -> None:
        super().__init__()
        self.lines, self._chosen, self._at = lines, chosen, start

    @property
    def entry(self) -> MenuEntry:
        """Return the entry under the cursor."""
        return next((each for each in self._entries() if each.name == self._at), self.lines[0][0])

    def point_at(self, name: str) -> None:
        """Move the cursor to the entry of this name."""
        self._at = name
        self.refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "shortcut":
            return any(self._key_of(each) == parameters[0] for each in self._entries())
        return action != "step" or len(self._line) > 1

    def action_press(self) -> None:
        self._chosen(self.entry.name)

    def action_shortcut(self, letter: str) -> None:
        self._chosen(next(each.name for each in self._entries() if each.key == letter))

    def action_move(self, by: int) -> None:
        """Move the cursor up or down by this many lines."""
        self.point_at(self.lines[(self.lines.index(self._line) + by) % len(self.lines)][0].name)

    def action_step(self, by: int) -> None:
        """Move the cursor along its line by this many entries."""
        self.point_at(self._line[(self._line.index(self.entry) + by) % len(self._line)].name)

    def draw(self, canvas: Canvas) -> None:
        for y, line in enumerate(self.lines):
            self.draw_line(canvas, Region(0, y, canvas.width, 1), line)

    def draw_line(self, canvas: Canvas, area: Region, line: Line, kept_free: int = 0) -> None:
        """Draw one line of the menu.

        Its text stays out of the last `kept_free` cells, for the caller's use.
        """
        (first, *others), y = line, area.y
        label_width = min(_WIDEST_LABEL, max(cell_len(each[0].label) for each in self.lines) + 2)
        left = area.x + _MARGIN
        if line == self._line:
            canvas.text(area.x, y, "›", "accent", "bold")
        if others:
            canvas.text(left - 2, y, self._key_of(first), "calm", "bold")
            canvas.text(left, y, first.label, "ink", "bold")
            start = left + (label_width if first.label else 0) - 1
            canvas.hotspot(Region(area.x, y, start - area.x, 1), partial(self._chosen, first.name))
            self._draw_choices(canvas, Region(start, y, area.right - start, 1), line)
            return
        label_ink, detail_ink, key_ink = ("accent",) * 3 if line == self._line else ("ink", "muted", "calm")
        lit, on = ("reverse", "ground") if line == self._line else ("", None)
        canvas.text(left - 3, y, " " * (area.right - left + 3), label_ink, lit, on)
        canvas.text(left - 2, y, self._key_of(first), key_ink, f"bold {lit}", on)
        canvas.text(left, y, shorten(first.label, label_width - 1), label_ink, f"bold {lit}", on)
        detail = first_clauses(first.detail, area.right - left - label_width - kept_free)
        canvas.text(left + label_width, y, detail, detail_ink, lit, on)
        canvas.hotspot(area, partial(self._chosen, first.name))

    def _draw_choices(self, canvas: Canvas, area: Region, line: Line) -> None:
        """Draw a line's entries side by side."""
        x, spare = area.x, area.width - sum(cell_len(each.detail) + 3 for each in line)
        for each in line:
            # The first entry's key is already drawn at the start of the line.
            key = "" if each is line[0] else self._key_of(each)
            start, detail = canvas.text(x, area.y, key, "calm", "bold"), each.detail
            if each is line[0] and each.label:  # A long detail is cut to leave room for the other entries.
                detail = first_clauses(detail, cell_len(detail) + spare + 2)
            if each == self.entry:
                end = canvas.badge(start, area.y, f" {detail} ", "accent")
            else:
                end = canvas.text(start, area.y, f" {detail} ", "muted")
            canvas.hotspot(Region(x, area.y, end - x, 1), partial(self._chosen, each.name))
            x = end + max(0, min(3, spare // len(line)))

    @property
    def _line(self) -> Line:
        return next(line for line in self.lines if self.entry in line)

    def _entries(self) -> list[MenuEntry]:
        return [entry for line in self.lines for entry in line]

    def _key_of(self, entry: MenuEntry) -> str:
        """Return the entry's shortcut key, or "" if the player has given that key another use."""
        return entry.key if is_free(entry.key, app_context(self).keymap) else ""


_COLOURS = ("hold", "reverse", "minus", "double", "ninety-nine")
_SPELLINGS = (("O'NO 99",), ("O'NO", "99"))
"""The title goes on one line or on two. In a narrow, tall window, two lines allow larger cards."""


class _Design(NamedTuple):
    """A `_Design` gives the size and style of the cards that spell the logo."""

    card: Size
    apostrophe: int
    """This is the width of the apostrophe, and of the space between the words."""
    lettering: Lettering | None = None
    framed: bool = True

    def advance(self, character: str) -> int:
        """Return how many columns this character takes, with the gap after it."""
        return self.card.width + 1 if character.isalnum() else self.apostrophe - 1

    def width(self, line: str) -> int:
        return sum(map(self.advance, line)) - 1

    def height(self, lines: int) -> int:
        """Return how many rows this many lines of cards take.

        Every other card lies a row lower, and a row stays clear below each line.
        """
        return lines * (self.card.height + 2)


_CHIPS = _Design(Size(3, 1), 3, framed=False)
_PLAIN = (_Design(Size(9, 5), 5), _Design(Size(5, 3), 3))


class Logo(CanvasWidget):
    """The `Logo` spells the game's title in coloured cards, as large as they fit."""

    ground = "felt"

    def draw(self, canvas: Canvas) -> None:
        fitting = [(design, lines) for lines in _SPELLINGS if (design := _largest_design(lines, canvas))]
        design, lines = max(fitting, key=lambda each: _merit(each[0]), default=(_CHIPS, _SPELLINGS[0]))
        stagger = design is not _CHIPS
        spare = canvas.height - (design.height(len(lines)) if stagger else 2)
        top = spare - spare // 4
        colours = enumerate(_COLOURS)
        for line in lines:
            x = (canvas.width - design.width(line)) // 2
            for character in line:
                if character.isalnum():
                    index, colour = next(colours)
                    area = Region(x, top + index % 2 * stagger, *design.card)
                    _draw_card(canvas, area, character, colour, design)
                elif character == "'":
                    _draw_apostrophe(canvas, x, top, design)
                x += design.advance(character)
            top += design.height(1)


def _merit(design: _Design) -> tuple[bool, int]:
    """Return a sort key that prefers pixel lettering, and then larger cards."""
    return design.lettering is not None, design.card.area


def _largest_design(lines: tuple[str, ...], canvas: Canvas) -> _Design | None:
    def fits(design: _Design) -> bool:
        return design.width(lines[0]) <= canvas.width - 2 and design.height(len(lines)) < canvas.height

    framed, bare = [], []
    room = canvas.area.size
    while lettering := largest("ON9", room, canvas):
        letter = picture("O", lettering)
        width, height = len(letter[0]), len(letter)
        if height > 4:
            framed.append(_Design(Size(width + 4, height + 4), 5, lettering))
        framed.append(_Design(Size(width + 4, height + 2), 5, lettering))
        if not lettering.heavy:
            bare.append(_Design(Size(width + 2, height + 2), 3, lettering, framed=False))
        room = Size(width, height - 1)
    return next(filter(fits, [*framed, *bare, *_PLAIN]), None)


def _draw_card(canvas: Canvas, area: Region, character: str, colour: str, design: _Design) -> None:
    canvas.fill(area, colour)
    if design.framed:
        canvas.box(area, "card-ink")
    if design.lettering:
        draw_pixels(canvas, area, character, design.lettering, "card-ink")
    else:
        canvas.centre(area.y + area.height // 2, character, "card-ink", "bold", area)


def _draw_apostrophe(canvas: Canvas, x: int, top: int, design: _Design) -> None:
    if design.apostrophe > 3:
        canvas.text(x + 1, top, "██", "ink")
        canvas.text(x, top + 1, "▄█▀" if canvas.look.half_blocks else " █", "ink")
    else:
        canvas.text(x, top, "█" if design.lettering else "'", "ink", "bold")


SPACING = 4
"""A roomy panel has this many extra rows: two for its frame, and two gaps between its lines."""
_LEAST_FOR_LINES = 56


class HomePanel(MenuLines):
    """The `HomePanel` is the main menu, with the player's portrait and a picker for the bots' level."""

    def __init__(
        self,
        lines: Sequence[Line],
        chosen: Callable[[str], None],
        start: str,
        preferences: Preferences,
        changed: Callable[[], None],
    ) -> None:
        super().__init__(lines, chosen, start)
        self._preferences, self._changed = preferences, changed
        self.face = USUAL_FACE

    def point_at(self, name: str) -> None:
        super().point_at(name)
        self._changed()

    @property
    def arrows_set_level(self) -> bool:
        """Return whether left and right change the level, as they do on a line with only one entry."""
        return not super().check_action("step", ())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "step" or super().check_action(action, parameters)

    def action_step(self, by: int) -> None:
        if self.arrows_set_level:
            self._step_level(by)
        else:
            super().action_step(by)

    def _step_level(self, by: int) -> None:
        settings = self._preferences.settings
        level = (
            LEVELS[(LEVELS.index(settings.level) + by) % len(LEVELS)]
            if settings.level in LEVELS
            else LEVELS[0]
        )
        self._preferences.change(seats=settings.seats_at(level))
        self.point_at("play")

    def draw(self, canvas: Canvas) -> None:
        roomy, area = canvas.height >= len(self.lines) + SPACING, canvas.area
        if roomy:
            canvas.box(area, "line")
            area = area.shrink((1, 2, 1, 2) if canvas.width > _LEAST_FOR_LINES else (1, 1, 1, 1))
        if area.width >= _LEAST_FOR_LINES + PORTRAIT.width + 3 and portrait_size(canvas, PORTRAIT):
            self._draw_face(
                canvas, Region(area.x + 1, area.y + (area.height - PORTRAIT.height) // 3, *PORTRAIT)
            )
            area = area.shrink((0, 0, 0, PORTRAIT.width + 3))
        for number, line in enumerate(self.lines):
            gaps = roomy * ((number > 0) + (number == len(self.lines) - 1))
            row = Region(area.x, area.y + number + gaps, area.width, 1)
            if line[0].name == "play":
                self._draw_play(canvas, row, line)
            else:
                self.draw_line(canvas, row, line)

    def _draw_face(self, canvas: Canvas, area: Region) -> None:
        draw_portrait(canvas, area, None, face=self.face)
        canvas.hotspot(area, partial(self._chosen, self.lines[0][0].name))

    def _draw_play(self, canvas: Canvas, row: Region, line: Line) -> None:
        level = self._preferences.settings.level
        picker = f" ‹ {bot_name(level) if level else _('mixed')} › "
        left = row.right - cell_len(picker)
        canvas.hotspot(Region(left, row.y, 3, 1), partial(self._step_level, -1))  # The first hotspot wins.
        canvas.hotspot(Region(left, row.y, cell_len(picker), 1), partial(self._step_level, 1))
        self.draw_line(canvas, row, line, kept_free=cell_len(picker))
        if self.entry in line:
            canvas.badge(left, row.y, picker, "accent")
        else:
            canvas.text(left, row.y, picker, "accent", "bold")
