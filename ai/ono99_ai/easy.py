"""The easy level."""

from ono99_ai.normal import Normal


class Easy(Normal):
    """Plays like a child: careless with its good cards, but never busts while it has a safe one."""

    carelessness = 0.7
