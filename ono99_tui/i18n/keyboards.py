"""Maps the character that a key types to the key that the player means, on any keyboard layout."""

import os
import unicodedata
from collections.abc import Mapping

from ono99_tui.i18n import AUTO

_NUMBER_ROWS = {
    "digits": {},
    "azerty": dict(zip("&é\"'(§è!çà_", "12345678908", strict=True)),  # Belgian, and French for 8
    "bepo": dict(zip('"«»()@/*', "12345690", strict=True)),
    "czech": dict(zip("+ěščřžýáíé", "1234567890", strict=True)),
    "slovak": dict(zip("+ľščťžýáíé", "1234567890", strict=True)),
    "lithuanian": dict(zip("ąčęėįšųū", "12345678", strict=True)),
}
"""This maps what each layout's number row types without Shift to the digit, where they differ."""

_BY_LOCALE = {"fr_CA": "digits", "fr_CH": "digits", "fr_LU": "digits", "nl_BE": "azerty", "de_BE": "azerty"}
_BY_LANGUAGE = {"fr": "azerty", "wa": "azerty", "cs": "czech", "sk": "slovak", "lt": "lithuanian"}

_LATIN_KEYS = {
    letter: latin
    for layout in (
        "йцукенгшщзфывапролдячсмить",  # Russian
        "йцукенгшщзфівапролдячсмить",  # Ukrainian
        " ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
        "  קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
        "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",  # Arabic
        "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",  # Korean
        "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",  # Thai
    )
    for letter, latin in zip(layout, "qwertyuiopasdfghjklzxcvbnm", strict=True)
    if letter != " "
}
"""This maps each letter of another script to the Latin letter on the same key."""
ALSO_ON_THE_C_KEY = {"ц", "ز"}
"""Serbian and Persian have these where Russian and Arabic have others. With Ctrl they count as C, to quit."""


def number_row(setting: str) -> Mapping[str, str]:
    """Return the map from typed characters to digits for this setting.

    Terminals do not report the layout, so `auto` guesses it from the locale.
    """
    if setting != AUTO:
        return _NUMBER_ROWS[setting]
    locales = (os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    locale = next((each for each in locales if "_" in each), "")[:5]
    return _NUMBER_ROWS[_BY_LOCALE.get(locale) or _BY_LANGUAGE.get(locale.partition("_")[0], "digits")]


def normalise_key(character: str, row: Mapping[str, str]) -> str:
    """Return the lower-case ASCII that a typed character stands for, or else the character in lower case."""
    if unicodedata.east_asian_width(character) == "F":
        character = unicodedata.normalize("NFKC", character)[0]
    character = character.lower()[0]
    if character.isdecimal():
        return str(int(character))
    return row.get(character) or _LATIN_KEYS.get(character, character)
