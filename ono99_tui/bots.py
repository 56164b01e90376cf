"""Gives a bot's author the installed bots, to use as opponents or in rollouts. This module is public."""

from ono99_tui.host import bots

__all__ = ["load"]


def load(name: str) -> bots.BotClass:
    """Return the class of an installed bot, such as `hard` or `kiki`. Raise `ValueError` if there is none."""
    if not (found := bots.find(name)):
        raise ValueError(
            f"there is no bot {name!r}: choose from {', '.join(map(bots.short_name, bots.installed()))}"
        )
    return bots.load(found)
