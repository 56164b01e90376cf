"""A person is known by name, whatever its case."""

import unicodedata
from functools import lru_cache

NO_NAME = {"you", "jij"}
"""What someone with no name is called, in each language. Whoever types that is the same person."""


@lru_cache(maxsize=256)
def identity(name: str) -> str:
    """The name with its case, spacing and Unicode form normalised. It is empty for no name."""
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return "" if plain in NO_NAME else plain
