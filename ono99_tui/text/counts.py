"""A number of things, such as "1 token" or "3 mistakes"."""

from ono99_tui.text import ngettext


def tokens(count: int) -> str:
    return ngettext("{count} token", "{count} tokens", count).format(count=count)


def cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def mistakes(count: int) -> str:
    return ngettext("{count} mistake", "{count} mistakes", count).format(count=count)


def percent(chance: float) -> str:
    """A chance as a percentage. It is never rounded to 0% or 100%."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"
