"""An outside bot at the table, where people are waiting and the screen is not the bot's."""

from ono99_tui.engine import Card, View
from ono99_tui.table.introduction import HEARD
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
            HEARD[self._spec] = self._bot.load(self._spec, SECONDS_TO_LOAD)
            self._bot.sit(self._seed, self._seat, SECONDS_TO_LOAD)

    def choose(self, view: View) -> Card:
        self.load()
        return self._bot.choose(view, SECONDS_TO_CHOOSE)

    def close(self) -> None:
        self._bot.kill()
