"""Draws the parts of a menu: the lines to choose from, the logo, and the home screen's panel."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from ono99_tui.app.menu import HomeMenu, MenuEntry, shortcuts
from ono99_tui.app.session import Session
from ono99_tui.characters.cast import LEVELS
from ono99_tui.characters.portraits import USUAL_FACE
from ono99_tui.i18n import N_, _
from ono99_tui.text.fitting import first_clauses, shorten
from ono99_tui.text.names import bot_name
from ono99_tui.tui.art import PORTRAIT, Lettering, draw_pixels, draw_portrait, largest, picture, portrait_size
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.context import app_context
from ono99_tui.tui.keys import SHORTCUTS, bind, is_free
from ono99_tui.tui.widgets.base import CanvasWidget

_MARGIN = 4
"""This many cells come before a label, for the cursor and the shortcut key."""
_WIDEST_LABEL, _LEAST_DETAIL = 16, 8


class MenuLines(CanvasWidget, can_focus=True):
    """Shows a menu with an entry on each line, and calls `chosen` with the picked one's name."""

    ground = "panel"
    BINDINGS = [
        bind("confirm", "press", N_("choose")),
        bind("select", "press"),
        bind("up", "move(-1)", N_("move")),
        bind("down", "move(1)", N_("move")),
        *SHORTCUTS,
    ]

    def __init__(self, entries: Sequence[MenuEntry], chosen: Callable[[str], None], start: str = "") -> None:
        super().__init__()
        self.entries, self._chosen, self._at = entries, chosen, start

    @property
    def entry(self) -> MenuEntry:
        """Return the entry under the cursor."""
        return next((each for each in self.entries if each.name == self._at), self.entries[0])

    @property
    def shortcuts(self) -> dict[str, str]:
        """Return the name that each letter chooses."""
        return {each.key: each.name for each in self.entries}

    def point_at(self, name: str) -> None:
        """Move the cursor to the entry of this name."""
        self._at = name
        self.refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "shortcut" or self._shown_key(str(parameters[0])) in self.shortcuts.keys() - {""}

    def action_press(self) -> None:
        self._chosen(self.entry.name)

    def action_shortcut(self, letter: str) -> None:
        self._chosen(self.shortcuts[letter])

    def action_move(self, by: int) -> None:
        """Move the cursor forward or back by this many entries."""
        self.point_at(self.entries[(self.entries.index(self.entry) + by) % len(self.entries)].name)

    def draw(self, canvas: Canvas) -> None:
        for y, entry in enumerate(self.entries):
            self.draw_entry(canvas, Region(0, y, canvas.width, 1), entry)

    def draw_entry(self, canvas: Canvas, area: Region, entry: MenuEntry, kept_free: int = 0) -> None:
        """Draw one entry on a line.

        Its text stays out of the last `kept_free` cells, for the caller's use.
        """
        label_width = min(_WIDEST_LABEL, max(cell_len(each.label) for each in self.entries) + 2)
        left, y, pointed = area.x + _MARGIN, area.y, entry == self.entry
        label_ink, detail_ink = ("accent", "accent") if pointed else ("ink", "muted")
        lit, on = ("reverse", "ground") if pointed else ("", None)
        canvas.text(area.x, y, "›" * pointed, "accent", "bold")
        canvas.text(left - 3, y, " " * (area.right - left + 3), label_ink, lit, on)
        canvas.text(left - 2, y, self._shown_key(entry.key), detail_ink, lit, on)
        canvas.text(left, y, shorten(entry.label, label_width - 1), label_ink, f"bold {lit}", on)
        room = area.right - left - label_width - kept_free
        detail = first_clauses(entry.detail, room) if room >= _LEAST_DETAIL else ""
        canvas.text(left + label_width, y, detail, detail_ink, lit, on)
        canvas.hotspot(area, partial(self._chosen, entry.name))

    def _shown_key(self, letter: str) -> str:
        """Return a shortcut's letter, or "" if the player has given that key another use."""
        return letter if is_free(letter, app_context(self).keymap) else ""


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
_SET_UP_KEY = "n"


