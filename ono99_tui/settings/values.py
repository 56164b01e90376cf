"""Turns typed words into a setting's name and value, for the file and for line mode's `set`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ono99_tui.engine.record import PERSON
from ono99_tui.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from ono99_tui.host import bots
from ono99_tui.i18n import AUTO, N_, find_language, folded, in_english, languages
from ono99_tui.settings.declarations import DECLARED, SWITCH, Options, Setting, Settings, Switches
from ono99_tui.storage.problems import Flaw

_SYNONYMS = {
    "none": "0",
    **dict.fromkeys(("automatic", "system"), AUTO),
    **dict.fromkeys(("qwerty", "qwertz"), "digits"),
    # Marking "person" keeps its translation in the catalogue, so that the file may use that word too.
    **dict.fromkeys(("human", "me", "you", N_("person")), PERSON),
    **dict.fromkeys(("on", "yes", "y", "1", "enabled"), "true"),
    **dict.fromkeys(("off", "no", "n", "0", "disabled"), "false"),
}


def _by_every_name(declared: Mapping[str, Setting]) -> dict[str, str]:
    """Return a map from each word that people may call a setting, folded, to that setting's name."""
    return {
        folded(word): name
        for name, setting in declared.items()
        for word in (name, setting.label or name, *setting.aliases)
    }


_NAMES = _by_every_name(DECLARED)


class BadValue(Exception):
    """This is raised for a value that a setting cannot take. Its arguments are a `Flaw` and its detail."""


def setting_named(key: str, switches: Switches) -> str | None:
    """Return the name of the setting that has this name, English label or alias, or `None`."""
    return _NAMES.get(folded(key)) or _by_every_name(switches()).get(folded(key))


def read_value(name: str, words: Sequence[str]) -> Any:
    """Return a setting's value, given its text cut at the commas. Raise `BadValue` if it is not allowed."""
    options = DECLARED[name].options if name in DECLARED else SWITCH
    if name == "seats":
        return _seats(words)
    if options is None:
        return tuple(words) if isinstance(getattr(Settings, name), tuple) else ", ".join(words)
    if name == "language":  # Listing its options would load every catalogue, for the languages' names.
        return _language(words)
    return _read_option(options() if callable(options) else options, words)


def _read_option(options: Options, words: Sequence[str]) -> Any:
    """Return the option that was typed, as its value or as its label in any language, or raise `BadValue`."""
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
    """Yield what a word could mean. Translations come last, so that a correct file loads no catalogue."""
    yield word.strip()
    yield from _spellings(word)
    for english in in_english(word):
        yield from _spellings(english)


def _spellings(word: str) -> Iterator[str]:
    """Yield a word's normalised forms: folded, as its synonym, and as a plain number."""
    yield (plain := folded(word).rstrip(".!"))
    if plain in _SYNONYMS:
        yield _SYNONYMS[plain]
    with suppress(ValueError):
        yield str(int(word, 0))
    with suppress(ValueError):
        yield str(float(word)).removesuffix(".0")
