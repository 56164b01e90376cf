"""Shows, on the free parts of the felt, what is special about a table with kits: its twist and its charms."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from ono99_tui.app.moments import Moment
from ono99_tui.engine.charms import Charm
from ono99_tui.engine.events import Charmed
from ono99_tui.text.charms import charm_line, charm_title
from ono99_tui.text.fitting import shorten, wrap
from ono99_tui.text.narrator import rounds_to_win
from ono99_tui.text.twists import twist_title, twist_words
from ono99_tui.tui.art import likeness
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.feed import Feed
from ono99_tui.tui.floor_plan import NOWHERE, FloorPlan, free_areas
from ono99_tui.tui.widgets.feed_widget import FeedWidget

_WIDEST = 36
_NEWS = -1
"""This stands for the section about the table itself. Every other section is a seat's, and has its number."""


class _Line(NamedTuple):
    """Holds one row of a section. A charm's name is drawn as a badge."""

    words: str
    ink: str
    fired_by: Charmed | None = None
    """This is the event that lights the row up."""


def _lines(feed: Feed, section: int, width: int, *, explained: bool) -> list[_Line]:
    """Return a section's rows at this width. Unless it is `explained`, it has only names."""
    scene = feed.settled_scene
    if section == _NEWS:
        describe = twist_words if explained else twist_title
        twist = wrap(describe(scene.rules.twist), width) if scene.rules.twist else []
        undecided = scene.players_left > 1 and feed.nearest not in scene.out
        goal = wrap(rounds_to_win(scene, feed.nearest), width) if undecided else []
        return [*(_Line(each, "accent") for each in goal), *(_Line(each, "calm") for each in twist)]
    own, ink = section in feed.own_seats, likeness(feed.seats[section].bot).ink

    def rows(charm: Charm) -> list[_Line]:
        name, opponent = charm_title(charm), "" if own else feed.narrator.names[section]
        if opponent and len(feed.seats) > 2:  # The free area may be beside someone else's seat.
            name = f"{opponent}: {name}"
        line = wrap(charm_line(charm, opponent), width) if explained else []
        return [
            _Line(name, "gold" if own else ink, Charmed(section, charm)),
            *(_Line(each, "ink") for each in line),
        ]

    return [row for charm in scene.rules.kit_of(section).charms for row in rows(charm)]


class BriefingPart(FeedWidget):
    """A `BriefingPart` draws one section: the twist and the rounds still to win, or one seat's charms."""

    moves_in = (Moment.CHARM,)
    explained = True

    def __init__(self, feed: Feed, section: int) -> None:
        super().__init__(feed)
        self.section = section

    def draw(self, canvas: Canvas) -> None:
        feed = self.feed
        for y, line in enumerate(_lines(feed, self.section, canvas.width - 2, explained=self.explained)):
            if not line.fired_by:
                canvas.text(1, y, line.words, line.ink, "bold" * (line.ink == "accent"))
            elif isinstance(feed.beat.event, Charmed) and feed.beat.event == line.fired_by:
                blink = "flame" if int(feed.progress * 5) % 2 else "accent"
                canvas.badge(0, y, shorten(f"★ {line.words} ★", canvas.width).center(canvas.width), blink)
            else:
                canvas.badge(0, y, shorten(f" {line.words} ", canvas.width), line.ink)


def briefing_for(feed: Feed) -> list[BriefingPart]:
    """Return the parts that a table needs, the one that matters most first. Without kits it needs none."""
    kits = feed.scene.rules.kits
    seats = sorted(
        (seat for seat, kit in enumerate(kits) if kit.charms), key=lambda seat: seat in feed.own_seats
    )
    return [BriefingPart(feed, section) for section in (_NEWS, *seats)] if kits else []


def arrange(parts: Sequence[BriefingPart], plan: FloorPlan) -> None:
    """Put the parts in the plan's free areas. If they do not fit, the last ones lose their explanations."""
    if not parts:
        return
    free = free_areas(plan, len(parts) + 1)
    for explained in reversed(range(len(parts) + 1)):
        areas = _pack(parts, explained, list(free), _preference)
        if all(areas):
            break
    else:  # Space matters more than sides now, so each part takes the smallest area that will do.
        areas = _pack(parts, explained, list(free), lambda _part, area: area.height)
    for number, (part, area) in enumerate(zip(parts, areas, strict=True)):
        part.explained = number < explained
        part.place(plan, area)


def _pack(
    parts: Sequence[BriefingPart],
    explained: int,
    free: list[Region],
    rank: Callable[[BriefingPart, Region], float],
) -> list[Region]:
    """Return each part's area, or `NOWHERE` if it has none, when the first few parts are explained."""
    areas = []
    for number, part in enumerate(parts):

        def needs(area: Region, part: BriefingPart = part, full: bool = number < explained) -> Region:
            width = min(area.width, _WIDEST)
            return Region(
                area.x, area.y, width, len(_lines(part.feed, part.section, width - 2, explained=full))
            )

        fitting = [area for area in free if needs(area).height <= area.height]
        if not fitting:
            areas.append(NOWHERE)
            continue
        area = min(fitting, key=partial(rank, part))
        areas.append(needs(area))
        free[free.index(area)] = area.shrink((needs(area).height + (area.height > 8), 0, 0, 0))
    return areas


def _preference(part: BriefingPart, area: Region) -> float:
    """Rank a free area, lowest first: the news goes top left, your charms left, and theirs top right."""
    if part.section == _NEWS:
        return area.x + 4 * area.y
    return area.x - area.y if part.section in part.feed.own_seats else 4 * area.y - area.right
