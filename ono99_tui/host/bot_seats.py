"""Loads the bots of one game, asks them for their cards, and replaces any that fail."""

from collections.abc import Callable, Collection, Sequence

from ono99_tui.characters.cast import DEFAULT_LEVEL
from ono99_tui.engine import Card, View
from ono99_tui.engine.record import Record
from ono99_tui.host import bots
from ono99_tui.host.bots import BUILT_IN, INTRODUCTIONS, Bot, BotError
from ono99_tui.host.link import Introduced, StoodIn
from ono99_tui.host.waiting import in_thread


class BotSeats:
    """Runs the bots of one game. The `normal` bot stands in for any that is missing or fails.

    A record must not be able to run code, so a bot that it names must be installed, or be one of the
    `trusted` files that the user typed on the command line. A `script` sets the cards of the first moves.
    """

    def __init__(self, record: Record, trusted: Collection[str] = (), script: Sequence[Card] = ()) -> None:
        self._specs = {number: seat.bot for number, seat in enumerate(record.seats) if seat.bot is not None}
        self._seed, self._script = record.seed, script
        self._seated: dict[int, Bot] = {}
        self._closers: dict[int, Callable[[], None]] = {}
        """This maps each seat whose bot has a process of its own to the function that ends that process."""
        self.stand_ins = {
            seat: StoodIn(seat, spec, None)
            for seat, spec in self._specs.items()
            if spec not in trusted and not bots.is_installed(spec)
        }
        """A stand-in plays these seats. The record still names the original bot, to try on Continue."""

    def faces(self) -> list[Introduced]:
        """Return the outside bots' faces known so far.

        One that is not loaded gives its face at its first play.
        """
        return [
            Introduced(seat, INTRODUCTIONS[spec].face)
            for seat, spec in self._specs.items()
            if seat not in self.stand_ins and spec in INTRODUCTIONS and INTRODUCTIONS[spec].face
        ]

    async def choose(
        self, view: View, so_far: Callable[[], Record], announce: Callable[[StoodIn | Introduced], None]
    ) -> Card:
        """Return the card of the bot whose turn it is. If that bot fails, a stand-in answers from then on.

        `so_far` returns the record up to now. `announce` is called with each stand-in and face to report.
        """
        if view.move < len(self._script):
            return self._script[view.move]
        first_play = view.seat not in self._seated
        try:
            card = await self._ask(view, so_far)
        except BotError as error:
            self._unseat(view.seat)
            self.stand_ins[view.seat] = StoodIn(view.seat, self._specs[view.seat], str(error))
            announce(self.stand_ins[view.seat])
            return await self._ask(view, so_far)
        if first_play:
            for face in self.faces():
                announce(face)
        return card

    def dismiss(self) -> None:
        """Drop all the bots, and end their processes."""
        for seat in list(self._seated):
            self._unseat(seat)

    async def _ask(self, view: View, so_far: Callable[[], Record]) -> Card:
        bot = self._seated.get(view.seat) or await self._take_seat(view.seat, so_far())
        return await in_thread(lambda: bot.choose(view)) if view.seat in self._closers else bot.choose(view)

    async def _take_seat(self, seat: int, record: Record) -> Bot:
        """Load the bot for a seat, and replay its earlier turns to it."""
        spec = DEFAULT_LEVEL if seat in self.stand_ins else self._specs.get(seat, DEFAULT_LEVEL)
        if spec in BUILT_IN:
            bot = await in_thread(lambda: bots.load(spec)(bots.rng_for(self._seed, seat)))
        else:
            from ono99_tui.host.outside.process import BotProcess  # most games have no outside bot

            bot = process = BotProcess(spec, self._seed, seat)
            self._closers[seat] = process.close
        self._seated[seat] = bot

        def remind() -> None:
            # Replay the bot's earlier turns, to restore its random generator and its own state.
            for earlier, _card in record.turns_of(seat):
                bot.choose(earlier)

        if record.plays:
            await in_thread(remind)
        return bot

    def _unseat(self, seat: int) -> None:
        self._seated.pop(seat, None)
        if close := self._closers.pop(seat, None):
            close()
