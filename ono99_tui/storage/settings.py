"""What the game remembers, in a TOML file that a person may edit. docs/files.md describes it."""

import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from ono99_tui.engine.record import Record
from ono99_tui.engine.rules import EDITIONS, MAX_PLAYERS, MAX_TOKENS, MIN_PLAYERS, STANDARD, Rules
from ono99_tui.storage.files import Unreadable, home, lock, read_text, write_atomically
from ono99_tui.table.bots import BUILT_IN, DEFAULT_LEVEL, is_installed
from ono99_tui.table.seating import PERSON, new_game, take_seats
from ono99_tui.text import _
from ono99_tui.text.language import AUTO, languages

SPEEDS = ("slow", "normal", "fast", "instant")
THEMES = ("dark", "light", "contrast")


@dataclass(frozen=True)
class Settings:
    seats: tuple[str, ...] = (PERSON, DEFAULT_LEVEL, DEFAULT_LEVEL, DEFAULT_LEVEL)
    names: tuple[str, ...] = ()
    rules: str = STANDARD.name
    tokens: int = STANDARD.tokens
    stop_at_zero: bool = False
    pass_double: bool = False
    speed: str = "normal"
    theme: str = "dark"
    language: str = AUTO
    tutor: bool = False
    sums: bool = False
    offer_tutorial: bool = True

    @property
    def table_rules(self) -> Rules:
        edition = EDITIONS[self.rules]
        tokens = self.tokens if edition.can_bust else None
        return edition.with_house_rules(tokens, self.stop_at_zero, self.pass_double)

    @property
    def level(self) -> str | None:
        """The bots' level, if they all share one."""
        levels = set(self.seats) - {PERSON}
        return levels.pop() if len(levels) == 1 else None

    def seats_for(self, players: int) -> tuple[str, ...]:
        """The line-up cut or filled up to a number of players. Bots leave before people do."""
        seats = list(self.seats)
        bot_seats = [number for number, who in enumerate(seats) if who != PERSON]
        seats += [seats[bot_seats[-1]] if bot_seats else DEFAULT_LEVEL] * (players - len(seats))
        while len(seats) > players:
            seats.pop(bot_seats.pop() if bot_seats else -1)
        return tuple(seats)

    def seats_at(self, level: str) -> tuple[str, ...]:
        return tuple(who if who == PERSON else level for who in self.seats)

    def names_with(self, person: int, name: str) -> tuple[str, ...]:
        return (*(*self.names, *[""] * person)[:person], name, *self.names[person + 1 :])

    def new_game(self, seed: int | None = None) -> Record:
        return new_game(self.table_rules, take_seats(self.seats, self.names), seed)


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings() -> tuple[Settings, list[Callable[[], str]]]:
    """The settings, and what is wrong in the file. A bad value gives way to its default.

    The complaints are worded when they are called, as the language is one of the settings.
    """
    try:
        written = tomllib.loads(read_text(settings_path()))
    except (Unreadable, ValueError, RecursionError) as error:
        if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
            return Settings(), []
        why = str(error)
        return Settings(), [lambda: _unreadable(why)]

    settings, complaints = Settings(), []
    keys = [field.name for field in fields(Settings)]
    for key, value in written.items():
        try:
            if key not in keys:
                raise _BadValue(lambda: _("is not a setting"))
            settings = replace(settings, **{key: _READERS.get(key, _switch)(value)})
        except _BadValue as bad:
            complaints.append(bad.about(key))
    if len(settings.seats) > (most := settings.table_rules.max_players):
        complaints.append(_seat_count(most).about("seats"))
        settings = replace(settings, seats=Settings.seats)
    return settings, complaints


def save_settings(changes: Mapping[str, object]) -> None:
    """Write these keys and leave all else as it is: comments, bad values, another copy's changes."""
    import tomlkit  # slow to import, and only writing needs it
    from tomlkit.exceptions import TOMLKitError

    path = settings_path().resolve()  # it may be a link into someone's dotfiles
    held = lock(path, seconds=2)
    try:
        document = tomlkit.parse(read_text(path) if path.exists() else _HEADER)
        line_end = "\r\n" if path.exists() and b"\r" in path.read_bytes() else None
        document.update(
            {key: list(value) if isinstance(value, tuple) else value for key, value in changes.items()}
        )
        write_atomically(path, tomlkit.dumps(document), line_end)
    except (Unreadable, TOMLKitError, RecursionError):
        pass  # loading has said what is wrong, and writing would lose what the person typed
    finally:
        held.release()


_HEADER = "# Settings of ono99-tui. You may edit them; a key that is left out has its default.\n"


def _unreadable(why: str) -> str:
    message = _("Cannot read {path}: {reason}. Until it is mended, the defaults apply and it is left alone.")
    return message.format(path=settings_path(), reason=why)


class _BadValue(Exception):
    def __init__(self, wanted: Callable[[], str]) -> None:
        self._wanted = wanted

    def about(self, key: str) -> Callable[[], str]:
        return lambda: _("In {path}, {key} {problem}, so it is ignored.").format(
            path=settings_path(), key=key, problem=self._wanted()
        )


def _seat_count(most: int) -> _BadValue:
    return _BadValue(lambda: _("must list {least} to {most} seats").format(least=MIN_PLAYERS, most=most))


def _one_of(allowed: Collection[object]) -> Callable[[object], Any]:
    """Forgives what people type: `"Fast"` for `"fast"`, `1980` for `"1980"`, `"3"` for `3`."""

    def read(value: object) -> object:
        spelled = {str(option).lower(): option for option in allowed}
        if (word := str(value).strip().lower()) not in spelled:
            raise _BadValue(lambda: _("must be one of {options}").format(options=", ".join(spelled)))
        return spelled[word]

    return read


def _texts(value: object) -> tuple[str, ...]:
    texts = [value] if isinstance(value, str) else value
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise _BadValue(lambda: _("must be a list of names in quotes"))
    return tuple(texts)


def _seats(value: object) -> tuple[str, ...]:
    known = (PERSON, *BUILT_IN)
    seats = tuple(word if (word := who.strip().lower()) in known else who.strip() for who in _texts(value))
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise _seat_count(MAX_PLAYERS)
    if missing := [who for who in seats if who != PERSON and not is_installed(who)]:
        raise _BadValue(lambda: _("names a bot that is not installed ({bot})").format(bot=missing[0]))
    return seats


_switch = _one_of((True, False))
_READERS: dict[str, Callable[[object], Any]] = {
    "seats": _seats,
    "names": _texts,
    "rules": _one_of(EDITIONS),
    "tokens": _one_of(range(MAX_TOKENS + 1)),
    "speed": _one_of(SPEEDS),
    "theme": _one_of(THEMES),
    "language": _one_of((AUTO, *languages())),
}
