"""Runs the game or its checks from a clone, with nothing installed but Python 3.11 or newer.

    python run.py [ARGUMENTS]        the game, as `ono99-tui [ARGUMENTS]`
    python run.py test [...]         the tests; further arguments go to pytest
    python run.py test-lowest [...]  the same, on the lowest versions that pyproject.toml allows
    python run.py lint               ruff, mypy and import-linter
    python run.py screenshots        remake screenshots/
    python run.py python ...         Python with the project and its tools, for benchmarks and training

Each sets up an environment of its own in .venv-*, with the locked versions in requirements/.
ONO99_VENV_SUFFIX is added to its name, so that a second Python does not replace the first one's.
"""

import sys

# Python 3.6 gets this far, as long as the file has no newer syntax.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("ono99-tui needs Python 3.11 or newer.")

import hashlib
import os
import signal
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent

# This is put in the environment in place of each of the clone's packages, and loads the real one. An editable
# install would use a .pth file, which Python misreads in some locales, and skips if macOS has hidden it.
STAND_IN = """\
import importlib.util, os, sys

source = os.path.join(os.path.dirname(sys.prefix), *{parts}, "__init__.py")
spec = importlib.util.spec_from_file_location(__name__, source)
sys.modules[__name__] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""


def environment(name: str) -> str:
    """The environment's Python. It is made anew unless it was finished, from the same lock and Python."""
    folder = ROOT / f".venv-{name}{os.environ.get('ONO99_VENV_SUFFIX', '')}"
    lock = ROOT / "requirements" / f"{name}.txt"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    made_from = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + (STAND_IN + sys.version).encode()
    stamp, wanted = folder / "made-from", hashlib.sha256(made_from).digest()
    if not (python.exists() and stamp.exists() and stamp.read_bytes() == wanted):
        print(f"Setting up {folder.name}, once...", file=sys.stderr)
        stamp.unlink(missing_ok=True)
        install(folder, python, lock)
        link_project(folder)
        stamp.write_bytes(wanted)
    return str(python)


def install(folder: Path, python: Path, lock: Path) -> None:
    pip = [str(python), "-I", "-m", "pip", "install", "--quiet", "--no-input", "--no-user"]
    for step in (
        [sys.executable, "-I", "-m", "venv", "--clear", str(folder)],
        [*pip, "--require-hashes", "--requirement", str(lock)],
        [str(python), "-I", "-c", "import textual"],  # a setting of pip's may have sent it elsewhere
    ):
        # The output is held back, because on Ctrl+C it is a traceback.
        done = subprocess.run(step, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            sys.stderr.buffer.write(done.stdout + done.stderr)
            sys.exit(
                f"Could not set up {folder.name}; the lines above say why. Check pip's settings, and that no "
                f"other run.py is setting it up. Then delete {folder.name} and try again."
            )


def link_project(folder: Path) -> None:
    """Let the environment import the clone's packages, and find its bots."""
    import tomllib  # only a first run needs it

    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    bots = settings["project"]["entry-points"]["ono99.bots"]
    entry_points = ["[ono99.bots]", *(f"{name} = {target}" for name, target in bots.items())]
    files = {
        "ono99_tui-0.dist-info/METADATA": "Metadata-Version: 2.1\nName: ono99-tui\nVersion: 0\n",
        "ono99_tui-0.dist-info/entry_points.txt": "\n".join(entry_points),
    }
    for package in map(Path, settings["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]):
        files[f"{package.name}/__init__.py"] = STAND_IN.format(parts=package.parts)
    for name, text in files.items():
        path = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}), name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


def hand_over(*command: str) -> int:
    """Run the command in place of this process, so that Ctrl+C and other signals are its to handle."""
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec, so wait for the command to end
    return subprocess.call(command)


def run_task(arguments: list[str]) -> int:
    if os.environ.get("PYTHONUTF8") == "0" and not str(ROOT).isascii():
        del os.environ["PYTHONUTF8"]  # or in the C locale, Python 3.13 cannot load numpy from such a path
    task, *rest = arguments or [""]
    if task not in ("test", "test-lowest", "lint", "screenshots", "python"):
        # -P: a stray random.py in the working folder must not shadow the standard library.
        return hand_over(environment("play"), "-P", "-m", "ono99_tui", *arguments)
    python = environment({"test-lowest": "lowest", "screenshots": "screenshots"}.get(task, "dev"))
    os.chdir(ROOT)
    os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT), str(ROOT / "ai")])
    if task == "lint":
        imports = ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"]
        checks = (["-m", "ruff", "check"], ["-m", "ruff", "format", "--check"], ["-m", "mypy"], imports)
        return max(abs(subprocess.call([python, *check])) for check in checks)
    if task == "screenshots":
        return hand_over(python, "-m", "screenshots.make")
    if task == "python":
        return hand_over(python, *rest)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # some tests send it, and a shell's & ignores it
    return hand_over(python, "-m", "pytest", "--numprocesses=auto", "--dist=worksteal", *rest)


if __name__ == "__main__":
    try:
        sys.exit(run_task(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"run.py needs a whole clone, in a folder where it may write and run programs: {error}")
