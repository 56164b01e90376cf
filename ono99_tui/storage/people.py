"""A person is known by name, whatever its case."""

import unicodedata


def identity(name: str) -> str:
    """The name with its case, spacing and Unicode form normalised. It is empty for no name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
