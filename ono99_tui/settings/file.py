"""The settings in a file that a person may edit. docs/files.md describes it."""

import os
import re
import stat
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.parsing import BadValue, read_value, setting_named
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
from ono99_tui.text.folding import folded

if TYPE_CHECKING:
    from ono99_tui.settings.loose_toml import Document, Entry

MAX_BYTES = 256 * 1024
"""About ten thousand lines. It is limited because every start reads the whole file."""
MOVED_KEYS = {folded(key): key for key in ("faces", "tutor_for", "no_tutor_for", "sums_for", "no_sums_for")}
"""The lists of earlier releases, which the upgrade imports. They stay in the file, and are no mistake."""

_HEADER = f"# Settings of ono99-tui. You may edit them; a key that is left out has its default.{os.linesep}"


def settings_path() -> Path:
    return data_folder() / "settings.toml"


def load_settings() -> tuple[Settings, list[Problem]]:
    """The settings, and what is wrong in the file. A bad value gives way to its default."""
    path = settings_path()
    try:
        entries = read_entries()
    except Unreadable as why:
        return Settings(), [] if why.cause is Cause.MISSING else [SettingsIgnored(why.at(path))]

    values: dict[str, Any] = {}
    keys: dict[str, str] = {}
    problems: list[Problem] = []
    strays: list[Problem] = []  # reported last, so that many of them cannot hide a bad value
    for entry in entries:
        setting = setting_named(entry.key)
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
    settings = Settings(**values, keys=tuple(reversed(keys.items())))
    if len(settings.seats) > (most := settings.table_rules.max_players):
        problems.append(BadSetting(path, "seats", Flaw.SEAT_COUNT, str(most)))
        settings = replace(settings, seats=Settings.seats)
    return settings, [*reversed(problems), *reversed(strays)]


def read_entries() -> "list[Entry]":
    """Return the file's entries, those that take precedence first. Raise `Unreadable` if that fails."""
    return _by_rank(_parsed(decode(read_bytes(settings_path(), MAX_BYTES))[0]))


def save_settings(changes: Mapping[str, object]) -> Problem | None:
    """Write these keys and leave all else as it is: comments, bad lines, another copy's changes."""
    path = settings_path()
    try:
        with locked(path):
            if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
                return SettingsReadOnly(path)
            text, encoding = decode(read_bytes(path, MAX_BYTES)) if path.exists() else (_HEADER, "utf-8")
            document = _parsed(text)
            places = {setting_named(entry.key): entry for entry in reversed(_by_rank(document)) if entry.span}
            values = {places.get(key, key): value for key, value in changes.items()}
            write_atomically(path, document.edited(values).encode(encoding))
    except Unreadable as why:
        return SettingsIgnored(why.at(path))
    except OSError as error:
        return cannot_save(error)
    return None


def _parsed(text: str) -> "Document":
    from ono99_tui.settings.loose_toml import Document  # a first start has no file to read

    return Document(text)


def _by_rank(document: "Document") -> "list[Entry]":
    """The entries by precedence: those above every `[header]` first, and later ones before earlier."""
    return sorted(document.entries, key=lambda entry: not entry.table)[::-1]


def _binding_id(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.lower())


def _keys(words: tuple[str, ...]) -> str:
    return ",".join("comma" if word == "," else word for word in words)
