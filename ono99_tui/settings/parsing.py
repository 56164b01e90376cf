"""From the words that a person typed, in the file or in line mode, to a setting and its value."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from ono99_tui.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from ono99_tui.engine.seats import PERSON
from ono99_tui.settings.declarations import DECLARED, Settings
from ono99_tui.settings.setting import Options
from ono99_tui.storage.problems import Flaw
from ono99_tui.table import bots
from ono99_tui.text.folding import folded
from ono99_tui.text.language import AUTO, in_english, languages
from ono99_tui.text.language_codes import find_language

_NAMES = {
    folded(word): name
    for name, setting in DECLARED.items()
    for word in (name, setting.label or name, *setting.aliases)
}
_SYNONYMS = {
    "none": "0",
    **dict.fromkeys(("automatic", "system"), AUTO),
    **dict.fromkeys(("qwerty", "qwertz"), "digits"),
    **dict.fromkeys(("human", "me", "you"), PERSON),
    **dict.fromkeys(("on", "yes", "y", "1", "enabled"), "true"),
    **dict.fromkeys(("off", "no", "n", "0", "disabled"), "false"),
}


class BadValue(Exception):
    """Its arguments are a `Flaw` and its detail."""


def setting_named(key: str) -> str | None:
    return _NAMES.get(folded(key))


def read_value(name: str, words: Sequence[str]) -> Any:
    """The value of a setting, from its text cut at the commas."""
    options = DECLARED[name].options
    if name == "seats":
        return _seats(words)
    if options is None:
        return tuple(words) if isinstance(getattr(Settings, name), tuple) else ", ".join(words)
    if name == "language":  # its options would load every catalogue, to learn what the languages are called
        return _language(words)
    return read_option(options() if callable(options) else options, words)


def read_option(options: Options, words: Sequence[str]) -> Any:
    """An option may be typed as its value or as its label, in any language."""
    spelled = {folded(str(word)): value for value, label in options.items() for word in (label, value)}
    for meaning in _meanings(words[0]) if len(words) == 1 else ():
        if meaning in spelled:
            return spelled[meaning]
    raise BadValue(Flaw.NOT_AN_OPTION, ", ".join(str(value).lower() for value in options))


def _language(words: Sequence[str]) -> str:
    for meaning in _meanings(words[0]) if len(words) == 1 else ():
        if code := AUTO if meaning == AUTO else find_language(meaning, languages()):
            return code
    raise BadValue(Flaw.NOT_AN_OPTION, ", ".join([AUTO, *languages()]))


def _seats(words: Sequence[str]) -> tuple[str, ...]:
    typed = words[0].replace(",", " ").split() if len(words) == 1 else words
    if not MIN_PLAYERS <= len(typed) <= MAX_PLAYERS:
        raise BadValue(Flaw.SEAT_COUNT, str(MAX_PLAYERS))
    return tuple(map(_seat, typed))


def _seat(who: str) -> str:
    for meaning in _meanings(who):
        if seat := PERSON if meaning.lower() == PERSON else bots.find(meaning):
            return seat
    raise BadValue(Flaw.NO_SUCH_BOT, who.strip())


def _meanings(word: str) -> Iterator[str]:
    """The possible meanings of a word. Translations come last, so a correct file loads no catalogue."""
    yield word.strip()
    yield from _spellings(word)
    for english in in_english(word):
        yield from _spellings(english)


def _spellings(word: str) -> Iterator[str]:
    yield (plain := folded(word).rstrip(".!"))
    if plain in _SYNONYMS:
        yield _SYNONYMS[plain]
    with suppress(ValueError):
        yield str(int(word, 0))
    with suppress(ValueError):
        yield str(float(word)).removesuffix(".0")
