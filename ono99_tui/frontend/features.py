"""The features that are plugged into the core. `cli/features.py` creates the only instance."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ono99_tui.engine.record import ORDINARY, PRACTICE
from ono99_tui.frontend.coaching import Coach
from ono99_tui.frontend.modes import ORDINARY_MODE, Mode
from ono99_tui.frontend.places import MenuRow, Place, Section
from ono99_tui.storage.database import Database
from ono99_tui.storage.problems import Problem


class Features(NamedTuple):
    places: tuple[Place, ...]
    coach: Coach
    upgrade: Callable[[Database], list[Problem]]
    """Imports what earlier releases stored, and returns what the player should be told about that."""

    def schemas(self) -> Iterator[str]:
        return (place.schema.load() for place in self.places if place.schema)

    def modes(self) -> Iterator[Mode[...]]:
        """The places' modes. Each is imported only when the iterator reaches it."""
        return (place.mode.load() for place in self.places if place.mode)

    def mode_of(self, kind: str) -> Mode[...]:
        others = () if kind in (ORDINARY, PRACTICE) else self.modes()
        return next((mode for mode in others if mode.kind == kind), ORDINARY_MODE)

    def menu_rows(self, section: Section) -> dict[str, MenuRow]:
        """The rows of one section of the menu, keyed by the name of their place."""
        return {place.name: row for place in self.places for row in place.menu if row.section == section}

    def place(self, name: str) -> Place:
        return next(place for place in self.places if place.name == name)
