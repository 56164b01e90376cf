"""Makes typed text safe to show, and tells when two typed names are the same."""

import re
import unicodedata
from functools import lru_cache

# ruff: noqa: RUF001 (this module is about characters that look alike)


NO_NAME = {"you", "jij"}
"""The person with no name is called this, in each language. Whoever types one of these is that person."""
LONGEST_NAME = 100
"""A typed name may have at most this many characters. A longer one is refused, and never cut."""

_JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji need them
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\ufe00-\ufe0f]")
_LOOK_ALIKES = str.maketrans(
    "’‘‛ʼʻʹ′`´" "“”„" "‐‑‒–—−" "ı" "авекмнорстухіјѕ" "αβεζηικμνορτυχ",
    "'''''''''" '"""' "------" "i" "abekmhopctyxijs" "abezhikmnoptyx",
)  # fmt: skip
"""This maps characters to the ASCII ones that they resemble.

The Cyrillic and Greek letters are those whose capital or small form looks like a Latin one.
"""


def printable(text: str) -> str:
    """Return the text without control or format characters, which a terminal might obey."""
    return "".join(
        char
        for char in text
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Zl", "Zp")
    )


def tidy_name(typed: str) -> str:
    """Return a name as it is stored: whole, with single spaces. It is empty if it stands for no name."""
    return " ".join(printable(" ".join(typed.split())).split()) if name_key(typed) else ""


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """Return a key that is equal for names that look the same. It is empty for no name.

    It ignores case, spacing, invisible characters, and the kind of apostrophe or hyphen. Accents count.
    """
    visible = printable(" ".join(name.split())).translate(_LOOK_ALIKES)
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", visible).casefold())
    # The capital of the Turkish i keeps its dot when its case is folded.
    key = " ".join(_INVISIBLE.sub("", letters).translate(_LOOK_ALIKES).replace("i\u0307", "i").split())
    return "" if key in NO_NAME else key
