"""Plays whole games inside a bot's process, against built-in rivals, which saves a message for each turn.

The bot may change any module that it can import. So the referee and the rivals run on a second copy of
the game's modules, which no import finds.
"""

import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from time import monotonic
from types import ModuleType

from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.turn import Turn
from ono99_tui.table.bots import rng_for

_SECONDS_AT_A_TIME = 0.05
_RULES, _TURN = map(View._fields.index, ("rules", "turn"))


class Referee:
    def __init__(self, rules: Rules, rivals: bytes) -> None:
        """`rivals` is a pickle of their classes by name, because unpickling a class imports its module."""
        self._bots_rules, own_rules = rules, pickle.dumps(rules)
        with _second_copy():
            from ono99_tui.engine.game import Game
            from ono99_tui.engine.shuffler import Shuffler

            self._rules, self._rivals = pickle.loads(own_rules), pickle.loads(rivals)
        self._game_class, self._shuffler_class = Game, Shuffler

    def start(self, deal: str, seed: str, seats: Sequence[str], choose: Callable[[View], Card]) -> None:
        """`choose` plays for the seat whose name is no rival's."""
        self._game = self._game_class(self._rules, len(seats), self._shuffler_class(deal))
        self._choosers = [
            self._rivals[name](rng_for(seed, seat)).choose
            if name in self._rivals
            else lambda view: choose(self._for_the_bot(view))
            for seat, name in enumerate(seats)
        ]

    def play_on(self) -> int | None:
        """The winning seat, or None after a short while, so that a slow bot is not taken for a stuck one."""
        game, choosers, until = self._game, self._choosers, monotonic() + _SECONDS_AT_A_TIME
        while game.winner is None:
            view = game.view(game.turn.seat)
            game.play(view.move, choosers[view.seat](view))
            if monotonic() > until:
                break
        return game.winner

    def _for_the_bot(self, view: View) -> View:
        """The same view, made of the classes that the bot imports."""
        fields: list[object] = list(view)
        fields[_RULES], fields[_TURN] = self._bots_rules, tuple.__new__(Turn, view.turn)
        return tuple.__new__(View, fields)


@contextmanager
def _second_copy() -> Iterator[None]:
    """Within it, the game's modules are imported anew. Afterwards, imports find the first ones again."""

    def take_out() -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("ono99_")}

    first = take_out()
    # These are copied instead: the package must come from the same folder, and `Card` must be one class.
    for name in ("ono99_tui", Card.__module__):
        sys.modules[name] = ModuleType(name)
        for key, value in vars(first[name]).items():
            setattr(sys.modules[name], key, copy(value) if isinstance(value, dict) else value)
    try:
        yield
    finally:
        take_out()
        sys.modules.update(first)
