"""Bots against bots, many games at a time."""

from ono99_tui.table.arena.games import Arena, Foul
from ono99_tui.table.arena.jobs import GAMES_PER_BATCH, run_games
from ono99_tui.table.arena.tally import Recorded, Tally, interval

__all__ = ["GAMES_PER_BATCH", "Arena", "Foul", "Recorded", "Tally", "interval", "run_games"]
