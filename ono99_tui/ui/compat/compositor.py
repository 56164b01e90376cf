"""Renders only the widgets that show in the part of the screen that has changed.

Textual also renders the others in the same container. That makes an arrow key take over half as long again to
show, which is over the budget in docs/performance.md.
"""

from typing import Any

from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip


def render_only_what_shows(screen: Screen[Any]) -> None:
    screen._compositor.__class__ = _Compositor  # a screen has no way to be given another


class _Compositor(Compositor):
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
