"""Loads and saves the settings file, which a person may edit too. docs/files.md describes it."""

import os
import re
import stat
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ono99_tui.i18n import folded
from ono99_tui.settings.declarations import Settings, Switches
from ono99_tui.settings.document import Document, Entry
from ono99_tui.settings.values import BadValue, read_value, setting_named
from ono99_tui.storage.files import cannot_save, data_folder, decode, read_bytes, write_atomically
from ono99_tui.storage.locks import locked
from ono99_tui.storage.problems import (
    BadLine,
    BadSetting,
    Cause,
    Flaw,
    Problem,
    SettingsIgnored,
    SettingsReadOnly,
    Unreadable,
)

MAX_BYTES = 256 * 1024
"""The file may be this large, about ten thousand lines. It is limited because every start reads it all."""
MOVED_KEYS = {folded(key): key for key in ("faces", "tutor_for", "no_tutor_for", "sums_for", "no_sums_for")}
"""These keys belong to earlier releases, and the upgrade imports them.

They stay in the file, and are not reported as mistakes.
"""

_HEADER = f"# Settings of ono99-tui. You may edit them; a key that is left out has its default.{os.linesep}"


def settings_path() -> Path:
    return data_folder() / "settings.toml"


def load_settings(switches: Switches) -> tuple[Settings, list[Problem]]:
    """Return the settings, and what is wrong in the file. A bad value is replaced by its default."""
    path = settings_path()
    try:
        entries = read_entries()
    except Unreadable as why:
        return Settings(), [] if why.cause is Cause.MISSING else [SettingsIgnored(why.at(path))]

    values: dict[str, Any] = {}
    keys: dict[str, str] = {}
    problems: list[Problem] = []
    strays: list[Problem] = []  # These are reported last, so that many of them cannot hide a bad value.
    for entry in entries:
        setting = setting_named(entry.key, dict if _binds_a_key(entry) else switches)
        name = ".".join(filter(None, (entry.table, entry.key)))
        if not entry.key:
            strays.append(BadLine(path, entry.line))
        elif not setting and folded(entry.table) != "keys":
            if folded(entry.key) not in MOVED_KEYS and (entry.words or folded(name) != "keys"):
                strays.append(BadSetting(path, name, Flaw.UNKNOWN))
        elif entry.words is None:
            problems.append(BadSetting(path, name, Flaw.NO_VALUE))
        else:
            try:
                value = read_value(setting, entry.words) if setting else _keys(entry.words)
            except BadValue as bad:
                problems.append(BadSetting(path, name, *bad.args))
                continue
            found: dict[str, Any] = values if setting else keys
            if found.setdefault(setting or _binding_id(entry.key), value) != value:
                problems.append(BadSetting(path, name, Flaw.OVERRULED, str(entry.line)))
    settings = Settings(keys=tuple(reversed(keys.items()))).with_changes(values)
    if len(settings.seats) > (most := settings.table_rules.max_players):
        problems.append(BadSetting(path, "seats", Flaw.SEAT_COUNT, str(most)))
        settings = replace(settings, seats=Settings.seats)
    return settings, [*reversed(problems), *reversed(strays)]


def _binds_a_key(entry: Entry) -> bool:
    """Return whether a line is surely a key's, and not a feature's switch that was typed under `[keys]`."""
    return folded(entry.table) == "keys" and all(len(word) == 1 for word in entry.words or ())


def read_entries() -> list[Entry]:
    """Return the file's entries, those that take precedence first. Raise `Unreadable` if that fails."""
    return _by_rank(Document(decode(read_bytes(settings_path(), MAX_BYTES))[0]))


def save_settings(changes: Mapping[str, object], switches: Switches = dict) -> Problem | None:
    """Write these keys to the file, and return the problem if that fails.

    All else stays as it is: comments, bad lines, and changes by another copy of the game. `switches` gives
    the features' own settings, so that their lines are found under any of their names.
    """
    path = settings_path()
    try:
        with locked(path):
            if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
                return SettingsReadOnly(path)
            text, encoding = decode(read_bytes(path, MAX_BYTES)) if path.exists() else (_HEADER, "utf-8")
            document = Document(text)
            places = {
                setting_named(entry.key, switches): entry
                for entry in reversed(_by_rank(document))
                if entry.span
            }
            values = {places.get(key, key): value for key, value in changes.items()}
            write_atomically(path, document.edited(values).encode(encoding))
    except Unreadable as why:
        return SettingsIgnored(why.at(path))
    except OSError as error:
        return cannot_save(error)
    return None


def _by_rank(document: Document) -> list[Entry]:
    """Return the entries by precedence: those above every `[header]` first, and later ones before earlier."""
    return sorted(document.entries, key=lambda entry: not entry.table)[::-1]


def _binding_id(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.lower())


def _keys(words: tuple[str, ...]) -> str:
    """Join a binding's keys with commas, and spell the comma key itself as `comma`."""
    return ",".join("comma" if word == "," else word for word in words)
