"""Textual memoises a method of each widget's `StylesCache`, which keeps the painted lines of a thousand
dead widgets alive.
"""

import contextlib

from textual._styles_cache import StylesCache


def release_dead_widgets() -> None:
    with contextlib.suppress(AttributeError):
        StylesCache.get_inner_outer.cache_clear()