class HomePanel(MenuLines):
    """The `HomePanel` is the main menu, with the player's portrait and a picker for the bots' level."""

    BINDINGS = [bind("left", "step(-1)", N_("move")), bind("right", "step(1)", N_("move"))]

    def __init__(
        self,
        menu: HomeMenu,
        chosen: Callable[[str], None],
        start: str,
        session: Session,
        changed: Callable[[], None],
    ) -> None:
        super().__init__([], chosen, start)
        self._preferences, self._changed = session.preferences, changed
        self._inner_shortcuts = shortcuts(session.features)
        self.face = USUAL_FACE
        self.show(menu)

    def show(self, menu: HomeMenu) -> None:
        self._menu, self.entries = menu, list(chain(*menu))
        self.refresh()

    @property
    def line_count(self) -> int:
        return len(self._menu.person) + len(self._menu.rows) + 1

    @property
    def shortcuts(self) -> dict[str, str]:
        return self._inner_shortcuts | {_SET_UP_KEY: "seats"} | super().shortcuts

    def point_at(self, name: str) -> None:
        super().point_at(name)
        self._changed()

    @property
    def arrows_set_level(self) -> bool:
        """Return whether left and right change the level, as they do everywhere but on the last line."""
        return self.entry not in self._menu.foot

    def action_step(self, by: int) -> None:
        if self.arrows_set_level:
            self._step_level(by)
        else:
            foot = self._menu.foot
            self.point_at(foot[(foot.index(self.entry) + by) % len(foot)].name)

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
        roomy, area = canvas.height >= self.line_count + SPACING, canvas.area
        if roomy:
            canvas.box(area, "line")
            area = area.shrink((1, 2, 1, 2) if canvas.width > _LEAST_FOR_LINES else (1, 1, 1, 1))
        if area.width >= _LEAST_FOR_LINES + PORTRAIT.width + 3 and portrait_size(canvas, PORTRAIT):
            self._draw_face(
                canvas, Region(area.x + 1, area.y + (area.height - PORTRAIT.height) // 3, *PORTRAIT)
            )
            area = area.shrink((0, 0, 0, PORTRAIT.width + 3))
        person, rows, foot = self._menu
        for y, entry in enumerate([*person, *rows], area.y):
            row = Region(area.x, y + (roomy and entry in rows), area.width, 1)
            (self._draw_play if entry.name == "play" else self.draw_entry)(canvas, row, entry)
        self._draw_foot(canvas, Region(area.x, area.y + self.line_count - 1 + 2 * roomy, area.width, 1), foot)

    def _draw_foot(self, canvas: Canvas, area: Region, entries: Sequence[MenuEntry]) -> None:
        """Draw these entries side by side."""
        x, spare = area.x + 1, area.width - 1 - sum(cell_len(each.label) + 4 for each in entries)
        canvas.text(area.x, area.y, "›" * (self.entry in entries), "accent", "bold")
        for entry in entries:
            start, key, label = x, f" {self._shown_key(entry.key):1}", f" {entry.label} "
            if entry == self.entry:
                x = canvas.badge(x, area.y, key + label, "accent")
            else:
                x = canvas.text(canvas.text(x, area.y, key, "muted"), area.y, label, "ink", "bold")
            canvas.hotspot(Region(start, area.y, x - start, 1), partial(self._chosen, entry.name))
            x += min(3, spare // len(entries))

    def _draw_face(self, canvas: Canvas, area: Region) -> None:
        draw_portrait(canvas, area, None, face=self.face)
        canvas.hotspot(area, partial(self._chosen, self.entries[0].name))

    def _draw_play(self, canvas: Canvas, row: Region, entry: MenuEntry) -> None:
        level = self._preferences.settings.level
        picker = f" ‹ {bot_name(level) if level else _('mixed')} › "
        key, change = self._shown_key(_SET_UP_KEY), _("change")
        link = Region(row.right - cell_len(f" {key} {change}"), row.y, cell_len(f" {key} {change}"), 1)
        canvas.text(canvas.text(link.x, row.y, f" {key} ", "muted"), row.y, change, "ink", "bold")
        canvas.hotspot(link, partial(self._chosen, "seats"))
        left = link.x - cell_len(picker)
        canvas.hotspot(Region(left, row.y, 3, 1), partial(self._step_level, -1))  # The first hotspot wins.
        canvas.hotspot(Region(left, row.y, cell_len(picker), 1), partial(self._step_level, 1))
        self.draw_entry(canvas, row.shrink((0, link.width, 0, 0)), entry, kept_free=cell_len(picker))
        if self.entry == entry:
            canvas.badge(left, row.y, picker, "accent")
        else:
            canvas.text(left, row.y, picker, "accent", "bold")
