"""From the words in a settings file to what their writer meant."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import NamedTuple

from ono99_tui.engine.rules import EDITIONS, MAX_PLAYERS, MAX_TOKENS, MIN_PLAYERS
from ono99_tui.engine.seats import PERSON
from ono99_tui.storage.language_codes import find_language
from ono99_tui.storage.problems import Flaw
from ono99_tui.storage.settings import AUTO, NUMBER_ROWS, PERSONAL, SPEEDS, THEMES, Settings

FindBot = Callable[[str], str | None]
"""From a bot's name as typed to its real name, if it is installed."""
InEnglish = Callable[[str], Iterable[str]]
"""From a word in a translated menu to what it stands for."""


def folded(word: str) -> str:
    """Without case, accents, or whatever joins its parts. A minus sign stays."""
    return re.sub(r"[\s_\u0300-\u036f]|-(?!\d)", "", unicodedata.normalize("NFKD", word).casefold())


_SETTINGS = {folded(field.name): field.name for field in fields(Settings) if field.name != "keys"} | {
    # The menu's labels, and the command's options.
    "colours": "theme",
    "colors": "theme",
    "colour": "theme",
    "color": "theme",
    "edition": "rules",
    "lang": "language",
    "name": "names",
    "passonadoubleplay": "pass_double",
    "reducemotion": "reduced_motion",
    "sumsmode": "sums",
    "thetotalstopsat0": "stop_at_zero",
}
_LISTS_OF_NAMES = {"names", *(key for keys in PERSONAL.values() for key in keys)}
_OPTIONS: dict[str, Collection[object]] = {
    "rules": EDITIONS,
    "tokens": range(MAX_TOKENS + 1),
    "speed": SPEEDS,
    "theme": THEMES,
    "number_row": NUMBER_ROWS,
}
_SYNONYMS: Mapping[str, str] = {
    "highcontrast": "contrast",
    "none": "0",
    **dict.fromkeys(("automatic", "system"), AUTO),
    **dict.fromkeys(("1234", "qwerty", "qwertz"), "digits"),
    **dict.fromkeys(("human", "me", "you"), PERSON),
    **dict.fromkeys(("on", "yes", "y", "1", "enabled"), "true"),
    **dict.fromkeys(("off", "no", "n", "0", "disabled"), "false"),
}


class BadValue(Exception):
    """Its arguments are a `Flaw` and its detail."""


def setting_named(key: str) -> str | None:
    return _SETTINGS.get(folded(key))


class Vocabulary(NamedTuple):
    """What only the layers above storage know."""

    languages: Collection[str]
    find_bot: FindBot
    in_english: InEnglish

    def read(self, setting: str, words: Sequence[str]) -> object:
        if setting in _LISTS_OF_NAMES:
            return tuple(words)
        if setting == "seats":
            return self._seats(words)
        allowed = (AUTO, *self.languages) if setting == "language" else _OPTIONS.get(setting, (True, False))
        spelled = {folded(str(option)): option for option in allowed}
        for meaning in self._meanings(words[0]) if len(words) == 1 else ():
            if meaning in spelled:
                return spelled[meaning]
            if setting == "language" and (code := find_language(meaning, self.languages)):
                return code
        raise BadValue(Flaw.NOT_AN_OPTION, ", ".join(str(option).lower() for option in allowed))

    def _seats(self, words: Sequence[str]) -> tuple[str, ...]:
        typed = words[0].replace(",", " ").split() if len(words) == 1 else words
        if not MIN_PLAYERS <= len(typed) <= MAX_PLAYERS:
            raise BadValue(Flaw.SEAT_COUNT, str(MAX_PLAYERS))
        return tuple(map(self._seat, typed))

    def _seat(self, who: str) -> str:
        for meaning in self._meanings(who):
            if seat := PERSON if meaning.lower() == PERSON else self.find_bot(meaning):
                return seat
        raise BadValue(Flaw.NO_SUCH_BOT, who.strip())

    def _meanings(self, word: str) -> Iterator[str]:
        """The likeliest first, so that a tidy file loads no catalogue."""
        yield word.strip()
        yield from _spellings(word)
        for english in self.in_english(word):
            yield from _spellings(english)


def _spellings(word: str) -> Iterator[str]:
    yield (plain := folded(word).rstrip(".!"))
    if plain in _SYNONYMS:
        yield _SYNONYMS[plain]
    with suppress(ValueError):
        yield str(int(word, 0))
    with suppress(ValueError):
        yield str(float(word)).removesuffix(".0")
