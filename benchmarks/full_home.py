"""Times the game in a home with 10,000 games, 30,000 puzzle attempts and 3,000 runs, against an empty home.

The full home is written in the formats of release 1.1, so this also times the upgrade. It runs only on Linux.
"""

import asyncio
import json
import os
import random
import tempfile
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from harness import GAME, Program, launch_seconds, report

from ono99_tui.app.menu import progress_lines
from ono99_tui.characters.cast import CAST
from ono99_tui.cli.launcher import Launcher
from ono99_tui.engine.record import Seat
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.session import FIRST, PuzzleSession
from ono99_tui.features.tour.model import Leg, Run
from ono99_tui.features.tour.runs import store_run
from ono99_tui.features.tour.session import TourSession
from ono99_tui.host.game_loop import Host
from ono99_tui.host.games import Setup
from ono99_tui.host.local_games import new_record
from ono99_tui.host.seating import take_seats
from ono99_tui.main import FEATURES
from ono99_tui.storage.files import history_folder
from ono99_tui.storage.record_file import to_json

GAMES, ATTEMPTS, RUNS = 10_000, 30_000, 3_000
NOW = datetime.now(UTC)


class Options:
    features = FEATURES


def session_in(home):
    os.environ["ONO99_HOME"] = str(home)
    return Launcher(Options).bare_session()


def fill(home):
    """Fill a home with one person's games, puzzle attempts and runs of the tour.

    A quarter of the games are on the ladder, and a tenth are daily deals.
    """
    os.environ["ONO99_HOME"], rng = str(home), random.Random(1)
    history_folder().mkdir(parents=True)
    setups = (Setup(STANDARD, take_seats(["normal"] * 2), deal=seed) for seed in range(50))
    played = [asyncio.run(Host(new_record(setup)).run()) for setup in setups]
    for number in range(GAMES):
        started = NOW - timedelta(days=number / 10)
        kind = "daily" if number % 10 == 0 and number != 300 else "ladder" if number % 4 == 1 else "ordinary"
        record = replace(
            rng.choice(played),
            seats=(Seat(""), Seat("Bot", rng.choice(CAST))),
            started=started,
            ended=started,
            kind=kind,
            mode_data={"day": str(started.astimezone().date())} if kind == "daily" else {},
        )
        (history_folder() / f"{number}.json").write_text(to_json(record))
    outcomes = ["solved"] * 6 + ["missed"] * 3 + ["hinted", "shown"]
    attempts = [
        {
            "name": "",
            "time": number,
            "code": f"P{number * 2 // 3}",
            "source": "level",
            "outcome": rng.choice(outcomes),
        }
        for number in range(ATTEMPTS)
    ]
    (home / "puzzles.json").write_text(json.dumps({"version": 1, "attempts": attempts}))
    leg = {"busts": 1, "helped": False, "earned": [], "reward": "token", "given_up": None}
    runs = [
        {
            "name": "",
            "started": str(NOW - timedelta(hours=number + 1)),
            "seed": number,
            "stake": 1,
            "tokens": 0,
        }
        | {"bag": [], "abandoned": False}
        | {
            "legs": [
                leg | {"host": CAST[table], "won": table < number % 8} for table in range(number % 8 + 1)
            ]
        }
        for number in range(RUNS)
    ]
    (home / "tour.json").write_text(json.dumps({"version": 1, "runs": runs}))


def offer_a_reward(session):
    """Store a run for the player in which the first table has just been won, so that a reward is on offer."""
    run = Run.new(session.player().id, 1, 5)
    run = run._replace(legs=(Leg(run.ways[0].opponent, won=True),), id=RUNS + 1)
    session.database.write(lambda: store_run(session.database, run))


async def seconds(work):
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def without_a_screen(home):
    session = session_in(home)
    player = session.player()
    standings = await seconds(progress_lines(session, player))
    current = await PuzzleSession(session, player).open(FIRST)
    await current.play(3)
    answer = await seconds(current.play(3))
    offer_a_reward(session)
    return standings, answer, await seconds((await TourSession.load(session, player)).choose(0))


def on_the_screen(home):
    """Return the seconds from key press to paint for the standings, a puzzle answer and a tour step."""
    offer_a_reward(session_in(home))
    with Program([*GAME, "puzzles", "--code", "PMP2X-63MC8-TK6", "--speed", "instant"], home) as game:

        def press(key, words):
            game.until_quiet(0.5)
            assert words not in game.text
            game.press(key)
            return game.seconds_until(words)

        game.seconds_until("Make Orla bust")
        game.until_quiet(0.5)
        game.press("4")
        answer = press("4", "too many")
        game.until_quiet(0.5)
        game.press("\x1b")
        game.until_quiet(0.5)
        press("p", "Round 1")
        standings = press("\x1b", "Puzzle waiting")
        press("r", "Take one")
        time.sleep(0.7)  # new buttons ignore their numbers for a moment
        return standings, answer, press("1", "Where to?")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        homes = full, empty = Path(scratch, "full"), Path(scratch, "empty")
        fill(full)
        time.sleep(2.1)  # until the files' times can be trusted
        start = time.perf_counter()
        games = session_in(full).games
        print(f"the upgrade: {time.perf_counter() - start:.1f} s")
        for what in ("the first listing, which replays every game", "a later listing"):
            start = time.perf_counter()
            assert len(games.finished()) == GAMES
            print(f"{what}: {time.perf_counter() - start:.2f} s", flush=True)
        runs = [[1000 * launch_seconds(GAME, "Settings", home) for home in homes] for _ in range(11)]
        report("launch", *map(median, zip(*runs, strict=True)), "ms", 1.2)
        ways = {
            "on the screen": (on_the_screen, 5),
            "no screen": (lambda home: asyncio.run(without_a_screen(home)), 21),
        }
        for how, (measure, repeats) in ways.items():
            runs = [[measure(home) for home in homes] for _ in range(repeats)]
            for step, what in enumerate(("progress", "a puzzle answer", "a tour step")):
                times = (1000 * median(run[home][step] for run in runs) for home in (0, 1))
                report(f"{what}, {how}", *times, "ms", 2)
