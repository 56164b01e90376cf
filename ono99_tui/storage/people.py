"""A person is known by name, whatever its case."""

import unicodedata


def identity(name: str) -> str:
    """The same for every way of typing a name. Someone with no name is the empty one."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
