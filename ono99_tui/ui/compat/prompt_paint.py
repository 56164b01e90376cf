"""Paints the answer to a key or a click at once.

Textual paints only after two message queues and a timer, by which time a played card has been saved to disk.
That takes four to six times as long, which is over the budget in docs/performance.md.
"""

from typing import Any

from textual.screen import Screen


def paint_now(screen: Screen[Any]) -> None:
    """Paint the widgets that have been refreshed. A change of layout is left to Textual."""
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
