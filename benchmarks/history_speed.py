"""Launch, and opening the statistics, with 10,000 finished games against 50 and none."""

import asyncio
import os
import tempfile
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median

from harness import GAME, Program, launch_seconds, report

from ono99_tui.engine.rules import STANDARD
from ono99_tui.storage import history
from ono99_tui.storage.record_file import to_json
from ono99_tui.table.dealing import new_record
from ono99_tui.table.games import Setup
from ono99_tui.table.host import Host
from ono99_tui.table.line_up import take_seats

GAMES, DIFFERENT = 10_000, 50


def fill(home, games):
    os.environ["ONO99_HOME"] = str(home)
    history.folder().mkdir(parents=True)
    for seed in range(DIFFERENT):
        record = asyncio.run(
            Host(new_record(Setup(STANDARD, take_seats(["normal"] * (2 + seed % 4), []), deal=seed))).run()
        )
        record = replace(record, seats=(record.seats[0]._replace(bot=None), *record.seats[1:]))
        for copy in range(games // DIFFERENT):
            another = replace(record, started=record.started + timedelta(hours=copy))
            (history.folder() / f"{seed}-{copy}.json").write_text(to_json(another))


def seconds_to_list():
    """Processor time."""
    start = time.process_time()
    assert len(history.summaries()) == GAMES
    return time.process_time() - start


def statistics_ms(home):
    """The first time in a run, and the second."""
    with Program(GAME, home) as game:
        game.seconds_until("Your games")
        times = []
        for _time in range(2):
            game.until_quiet(0.5)
            game.press("g")
            game.until_quiet()
            game.press("s")
            times.append(1000 * game.seconds_until("Statistics ─"))
            game.until_quiet()
            game.press("\x1b")
        return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        full, short, empty = (Path(scratch, name) for name in ("full", "short", "empty"))
        fill(short, DIFFERENT)
        fill(full, GAMES)
        print(f"listing them with no index: {seconds_to_list():.1f} s")
        for path in history.folder().iterdir():
            path.touch()
        time.sleep(2.1)  # until the index trusts their times
        print(f"listing them after a restore from a backup: {seconds_to_list():.2f} s")
        runs = [
            [1000 * launch_seconds(GAME, "Your games", home) for home in (full, empty)] for _ in range(21)
        ]
        report("launch with 10,000 games", *map(median, zip(*runs, strict=True)), "ms", 1.1)
        runs = [[statistics_ms(home) for home in (full, short, empty)] for _ in range(9)]
        for games, times in zip((GAMES, DIFFERENT, 0), zip(*runs, strict=True), strict=True):
            first, again = map(median, zip(*times, strict=True))
            print(f"opening the statistics with {games:,} games: {first:.0f} ms, and again {again:.0f} ms")
