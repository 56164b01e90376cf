"""The settings in a TOML file that a person may edit. docs/files.md describes it."""

import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from ono99_tui.engine.rules import EDITIONS, MAX_PLAYERS, MAX_TOKENS, MIN_PLAYERS
from ono99_tui.engine.seats import PERSON
from ono99_tui.storage.files import cannot_save, data_folder, lock, read_text, write_atomically
from ono99_tui.storage.problems import (
    BadSetting,
    CannotOpen,
    CannotSave,
    Cause,
    Flaw,
    Problem,
    SettingsIgnored,
    Unreadable,
)
from ono99_tui.storage.settings import AUTO, NUMBER_ROWS, SPEEDS, THEMES, Settings

_HEADER = "# Settings of ono99-tui. You may edit them; a key that is left out has its default.\n"

FindBot = Callable[[str], str | None]
"""From a bot's name as typed to its real name, if it is installed."""


def settings_path() -> Path:
    return data_folder() / "settings.toml"


def load_settings(languages: Collection[str], find_bot: FindBot) -> tuple[Settings, list[Problem]]:
    """The settings, and what is wrong in the file. A bad value gives way to its default."""
    path = settings_path()
    try:
        written = tomllib.loads(read_text(path))
    except Unreadable as why:
        return Settings(), [] if why.cause is Cause.MISSING else [SettingsIgnored(why.at(path))]
    except (ValueError, RecursionError) as error:
        return Settings(), [SettingsIgnored(CannotOpen(path, Cause.DAMAGED, str(error)))]

    settings = Settings()
    problems: list[Problem] = []
    for key, value in written.items():
        try:
            settings = replace(settings, **{key: _read(key, value, languages, find_bot)})
        except _BadValue as bad:
            problems.append(BadSetting(path, key, *bad.args))
    if len(settings.seats) > (most := settings.table_rules.max_players):
        problems.append(BadSetting(path, "seats", Flaw.SEAT_COUNT, str(most)))
        settings = replace(settings, seats=Settings.seats)
    return settings, problems


def save_settings(changes: Mapping[str, object]) -> CannotSave | None:
    """Write these keys and leave all else as it is: comments, bad values, another copy's changes."""
    path = settings_path().resolve()  # it may be a link into someone's dotfiles
    try:
        held = lock(path, seconds=2)
        try:
            _update(path, changes)
        finally:
            held.release()
    except OSError as error:
        return cannot_save(error)
    return None


def _update(path: Path, changes: Mapping[str, object]) -> None:
    import tomlkit  # slow to import, and only writing needs it
    from tomlkit.exceptions import TOMLKitError

    try:
        document = tomlkit.parse(read_text(path) if path.exists() else _HEADER)
    except (Unreadable, TOMLKitError, RecursionError):
        return  # loading has said what is wrong, and writing would lose what the person typed
    line_end = "\r\n" if path.exists() and b"\r" in path.read_bytes() else None
    document.update(
        {key: list(value) if isinstance(value, tuple) else value for key, value in changes.items()}
    )
    write_atomically(path, tomlkit.dumps(document), line_end)


class _BadValue(Exception):
    """Its arguments are a `Flaw` and its detail."""


def _read(key: str, value: object, languages: Collection[str], find_bot: FindBot) -> Any:
    if key not in (field.name for field in fields(Settings)):
        raise _BadValue(Flaw.UNKNOWN)
    if key == "seats":
        return _seats(value, find_bot)
    if key == "names":
        return _texts(value)
    if key == "keys":
        if not isinstance(value, dict):
            raise _BadValue(Flaw.NOT_NAMES)
        return tuple((id, ",".join(_texts(keys))) for id, keys in value.items())
    options: dict[str, Collection[object]] = {
        "rules": EDITIONS,
        "tokens": range(MAX_TOKENS + 1),
        "speed": SPEEDS,
        "theme": THEMES,
        "number_row": NUMBER_ROWS,
        "language": (AUTO, *languages),
    }
    return _one_of(options.get(key, (True, False)), value)


def _one_of(allowed: Collection[object], value: object) -> object:
    """Forgives what people type: `"Fast"` for `"fast"`, `1980` for `"1980"`, `"3"` for `3`."""
    spelled = {str(option).lower(): option for option in allowed}
    if (word := str(value).strip().lower()) not in spelled:
        raise _BadValue(Flaw.NOT_AN_OPTION, ", ".join(spelled))
    return spelled[word]


def _texts(value: object) -> tuple[str, ...]:
    texts = [value] if isinstance(value, str) else value
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise _BadValue(Flaw.NOT_NAMES)
    return tuple(texts)


def _seats(value: object, find_bot: FindBot) -> tuple[str, ...]:
    typed = [who.strip() for who in _texts(value)]
    if not MIN_PLAYERS <= len(typed) <= MAX_PLAYERS:
        raise _BadValue(Flaw.SEAT_COUNT, str(MAX_PLAYERS))
    seats = []
    for who in typed:
        seat = PERSON if who.lower() == PERSON else find_bot(who)
        if seat is None:
            raise _BadValue(Flaw.NO_SUCH_BOT, who)
        seats.append(seat)
    return tuple(seats)
