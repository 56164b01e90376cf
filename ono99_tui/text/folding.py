"""Comparing what a person typed with a known word."""

import re
import unicodedata


def folded(word: str) -> str:
    """The word without case, accents, spaces, underscores or hyphens. A minus sign stays."""
    return re.sub(r"[\s_\u0300-\u036f]|-(?!\d)", "", unicodedata.normalize("NFKD", word).casefold())
