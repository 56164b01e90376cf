"""To repaint one widget, Textual renders every other in the same container, even those far away or hidden
behind it. To move one, it lays them all out again. This does only the work that shows.
"""

from typing import Any

from textual._compositor import ChopsUpdate, Compositor
from textual.css.scalar import ScalarOffset
from textual.geometry import Offset, Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget


def render_only_what_shows(screen: Screen[Any]) -> None:
    screen._compositor.__class__ = _Compositor  # a screen has no way to be given another


def move(widget: Widget, offset: Offset) -> None:
    """As `widget.styles.offset = offset`, but with no layout, and without drawing the widget again."""
    screen, parent = widget.screen, widget.parent
    compositor, styles = screen._compositor, widget.styles
    before = compositor.full_map.get(widget)
    if before is None or widget.children or compositor._visible_map or not isinstance(parent, Widget):
        styles.offset = offset
    elif step := offset - styles.offset.resolve(before.region.size, screen.size):
        styles.inline.set_rule("offset", ScalarOffset.from_offset(offset))
        parent._clear_arrangement_cache()  # so that the next layout agrees
        compositor.full_map[widget] = after = before._replace(region=before.region.translate(step))
        compositor._cuts = compositor._layers = compositor._layers_visible = compositor._visible_widgets = (
            None
        )
        compositor._dirty_regions |= {before.visible_region, after.visible_region}
        screen._dirty_widgets.add(widget)
        screen.check_idle()


class _Compositor(Compositor):
    def render_partial_update(self) -> ChopsUpdate | None:
        dirty = [
            inside for region in self._dirty_regions if (inside := region.intersection(self.size.region))
        ]
        self._dirty_regions.clear()
        if not dirty:
            return None
        cuts, spans, bounds = self.cuts, list(self._regions_to_spans(dirty)), Region.from_union(dirty)
        # A chop is the piece of a line between two edges of widgets. It goes by its first column.
        chops: list[dict[int, Strip | None]] = [dict.fromkeys(line[:-1]) for line in cuts]
        ends = [line[1:] for line in cuts]
        wanted: list[set[int]] = [set() for _ in cuts]
        for y, left, right in spans:
            wanted[y].update(x for x, end in zip(chops[y], ends[y], strict=True) if x < right and end > left)

        for widget, (region, clip) in self.visible_widgets.items():  # from front to back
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
