"""Draws the parts of the tour's screen: the path, the bag, the choices and a finished run."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.events import MouseMove
from textual.geometry import Region, Size, clamp
from textual.reactive import reactive

from ono99_tui.app.appearance import Mood
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.engine import Card
from ono99_tui.features.tour import words
from ono99_tui.features.tour.model import (
    MOST_CHARMS,
    POCKETS,
    SKIP,
    TABLES,
    Run,
    TourTable,
    charms_in,
    finalist,
    pockets_in,
)
from ono99_tui.features.tour.pictures import picture_of
from ono99_tui.i18n import _
from ono99_tui.text.fitting import shorten, wrap
from ono99_tui.text.names import bot_name, card_label, card_letters
from ono99_tui.tui.art import (
    DOUBLED,
    PORTRAIT,
    draw_card,
    draw_chip,
    draw_large,
    draw_likeness,
    draw_portrait,
    portrait_size,
)
from ono99_tui.tui.canvas import DOUBLE, ROUND, Canvas
from ono99_tui.tui.widgets.base import CanvasWidget
from ono99_tui.tui.widgets.pictures import Celebration, draw_confetti, draw_winner


class RunWidget(CanvasWidget):
    """A `RunWidget` is the base of the widgets that draw some part of a run."""

    ground = "panel"

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run


class TourPath(RunWidget):
    """Draws the eight tables along a line, with a star for each one that is won.

    If there is room, it shows the opponents' names and portraits too.
    """

    def draw(self, canvas: Canvas) -> None:
        run, step = self.run, canvas.width // TABLES
        left, y = (canvas.width - step * TABLES) // 2, max(0, canvas.height - 2)
        canvas.text(left + step // 2, y, "─" * step * (TABLES - 1), "line")
        canvas.text(left + step // 2, y, "━" * step * min(run.wins, TABLES - 1), "gold")
        for number, opponent in enumerate(_opponents(run)):
            stop = Region(left + number * step, 0, step, canvas.height)
            x = stop.x + step // 2 - 1
            if number < run.wins:
                canvas.text(x, y, " ★ ", "gold", "bold")
            elif number == run.wins:
                canvas.badge(x, y, f" {number + 1} ", "accent")
            else:
                canvas.text(x, y, f" {number + 1} ", "muted")
            name, ink = (
                (bot_name(opponent), CHARACTERS[opponent].colour)
                if opponent
                else ("?" * (number > run.wins), "muted")
            )
            canvas.centre(y + 1, name, ink, within=stop)
            if opponent and portrait_size(canvas, (above := stop.shrink((0, 0, 2, 0))).size):
                draw_portrait(canvas, above, opponent)


class Carried(RunWidget):
    """Draws the player's tokens and the contents of the bag in one row."""

    def draw(self, canvas: Canvas) -> None:
        run, roomy = self.run, canvas.width >= 70
        gap = " " * roomy
        pieces = [(_("Tokens") + " ", "muted")] * roomy
        pieces += [("●" + gap, "gold")] * run.tokens + [("○" + gap, "muted")] * (run.most_tokens - run.tokens)
        pieces.append((f"   {_('Bag')} " if roomy else " ", "muted"))
        room = canvas.width - sum(cell_len(text) for text, _ink in pieces)
        charms = charms_in(run.bag)
        slots = [*(pockets_in(run.bag) or [""]), *charms, *[""] * (MOST_CHARMS - len(charms))]
        width = min(13, room // len(slots) - 1)
        x = (room - len(slots) * (width + 1)) // 2
        for text, ink in pieces:
            x = canvas.text(x, 0, text, ink)
        for thing in slots:
            x = draw_tag(canvas, x, 0, thing, width) + 1


class Choices(RunWidget):
    """Draws a box for each table or reward that can be chosen, side by side.

    A low or narrow window shows only the text of the choice that is pointed at.
    """

    pointed = reactive(0)

    def __init__(
        self,
        run: Run,
        subjects: Sequence[TourTable | str],
        point_at: Callable[[int], None],
        choose: Callable[[int], None],
    ) -> None:
        super().__init__(run)
        self._subjects = [each for each in subjects if each != SKIP]
        self._point_at, self._choose = point_at, choose

    def on_mouse_move(self, event: MouseMove) -> None:
        for number, (area, _action) in enumerate(self.canvas.hotspots):
            if area.contains(event.x, event.y) and number != self.pointed:
                self._point_at(number)

    def draw(self, canvas: Canvas) -> None:
        count = len(self._subjects)
        if canvas.height < 9 or canvas.width < 70:
            if self.pointed < count:
                canvas.paragraph(" ".join(map(str, words.facts_of(self._subjects[self.pointed], self.run))))
            return
        width = min(canvas.width // count, 60)
        for number, subject in enumerate(self._subjects):
            box = Region(
                (canvas.width - width * count + 1) // 2 + number * width, 0, width - 1, canvas.height
            )
            ink, lines = ("accent", DOUBLE) if number == self.pointed else ("line", ROUND)
            canvas.box(box, ink, lines)
            title_ink = CHARACTERS[subject.opponent].colour if isinstance(subject, TourTable) else "ink"
            canvas.centre(0, f" {words.title_of(subject)} ", title_ink, "bold", box)
            canvas.centre(
                box.bottom - 1, f" {_('key {number}').format(number=number + 1)} ", "muted", within=box
            )
            canvas.hotspot(box, partial(self._choose, number))
            if isinstance(subject, TourTable):
                self._draw_table(canvas, box.shrink((1, 1, 1, 2)), subject)
            else:
                self._draw_thing(canvas, box.shrink((1, 1, 1, 1)), subject)

    def _draw_table(self, canvas: Canvas, area: Region, table: TourTable) -> None:
        """Draw a table's opponent, with the twist beside the portrait and all other facts below it."""
        facts = words.facts_of(table, self.run)
        rows = sum(len(wrap(fact.words, area.width)) for fact in facts[2:])
        size = DOUBLED if area.height >= DOUBLED.height + rows and area.width >= 40 else PORTRAIT
        if area.height < size.height + rows:  # The words matter more than the portrait.
            _write(canvas, area, [words.Fact(f"{facts[0]} {facts[1]}", "calm"), *facts[2:]])
            return
        top, rest = area.split_horizontal(size.height + (area.height > size.height + rows))
        draw_portrait(canvas, Region(*top.offset, *size), table.opponent)
        _write(canvas, top.shrink((size.height // 3, 0, 0, size.width + 2)), facts[:2])
        _write(canvas, rest, facts[2:])

    def _draw_thing(self, canvas: Canvas, area: Region, thing: str) -> None:
        """Draw a reward's card or picture, with its description below it."""
        lines = [
            (line, fact.ink)
            for fact in words.facts_of(thing, self.run)
            for line in wrap(fact.words, area.width)
        ]
        if area.height >= DOUBLED.height + max(4, len(lines)) and area.width >= DOUBLED.width:
            size = DOUBLED
        else:  # The words matter more than the picture, which shrinks to a sign if they need its rows.
            size = Size(PORTRAIT.width, clamp(area.height - len(lines), 0, PORTRAIT.height))
        top, rest = area.split_horizontal(size.height + (area.height > size.height + len(lines)))
        frame = Region(top.x + (top.width - size.width - 1) // 2, top.y, size.width + 1, size.height)
        if thing in POCKETS and size.height < 3:
            draw_chip(canvas, frame.x, frame.y, Card(thing), card_label(Card(thing)).center(frame.width))
        elif thing in POCKETS:
            draw_card(canvas, frame.shrink((0, 2, 0, 2)) if size == DOUBLED else frame, Card(thing))
        else:
            draw_likeness(canvas, frame, picture_of(thing))
        for y, (line, ink) in zip(rest.line_range, lines, strict=False):
            canvas.centre(y, line, ink, within=area)


class Journey(RunWidget):
    """Draws a run that is over as a grid, with each table's opponent, result, busts and reward."""

    def draw(self, canvas: Canvas) -> None:
        run, across = self.run, TABLES // 2
        width, height = canvas.width // across, canvas.height // 2
        for number, opponent in enumerate(_opponents(run)):
            cell = Region(number % across * width, number // across * height, width, height)
            leg = run.legs[number] if number < len(run.legs) else None
            face, beside = Region(*cell.offset, *PORTRAIT), cell.shrink((0, 1, 0, PORTRAIT.width + 1))
            if not (opponent and leg):
                canvas.box(face, "shadow")
                canvas.centre(face.y + 2, bot_name(opponent) if opponent else "?", "muted", within=face)
                continue
            draw_portrait(canvas, face, opponent, mood=Mood.CALM if leg.won else Mood.WINNER)
            canvas.text(
                beside.x,
                cell.y + 1,
                *((f"{number + 1} ★", "gold") if leg.won else (f"{number + 1} ×", "danger")),
                "bold",
            )
            canvas.text(beside.x, cell.y + 2, bot_name(opponent), CHARACTERS[opponent].colour, "bold")
            canvas.text(beside.x, cell.y + 3, "○" * leg.busts, "muted")
            if leg.reward and leg.reward not in (SKIP, leg.given_up):
                draw_tag(canvas, cell.x, face.bottom, leg.reward, min(13, cell.width - 2))


class Triumph(Celebration):
    """Draws a cleared run: the crowned player, their bag, and the eight opponents who take a bow."""

    feat = 16

    def __init__(self, run: Run, face: str) -> None:
        super().__init__()
        self._run, self._face = run, face

    def draw(self, canvas: Canvas) -> None:
        if canvas.width < 70 or canvas.height < 15:
            draw_large(canvas, canvas.area, _("CLEARED!"), "gold")
            return
        draw_confetti(canvas, self.feat, self.fallen)
        top, bottom = canvas.area.split_horizontal(-PORTRAIT.height)
        face = draw_winner(canvas, top, DOUBLED, None, self._face)
        headline, bag = top.shrink((0, 0, 0, face.right + 2)).split_horizontal(-PORTRAIT.height - 2)
        canvas.fill(headline, "panel")
        draw_large(canvas, headline, _("CLEARED!"), "gold")
        step = min(15, bag.width // max(1, len(self._run.bag)))
        for place, thing in enumerate(self._run.bag):
            x = bag.x + (bag.width - step * len(self._run.bag)) // 2 + place * step
            frame = Region(x, bag.y, step - 1, PORTRAIT.height)
            canvas.fill(frame, "panel")
            if thing in POCKETS:
                draw_card(canvas, frame, Card(thing))
            else:
                draw_likeness(canvas, frame, picture_of(thing))
            draw_tag(canvas, x, frame.bottom, thing, frame.width)
        canvas.fill(bottom, "panel")
        for number, leg in enumerate(self._run.legs):
            x = number * (canvas.width - PORTRAIT.width) // (TABLES - 1)
            # A wave of delight runs along the row while the confetti falls.
            mood = Mood.PLEASED if (number - self.fallen // 2) % 4 == 0 else Mood.CALM
            draw_portrait(canvas, Region(x, bottom.y, *PORTRAIT), leg.opponent, mood=mood)


def _opponents(run: Run) -> list[str]:
    """Return the opponent at each of the eight tables, or an empty string where that is not known yet."""
    unmet = [*[""] * (TABLES - 1), finalist(run.seed)]
    return [*(leg.opponent for leg in run.legs), *unmet[len(run.legs) :]]


def draw_tag(canvas: Canvas, x: int, y: int, thing: str, width: int) -> int:
    """Draw a one-row label for a reward, or an empty slot if `thing` is "". Return the column after it."""
    if not thing:
        return canvas.text(x, y, "[" + " " * (width - 2) + "]", "line")
    label = words.name_of(thing)
    if thing in POCKETS:
        label = label if len(label) <= width else card_letters(Card(thing))
        return draw_chip(canvas, x, y, Card(thing), label.center(width))
    return canvas.badge(x, y, shorten(label, width).center(width), picture_of(thing).ink)


def _write(canvas: Canvas, area: Region, facts: Sequence[words.Fact]) -> None:
    """Draw the facts below one another, each followed by its cards. Leave out lines that do not fit."""
    rows = iter(area.line_range)
    for fact in facts:
        for line, y in zip(wrap(fact.words, area.width), rows, strict=False):
            x = canvas.text(area.x, y, line, fact.ink, "bold" if fact.ink == "accent" else "")
            roomy = sum(len(card_label(card)) + 3 for card in fact.cards) <= area.right - x
            for card in fact.cards:
                x = draw_chip(canvas, x + 1, y, card, "" if roomy else f" {card_letters(card)} ")
