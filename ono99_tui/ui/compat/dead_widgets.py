"""Frees the painted lines of widgets that have been removed.

A cache in Textual keeps those of up to a thousand widgets. Over many rematches that is 16 MiB, which takes
the game over its budget for memory in docs/performance.md.
"""

import contextlib

from textual._styles_cache import StylesCache


def release_dead_widgets() -> None:
    with contextlib.suppress(AttributeError):
        StylesCache.get_inner_outer.cache_clear()
