"""Measures launch time, key-to-paint delay, memory and idle load.

The first three are compared with a minimal Textual app in the same run.
"""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from harness import GAME, MINIMAL, Program, launch_seconds, report

SETTINGS = """\
names = ["Zoë"]
speed = "fast"
offer_tutorial = false

[keys]
hint = "i"
card_1 = ["a", "1"]
"""


def make_home(folder, *, saved_game=False):
    folder.mkdir()
    (folder / "settings.toml").write_text(SETTINGS, encoding="utf-8")
    launch_seconds(GAME, "Zoë", folder)  # the first start creates the database
    if saved_game:
        with Program([*GAME, "play", "--seed", "1"], folder) as game:
            game.seconds_until("Your turn")
            game.until_quiet(1)
            game.press("1")
            game.until_quiet(1)
    return folder


def launch_ms(command, words, home):
    """Time a launch until `words` appear. Use a copy of the home, so that no launch sees another's saves."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(home, copy, dirs_exist_ok=True)
        return 1000 * launch_seconds(command, words, copy)


def launch():
    with tempfile.TemporaryDirectory() as scratch:
        home, with_save = make_home(Path(scratch, "new")), make_home(Path(scratch, "saved"), saved_game=True)
        launches = (
            (MINIMAL, "Ready", home),
            (GAME, "Zoë", home),
            (GAME, "Continue", with_save),
            ([*GAME, "play", "--difficulty", "expert"], "Round 1", home),
        )
        runs = [[launch_ms(*each) for each in launches] for _ in range(41)]
    minimal, menu, menu_with_save, table = map(median, zip(*runs, strict=True))
    report("launch to the menu", menu, minimal, "ms", 1.5)
    report("launch to the menu, with a saved game", menu_with_save, minimal, "ms", 1.5)
    report("launch to a table", table, minimal, "ms", 1.5)


def key_to_paint(program, key):
    program.until_quiet(0.1)
    program.press(key)
    return 1000 * program.seconds_until_paint()


def at_the_table(size):
    """Report key-to-paint delays and memory at a table of eight, in a window of this size.

    Each run plays one card of a new game, at the normal speed, with its saving and animation.
    """
    minimal, arrows, plays = [], [], []
    with Program(MINIMAL, size=size) as yardstick:
        yardstick.seconds_until("Ready")
        for seed in range(9):
            with Program(
                [*GAME, *f"play --players 8 --difficulty expert --seed {seed}".split()], size=size
            ) as game:
                game.seconds_until("Your turn")
                game.until_quiet(0.7)
                minimal += [key_to_paint(yardstick, "x") for _ in range(3)]
                arrows += [key_to_paint(game, "\x1b[C") for _ in range(3)]
                plays.append(key_to_paint(game, "1"))
                game.until_quiet(1)
                memory = game.mebibytes()
        where = "{}×{}".format(*size)
        report(f"arrow key to paint, {where}", median(arrows), median(minimal), "ms", 2)
        report(f"playing a card to paint, {where}", median(plays), median(minimal), "ms", 2)
        report(f"memory with seven experts, {where}", memory, yardstick.mebibytes(), "MiB", 2)


def idle():
    with Program([*GAME, "play", "--seed", "1"]) as game:
        game.seconds_until("Your turn")
        game.until_quiet(1)
        before = game.cpu_seconds()
        time.sleep(10)
        print(
            f"idle: {(game.cpu_seconds() - before) / 10:.1%} of a core, {game.until_quiet(0)} bytes painted"
        )


def rematches():
    with Program([*GAME, "play", "--players", "2", "--tokens", "0", "--speed", "instant"]) as game:
        game.seconds_until("Your turn")
        memory, presses = [], 0
        while len(memory) <= 200:
            game.press("1\r"[presses % 2])  # in turns, so that neither looks held down
            presses += 1
            if game.until_quiet(0.08) and "Game over" in game.text:
                memory.append(game.mebibytes())
        print(
            "memory after rematch "
            + ", ".join(f"{n}: {memory[n]:.1f}" for n in (1, 20, 50, 100, 150, 200))
            + " MiB"
        )


if __name__ == "__main__":
    launch()
    at_the_table((80, 24))
    at_the_table((200, 50))
    idle()
    rematches()
