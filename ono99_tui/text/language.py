"""The language in use. Messages are written in English; any other language is one `.po` file."""

import gettext
import locale
import os
import sys
from io import BytesIO
from pathlib import Path

from ono99_tui.storage.settings import AUTO

LOCALES = Path(__file__).parent / "locales"
ENGLISH = "en"

_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    return _catalogue.gettext(message)


def N_(message: str) -> str:
    """Marks a message that is declared before the language is known. `translate` it when it is shown."""
    return message


translate = _


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po"))]


def use_language(code: str) -> None:
    global _catalogue
    _catalogue = _load(system_language() if code == AUTO else code)


def language_name(code: str) -> str:
    """What a language calls itself."""
    return _load(code).info().get("x-language-name", "English")


def system_language() -> str:
    """The first language of the user's locale that the game speaks."""
    setting = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not setting and sys.platform == "win32":
        import ctypes

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    wanted = (locale.normalize(choice).split("_")[0].split("-")[0] for choice in setting.split(":"))
    return next((code for code in wanted if code in languages()), ENGLISH)


def _load(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    import polib

    # Compiled in memory, so there is no .mo file to build or to go stale.
    return gettext.GNUTranslations(BytesIO(polib.pofile(str(LOCALES / f"{code}.po")).to_binary()))
