"""A number of things, such as "1 token" or "3 mistakes"."""

from ono99_tui.text import ngettext


def tokens(count: int) -> str:
    return ngettext("{count} token", "{count} tokens", count).format(count=count)


def cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def mistakes(count: int) -> str:
    return ngettext("{count} mistake", "{count} mistakes", count).format(count=count)
