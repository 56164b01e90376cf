"""What the game knows of the characters, and what outside bots say of themselves."""

from contextlib import closing, suppress

from ono99_ai.cast.characters import CHARACTERS, Character
from ono99_tui.table.bots import BUILT_IN, BotError
from ono99_tui.table.introduction import HEARD, Introduction

__all__ = ["CHARACTERS", "Character", "Introduction", "introduce"]


def introduce(spec: str) -> Introduction:
    """Ask an outside bot, once, and wait. That runs its code, so never pass it a spec from a record."""
    if spec not in HEARD and spec not in BUILT_IN:
        from ono99_tui.table.bot_process import BotProcess

        with suppress(BotError), closing(BotProcess(spec, seed=0, seat=0)) as bot:
            bot.load()
    return HEARD.setdefault(spec, Introduction())
