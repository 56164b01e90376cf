"""Measures how long a player waits in a default game at normal speed, and where that time goes."""

import asyncio
from collections import Counter
from statistics import mean

from ono99_tui.app.moments import SHOWDOWN_SECONDS, moments, thinking_seconds
from ono99_tui.engine.events import Played, RoundEnded
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.turn import Turn
from ono99_tui.host.game_loop import Host
from ono99_tui.host.games import Setup
from ono99_tui.host.local_games import new_record
from ono99_tui.host.scene import Scene
from ono99_tui.host.seating import take_seats

GAMES, BUDGET = 200, 184


def waits(record):
    """Yield, for each event, the phase of the round, the seconds that it takes and whether it is a play.

    Seat 0 stands for the player, who watches to the end.
    """
    scene = Scene.empty(record.rules, len(record.seats))
    for _game, happened in record.replay():
        for event in happened:
            seconds = sum(length for _moment, length in moments(event, scene))
            scene = scene.after(event)
            if isinstance(event, Turn) and event.seat:
                seconds += thinking_seconds(scene)
            if isinstance(event, RoundEnded):
                seconds += SHOWDOWN_SECONDS
            band = "below 70" if scene.total < 70 else "70 to 89" if scene.total < 90 else "90 and over"
            yield band if scene.in_play else "between rounds", seconds, isinstance(event, Played)


if __name__ == "__main__":
    seconds, plays, lengths = Counter(), Counter(), []
    for seed in range(GAMES):
        record = asyncio.run(Host(new_record(Setup(STANDARD, take_seats(["normal"] * 4), deal=seed))).run())
        lengths.append(sum(length for _band, length, _play in waits(record)))
        for band, length, play in waits(record):
            seconds[band] += length
            plays[band] += play
    print(f"a game: {mean(lengths):.0f} s (at most {BUDGET})")
    for band, spent in seconds.items():
        each = f", {spent / plays[band]:.2f} s a play" if plays[band] else ""
        print(f"{band:16}{spent / GAMES:4.0f} s{each}")
