"""The settings while the game runs."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ono99_tui.settings.declarations import Settings


class Preferences:
    """Holds the current settings. It is shared, so every holder sees a change at once."""

    def __init__(self, settings: Settings, on_change: Callable[[Mapping[str, Any]], None]) -> None:
        self.settings = settings
        self._on_change = on_change

    def change(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self._on_change(changes)
