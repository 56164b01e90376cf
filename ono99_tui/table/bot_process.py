"""An outside bot at the table. It has time limits, and no access to the terminal."""

from contextlib import closing, suppress

from ono99_tui.engine import Card, View
from ono99_tui.table.bots import BUILT_IN, BotError
from ono99_tui.table.introduction import INTRODUCTIONS, Introduction
from ono99_tui.table.outside.bot import OutsideBot

SECONDS_TO_LOAD = 20.0
SECONDS_TO_CHOOSE = 5.0


class BotProcess:
    def __init__(self, spec: str, seed: int, seat: int) -> None:
        self._bot = OutsideBot()
        self._spec, self._seed, self._seat = spec, seed, seat
        self._loaded = False

    def load(self) -> None:
        if not self._loaded:
            self._loaded = True
            INTRODUCTIONS[self._spec] = self._bot.load(self._spec, SECONDS_TO_LOAD)
            self._bot.sit(self._seed, self._seat, SECONDS_TO_LOAD)

    def choose(self, view: View) -> Card:
        self.load()
        return self._bot.choose(view, SECONDS_TO_CHOOSE)

    def close(self) -> None:
        self._bot.kill()


def introduce(spec: str) -> Introduction:
    """An outside bot's face and description, loaded once and cached.

    This blocks, and runs the bot's code, so never pass it a spec from a record.
    """
    if spec not in INTRODUCTIONS and spec not in BUILT_IN:
        with suppress(BotError), closing(BotProcess(spec, seed=0, seat=0)) as bot:
            bot.load()
    return INTRODUCTIONS.setdefault(spec, Introduction())
