"""Provides line mode's commands for the settings: `settings` lists them, and `set` changes one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from ono99_tui.app.session import Session
from ono99_tui.characters.cast import LEVELS
from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.i18n import _, folded, in_english, translate
from ono99_tui.settings.declarations import PERSONAL, Settings, Switches, all_declared
from ono99_tui.settings.lengths import FULL, QUICK, SHORT, describe_length
from ono99_tui.settings.values import BadValue, read_value, setting_named
from ono99_tui.storage.people import Person
from ono99_tui.storage.problems import Flaw
from ono99_tui.text.names import bot_name, name_or_you, name_problem, rules_name
from ono99_tui.text.problems import flaw_words

T = TypeVar("T")

_SHORTHANDS = ("name", "players", "difficulty", "length")
"""`set` also takes these names, which are not settings. They change `people`, `seats` or `tokens`."""
_LENGTHS = {"quick": QUICK, "short": SHORT, "full": FULL}
_LONGEST_LABEL = 5
"""A setting's label has at most this many words."""


class SettingsCommands:
    """Answers the commands `settings` and `set` with lines to say."""

    def __init__(self, session: Session, player: Callable[[], Person]) -> None:
        self._session, self._player = session, player
        self._declared = all_declared(session.features.switches)
        self.next_table: Settings | None = None
        """These are a room's settings, which may differ from the saved ones. `set` changes both."""

    @property
    def settings(self) -> Settings:
        return self._session.settings

    def listed(self) -> list[str]:
        """Return the reply to `settings`: the current values, and how to change one."""
        lengths = [replace(self.next_table or self.settings, tokens=tokens) for tokens in _LENGTHS.values()]
        choices = _("Lengths: {lengths}.").format(lengths="; ".join(map(describe_length, lengths)))
        return [*self._lines().values(), *([choices] if self.settings.table_rules.can_bust else []), _how()]

    def set(self, typed: str) -> list[str]:
        """Change a setting, and return the reply. `typed` is the setting and its value: `open hands on`."""
        words = typed.replace("=", " ").split()
        for count in range(min(len(words), _LONGEST_LABEL), 0, -1):
            label, value = " ".join(words[:count]), " ".join(words[count:])
            if setting := _setting_called(label, self._session.features.switches):
                break
        else:
            return [_("That is not a setting. Type settings to hear them."), _how()]
        first_name = setting == "name" and not any(each.name for each in self._session.people.all())
        longest = max(value.split(","), key=len) if setting == "names" else value
        if setting in ("name", "names") and (problem := name_problem(longest)):
            return [problem]
        try:
            if setting in PERSONAL and (own := self._set_for_one_person(setting, value)):
                return [own]
            changes = self._changes(self.settings, setting, value)
            if self.next_table:
                self.next_table = self.next_table.with_changes(self._changes(self.next_table, setting, value))
        except BadValue as bad:
            return [
                _("Not changed: {setting} {problem}.").format(setting=label, problem=flaw_words(*bad.args))
            ]
        self._session.preferences.change(**changes)
        if setting == "names":
            value = ", ".join(
                name_or_you(each.name) for each in self._session.people.get_each(changes["people"])
            )
        line = self._lines().get(setting, f"{label}: {value}.")
        later = (
            _("That is for the next game.")
            if self.next_table
            else _("That is for the next game. Type new to start one.")
        )
        lines = (
            [line, later]
            if any(name == "people" or self._declared[name].next_game for name in changes)
            else [line]
        )
        return [*lines, _("Were the games so far yours? Then type mine.")] if first_name else lines

    def _set_for_one_person(self, setting: str, typed: str) -> str:
        """Change one person's own choice, as in `set sums on for Ben`, and return the reply.

        With no name, change the player's own choice. If they have none, return an empty string, so that the
        caller changes the general setting.
        """
        value, *name = re.split(rf"(?:^| )(?:for|{_('for')}) ", typed, maxsplit=1, flags=re.IGNORECASE)
        person = self._session.people.find(name[0]) if name else self._player()
        if not person:
            return _("Nobody called {name} plays here. To add them, type people {name}.").format(name=name[0])
        if not name and getattr(person, setting) is None:
            return ""
        choice, declared = read_value(setting, [value or ("on" if name else "")]), self._declared[setting]
        self._session.people.update(person.id, **{setting: choice})
        return _("{setting} for {name}: {value}.").format(
            setting=translate(declared.label), name=name_or_you(person.name), value=declared.offered()[choice]
        )

    def _changes(self, settings: Settings, setting: str, value: str) -> Mapping[str, Any]:
        """Return the fields of `Settings` that a typed value changes. Raise `BadValue` if it is wrong."""
        if not value:
            raise BadValue(Flaw.NO_VALUE, "")
        people = self._session.people
        match setting:
            case "name":
                return {"people": settings.people_with_first(people.named(value).id)}
            case "names":
                return {"people": tuple(people.named(name).id for name in value.split(",")[:MAX_PLAYERS])}
            case "players":
                return {
                    "seats": settings.seats_for(_one_of({str(n): n for n in settings.player_counts}, value))
                }
            case "difficulty":
                return {"seats": settings.seats_at(_one_of({level: level for level in LEVELS}, value))}
            case "length":
                return {"tokens": _one_of(_LENGTHS, value)}
        words = [word.strip() for word in value.split(",")]
        read = read_value(setting, words)
        table = settings.with_changes({setting: read})
        if len(table.seats) > (most := table.table_rules.max_players):
            raise BadValue(Flaw.SEAT_COUNT, str(most))
        return {setting: read}

    def _lines(self) -> dict[str, str]:
        """Return the line that states each listed setting, keyed by the setting's name."""
        settings = (self.next_table or self.settings).for_person(self._player())
        rows: dict[str, tuple[str, object]] = {
            "name": (_("Name"), self._session.people.get(settings.people[0]).name or _("none")),
            "players": (_("Players"), len(settings.seats)),
            "difficulty": (_("Difficulty"), bot_name(settings.level) if settings.level else _("mixed")),
            "length": (_("Length"), describe_length(settings)),
            "rules": (_("Rules"), rules_name(settings.table_rules)),
        }
        for name, setting in self._declared.items():
            if setting.in_lines:
                value = settings.value_of(name)
                rows[name] = (translate(setting.label), setting.offered().get(value, value))
        return {setting: f"{label}: {value}." for setting, (label, value) in rows.items()}


def _how() -> str:
    return _("To change one, type for example: set length quick, or set sums on for Ben.")


def _setting_called(label: str, switches: Switches) -> str | None:
    """Return the name of the setting that a label means, in any language, or `None`."""
    for english in map(folded, (label, *in_english(label))):
        if setting := english if english in _SHORTHANDS else setting_named(english, switches):
            return setting
    return None


def _one_of(options: Mapping[str, T], value: str) -> T:
    """Return the option that was typed, in any language. Raise `BadValue` if there is none."""
    for english in map(folded, (value, *in_english(value))):
        if english in options:
            return options[english]
    raise BadValue(Flaw.NOT_AN_OPTION, ", ".join(map(translate, options)))
