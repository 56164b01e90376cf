"""Translates what players read. Messages are written in English, and pass through `_` or `ngettext`."""

import gettext
import locale
import os
import re
import sys
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from itertools import takewhile
from pathlib import Path


def find_language(typed: str, codes: Collection[str]) -> str | None:
    """Return the code that best fits a language such as `pt-br`, `nl_BE.UTF-8@euro` or `Dutch`, or `None`."""
    known = {code.lower().replace("-", "_"): code for code in codes}
    name, _at, variant = typed.strip().lower().partition("@")
    parts = re.split("[-_]", name.partition(".")[0])
    for language, *region in (parts, locale.normalize(parts[0]).lower().partition(".")[0].split("_")):
        regional = "_".join([language, *region])
        for code in (f"{regional}@{variant}", f"{language}@{variant}", regional, language):
            if code in known:
                return known[code]
    return None


LOCALES = Path(__file__).parent / "locales"
ENGLISH = "en"
AUTO = "auto"
"""A setting with this value is left to the system."""
_UNTRANSLATED = ("C", "POSIX")

_catalogue = gettext.NullTranslations()
_for_this_task: ContextVar[gettext.NullTranslations] = ContextVar("catalogue")


def _(message: str) -> str:
    """Return the message in the current language."""
    return _for_this_task.get(_catalogue).gettext(message)


def N_(message: str) -> str:
    """Mark a message that is declared before the language is known. Call `translate` to show it."""
    return message


def translate(message: str) -> str:
    """Return a message that was marked with `N_` in the current language. An empty one stays empty."""
    # gettext would answer an empty message with the catalogue's header.
    return message and _for_this_task.get(_catalogue).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _for_this_task.get(_catalogue).ngettext(one, many, count)


def languages() -> list[str]:
    """Return the codes of the languages that the game has, with English first."""
    return [ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po"))]


def use_language(code: str) -> None:
    """Set the language for the whole program. `AUTO` chooses the system's language."""
    global _catalogue
    _catalogue = _load(system_language() if code == AUTO else code)


@contextmanager
def speaking(accepted: str) -> Iterator[str]:
    """Use the first known language in an Accept-Language value such as `fy,nl;q=0.9`, and yield its code.

    It applies only to the current task.
    """
    known = languages()
    found = (find_language(each.partition(";")[0], known) for each in accepted.split(","))
    code = next(filter(None, found), ENGLISH)
    token = _for_this_task.set(_load(code))
    try:
        yield code
    finally:
        _for_this_task.reset(token)


def language_name(code: str) -> str:
    """Return a language's name in that language."""
    return _load(code).info().get("x-language-name", "English")


def system_language() -> str:
    """Return the first language of the user's locale that the game has, chosen as gettext does."""
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not setting and sys.platform == "win32":
        import ctypes

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if setting in _UNTRANSLATED:
        return ENGLISH
    choices = (os.environ.get("LANGUAGE") or setting).split(":")
    asked = takewhile(lambda choice: choice not in _UNTRANSLATED, choices)
    return next(filter(None, (find_language(choice, languages()) for choice in asked)), ENGLISH)


def in_english(word: str) -> list[str]:
    """Return the English messages that this word translates. A language's own name gives its code."""
    return [
        english
        for code in languages()[1:]
        for english in _meanings(LOCALES / f"{code}.po").get(folded(word), ())
    ]


@cache
def _meanings(path: Path) -> dict[str, list[str]]:
    """Return a map from each folded translation in a catalogue to its English messages."""
    import polib

    catalogue = polib.pofile(str(path))
    meanings = {folded(catalogue.metadata.get("X-Language-Name", path.stem)): [path.stem]}
    for entry in catalogue.translated_entries():
        if entry.msgstr:
            meanings.setdefault(folded(entry.msgstr), []).append(entry.msgid)
    return meanings


def _load(code: str) -> gettext.NullTranslations:
    return gettext.NullTranslations() if code == ENGLISH else _compiled(LOCALES / f"{code}.po")


@cache
def _compiled(path: Path) -> gettext.NullTranslations:
    import polib

    # The catalogue is compiled in memory, so there is no .mo file to build or to go stale.
    return gettext.GNUTranslations(BytesIO(polib.pofile(str(path)).to_binary()))


def folded(word: str) -> str:
    """Return the word without case, accents, spaces, underscores or hyphens. A minus sign stays."""
    return re.sub(r"[\s_\u0300-\u036f]|-(?!\d)", "", unicodedata.normalize("NFKD", word).casefold())
