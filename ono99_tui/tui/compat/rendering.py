"""Makes Textual paint sooner and use less memory, and wraps small things for which it has no public API."""

import contextlib
from typing import Any, TypeVar

from textual import on
from textual._compositor import ChopsUpdate, Compositor
from textual._styles_cache import StylesCache
from textual.app import App
from textual.events import ScreenResume
from textual.geometry import Region
from textual.keys import _character_to_key
from textual.screen import Screen
from textual.strip import Strip


def render_only_what_shows(screen: Screen[Any]) -> None:
    """Make a screen render only the widgets that are visible in the part that has changed.

    Textual also renders the other widgets in the same container. That makes an arrow key take over half as
    long again to show, which is over the budget in docs/performance.md.
    """
    screen._compositor.__class__ = _Compositor  # Textual has no way to give a screen another compositor.


class _Compositor(Compositor):
    """This compositor asks each widget only for the lines that have changed and that nothing covers."""

    def render_partial_update(self) -> ChopsUpdate | None:
        dirty = [
            inside for region in self._dirty_regions if (inside := region.intersection(self.size.region))
        ]
        self._dirty_regions.clear()
        if not dirty:
            return None
        cuts, spans, bounds = self.cuts, list(self._regions_to_spans(dirty)), Region.from_union(dirty)
        # A chop is the piece of a line between two edges of widgets. Its key is its first column.
        chops: list[dict[int, Strip | None]] = [dict.fromkeys(line[:-1]) for line in cuts]
        ends = [line[1:] for line in cuts]
        wanted: list[set[int]] = [set() for _ in cuts]
        for y, left, right in spans:
            wanted[y].update(x for x, end in zip(chops[y], ends[y], strict=True) if x < right and end > left)

        for widget, (region, clip) in self.visible_widgets.items():  # They come from front to back.
            if not region.overlaps(bounds):
                continue
            shown = region.intersection(clip)
            columns = shown.column_range
            lines = [y for y in shown.line_range if any(x in columns for x in wanted[y])]
            if not lines:
                continue
            crop = Region(shown.x, lines[0], shown.width, lines[-1] + 1 - lines[0])
            strips = widget.render_lines(crop.translate(-region.offset))
            for y, strip in zip(crop.line_range, strips, strict=False):
                edges = [x for x in cuts[y] if shown.x <= x <= shown.right]
                for x, chop in zip(edges, strip.divide([x - shown.x for x in edges[1:]]), strict=False):
                    if x in wanted[y]:
                        wanted[y].remove(x)
                        chops[y][x] = chop
        return ChopsUpdate(chops, spans, ends)


def release_dead_widgets() -> None:
    """Free the painted lines of widgets that have been removed.

    A cache in Textual keeps the lines of up to a thousand widgets. Over many rematches that is 20 MiB, which
    takes the game over its budget for memory in docs/performance.md.
    """
    with contextlib.suppress(AttributeError):
        StylesCache.get_inner_outer.cache_clear()


def paint_now(screen: Screen[Any]) -> None:
    """Paint the widgets that have been refreshed, at once. A change of layout is left to Textual.

    Textual paints only after two message queues and a timer, by which time a played card has been saved to
    disk. That takes five to seven times as long, which is over the budget in docs/performance.md.
    """
    if not screen.is_active or not screen.is_mounted or screen.app._batch_count:
        return
    widgets = screen._compositor.visible_widgets
    if any(each._layout_required or each._scroll_required for each in widgets):
        return
    for widget in widgets:
        if widget._repaint_required and widget is not screen:
            widget._repaint_required = False
            screen._dirty_widgets.add(widget)
    if screen._dirty_widgets:
        screen._compositor.update_widgets(screen._dirty_widgets)
        screen._compositor_refresh()


Answer = TypeVar("Answer")


class ThriftyScreen(Screen[Answer]):
    """A `ThriftyScreen` skips the needless work that Textual does before a screen first shows.

    Textual styles the widgets twice, and renders frames that it throws away. Skipping each saves about 3% of
    the launch, which is close to its budget in docs/performance.md.
    """

    @on(ScreenResume)
    def _skip_second_styling(self, event: ScreenResume) -> None:
        if not self.stack_updates:  # The first time, its widgets have only just been styled.
            event.refresh_styles = False
            self.app.stylesheet.apply(self)  # The screen itself was styled before its style sheet was read.

    def _compositor_refresh(self) -> None:
        if not self.app._batch_count:  # Changed widgets stay marked, so the next frame still paints them.
            super()._compositor_refresh()


def name_of_key(character: str) -> str:
    """Return Textual's name for the key that types this character, such as `plus` for "+"."""
    return _character_to_key(character)


def cancel_click(app: App[Any]) -> None:
    """Keep the next release of the mouse button from counting as a click."""
    app._mouse_down_widget = None


def suspend_job(app: App[Any]) -> None:
    """Stop the game as Ctrl+Z does. With any driver but `PosixDriver`, do nothing."""
    if suspend := getattr(app._driver, "suspend_job", None):
        suspend()


def write_to_terminal(app: App[Any], sequence: str) -> None:
    """Send the terminal a control sequence that draws nothing, such as one that sets the title."""
    if app._driver and not app.is_headless:
        app._driver.write(sequence)
