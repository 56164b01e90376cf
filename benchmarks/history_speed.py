"""Launch, and opening the statistics, with 10,000 finished games against none."""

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
from ono99_tui.table.host import Host
from ono99_tui.table.line_up import take_seats
from ono99_tui.table.seating import new_game

GAMES, DIFFERENT = 10_000, 50


def fill(home):
    os.environ["ONO99_HOME"] = str(home)
    history.folder().mkdir()
    for seed in range(DIFFERENT):
        record = asyncio.run(
            Host(new_game(STANDARD, take_seats(["normal"] * (2 + seed % 4), []), seed)).run()
        )
        record = replace(record, seats=(record.seats[0]._replace(bot=None), *record.seats[1:]))
        for copy in range(GAMES // DIFFERENT):
            another = replace(record, started=record.started + timedelta(hours=copy))
            (history.folder() / f"{seed}-{copy}.json").write_text(to_json(another))


def seconds_to_list():
    """Processor time."""
    start = time.process_time()
    assert len(history.summaries()) == GAMES
    return time.process_time() - start


def statistics_ms(home):
    with Program(GAME, home) as game:
        game.seconds_until("Difficulty")
        game.until_quiet(0.1)
        game.press("\x1b[A")
        game.until_quiet()
        game.press("\r")
        return 1000 * game.seconds_until("Close")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        fill(Path(full))
        print(f"listing them with no index: {seconds_to_list():.1f} s")
        for path in history.folder().iterdir():
            path.touch()
        time.sleep(2.1)  # until the index trusts their times
        print(f"listing them after a restore from a backup: {seconds_to_list():.2f} s")
        runs = [
            [1000 * launch_seconds(GAME, "Difficulty", home) for home in (full, empty)] for _ in range(21)
        ]
        report("launch with 10,000 games", *map(median, zip(*runs, strict=True)), "ms", 1.1)
        for name, home in (("10,000 games", full), ("none", empty)):
            print(
                f"opening the statistics with {name}: {median(statistics_ms(home) for _ in range(5)):.0f} ms"
            )
