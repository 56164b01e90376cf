"""Who the characters are, in sentences."""

from ono99_tui.table.cast import CHARACTERS, level_of
from ono99_tui.text import _, translate
from ono99_tui.text.names import bot_name


def full_name(bot: str) -> str:
    character = CHARACTERS[bot]
    return _("{name} the {animal}").format(name=character.name, animal=translate(character.animal))


def level_name(bot: str) -> str:
    """A bot that has no level goes by its own name."""
    return bot_name(level_of(bot) or bot)


def habit(bot: str) -> str:
    return translate(CHARACTERS[bot].habit)
