"""Measures the peak memory of the arena's largest process over a thousand games and over a million.

It runs only on POSIX.
"""

import os
import subprocess
import sys

if __name__ == "__main__":
    for games in (1_000, 1_000_000):
        command = f"-m ono99_tui arena random random --rules 2022 --seed 1 --games {games}".split()
        arena = subprocess.Popen([sys.executable, *command], stdout=subprocess.DEVNULL)
        peak = os.wait4(arena.pid, 0)[2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"{games:>9,} games: {peak:.1f} MiB", flush=True)
