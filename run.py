"""Runs the game or its checks from a clone, with nothing installed but Python 3.11 or newer.

    python run.py [ARGUMENTS]   the game, as `ono99-tui [ARGUMENTS]`
    python run.py test [...]    the tests; further arguments go to pytest
    python run.py lint          ruff, mypy and import-linter
    python run.py screenshots   remake screenshots/
    python run.py python ...    Python with the project and its tools, for benchmarks and training

Each sets up an environment of its own in .venv-*, with the locked versions in requirements/.
"""

from __future__ import annotations  # so that an old Python gets as far as the version check

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def environment(name: str) -> Path:
    """The folder with the environment's programs. It is made anew when its lock has changed."""
    folder, lock = ROOT / f".venv-{name}", ROOT / "requirements" / f"{name}.txt"
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    made_from = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{sys.version}".encode()
    stamp, wanted = folder / "made-from", hashlib.sha256(made_from).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Setting up {folder.name}, once...", file=sys.stderr)
        pip = [str(programs / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        for step in (
            [sys.executable, "-m", "venv", "--clear", str(folder)],
            [*pip, "--require-hashes", "--requirement", str(lock)],
            [*pip, "--no-deps", "--no-build-isolation", "--editable", str(ROOT)],
        ):
            if subprocess.call(step, stdin=subprocess.DEVNULL, stdout=sys.stderr):
                sys.exit(f"Could not set up {folder.name}; the lines above say why.")
        stamp.write_text(wanted)
    return programs


def run_in(name: str, *commands: list[str]) -> int:
    programs = environment(name)
    return max(subprocess.call([str(programs / program), *rest], cwd=ROOT) for program, *rest in commands)


def main(arguments: list[str]) -> int:
    task, rest = arguments[0] if arguments else "", arguments[1:]
    if task == "test":
        return run_in("dev", ["pytest", "--numprocesses=auto", *rest])
    if task == "lint":
        return run_in("dev", ["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
    if task == "screenshots":
        return run_in("screenshots", ["python", "-m", "screenshots.make"])
    if task == "python":
        os.environ["PYTHONPATH"] = str(ROOT / "ai")  # for the training package
        return run_in("dev", ["python", *rest])
    game = [str(environment("play") / "ono99-tui"), *arguments]
    if os.name != "nt":
        os.execv(game[0], game)  # so that signals reach the game itself
    return subprocess.call(game)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is the first thing an older Python meets)
        sys.exit("ono99-tui needs Python 3.11 or newer.")
    sys.exit(main(sys.argv[1:]))
