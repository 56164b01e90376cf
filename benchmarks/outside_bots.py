"""Compares the arena's processor time with outside bots against earlier commits.

It needs Linux and a git clone.
"""

import contextlib
import ctypes
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WISER = "wiser.py:Wiser"
UNGUARDED = "d18287a"  # every bot ran in the arena's own process
THREADED = "d19e411"  # each turn went through two threads, as a whole pickle and as JSON
PR_SET_CHILD_SUBREAPER = 36


def check_out(commit, folder):
    (code := folder / commit).mkdir()
    archive = subprocess.check_output(["git", "archive", commit, "ono99_tui", "ai"], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=code, check=True)
    return code


def arena(code, rival, games, folder):
    """Run the arena from `code`. Return its processor time, its children's included, and the bots' wins."""
    command = [sys.executable, "-m", "ono99_tui", "arena", WISER, rival, "--games", str(games), "--seed", "1"]
    variables = {"PYTHONPATH": f"{code}:{code / 'ai'}", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    printed = subprocess.check_output(command, cwd=folder, env=variables, text=True)
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return seconds, re.findall(r"(\d+) +[\d.]+% ", printed)


def compare(rival, games, commit, limit, folder):
    versions, runs = (ROOT, check_out(commit, folder)), []
    for code in versions:
        arena(code, rival, 25, folder)  # writes the bytecode
    for _ in range(5):
        (now, wins), (then, old_wins) = (arena(code, rival, games, folder) for code in versions)
        assert wins and wins == old_wins
        runs.append((now, then, now / then))
    now, then, ratio = map(statistics.median, zip(*runs, strict=True))
    print(
        f"{games:,} games against {rival}: {now:.1f} s, and {then:.1f} s at {commit}: "
        f"{ratio:.2f}× (at most {limit}×)",
        flush=True,
    )


if __name__ == "__main__":
    # A bot outlives its job by a moment. Adopt it, or its time would not be counted.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    manual = (ROOT / "docs" / "your-own-bot.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "wiser.py").write_text(re.search(r"`wiser.py`:\s+```python\n(.*?)```", manual, re.S)[1])
        compare("hard", 1000, UNGUARDED, 1.5, Path(scratch))
        compare(WISER, 240, THREADED, 0.5, Path(scratch))
