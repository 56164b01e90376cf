"""Holds the settings while the game runs, and matches the names in the file with people."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ono99_tui.engine.record import PERSON
from ono99_tui.i18n.typed import name_key
from ono99_tui.settings.declarations import Settings, Switches
from ono99_tui.settings.file import load_settings, save_settings
from ono99_tui.storage.people import People
from ono99_tui.storage.problems import Problem, SettingsIgnored


class Preferences:
    """Holds the current settings. It is shared, so every holder sees a change at once."""

    def __init__(self, settings: Settings, on_change: Callable[[Mapping[str, Any]], None]) -> None:
        self.settings = settings
        self._on_change = on_change

    def change(self, **changes: Any) -> None:
        """Change these settings and call `on_change`, through which a front end applies and saves them."""
        self.settings = self.settings.with_changes(changes)
        self._on_change(changes)


def load_with_people(people: People, switches: Switches) -> tuple[Settings, list[Problem]]:
    """Load the settings, and look up the people whom they name.

    If one of them has been renamed, merged or forgotten, the file is brought up to date.
    """
    stored, problems = load_settings(switches)
    names = [*stored.names, *[""] * (max(1, stored.seats.count(PERSON)) - len(stored.names))]
    ids = tuple(people.in_settings(name).id for name in names)
    settings = with_current_people(replace(stored, people=ids), people)
    if any(isinstance(problem, SettingsIgnored) for problem in problems):
        return settings, problems
    people.note_settings(zip(names, ids, strict=True))
    names_now = [name_key(each.name) for each in people.get_each(settings.people)]
    if settings.people != ids or names_now != list(map(name_key, names)):
        seats = {} if settings.seats == stored.seats else {"seats": settings.seats}
        # A failure is ignored, because the next start tries again.
        save_with_names({"people": settings.people, **seats}, people, switches)
    return settings, problems


def save_with_names(changes: Mapping[str, Any], people: People, switches: Switches) -> Problem | None:
    """Write changed settings to the file, with `people` as the `names` that they have now."""
    if "people" not in changes:
        return save_settings(changes, switches)
    listed = people.get_each(changes["people"])
    names = [person.name for person in listed]
    while names and not names[-1]:
        names.pop()
    others = {key: value for key, value in changes.items() if key != "people"}
    if not (problem := save_settings(others | {"names": tuple(names)}, switches)):
        people.note_settings((person.name, person.id) for person in listed)
    return problem


def with_current_people(settings: Settings, people: People) -> Settings:
    """Return the settings after any merges, which another window may have made, with a person in each seat.

    Someone who has been forgotten, or merged with another who is seated, leaves their seat to a bot. A seat
    that has no person of its own gets the person with no name.
    """
    kept: list[int] = []
    person_seats = settings.seats.count(PERSON)
    for index, (id, person) in enumerate(zip(settings.people, people.get_each(settings.people), strict=True)):
        if id in settings.people[:index]:
            kept.append(people.named("").id)
        elif not person.forgotten and not (person.name and person.id in kept):
            kept.append(person.id)
        elif len(kept) < person_seats and person_seats > 1:
            person_seats -= 1
    while len(kept) < max(1, person_seats):
        kept.append(people.named("").id)
    return replace(settings, seats=settings.changes_to_seat(kept[:person_seats])["seats"], people=tuple(kept))
