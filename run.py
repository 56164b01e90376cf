"""Runs the game or its checks from a clone, with nothing installed but Python 3.11 or newer.

    python run.py [ARGUMENTS]        the game, as `ono99-tui [ARGUMENTS]`
    python run.py test [...]         the tests; further arguments go to pytest
    python run.py test-lowest [...]  the same, on the lowest versions that pyproject.toml allows
    python run.py lint               ruff, mypy and import-linter
    python run.py screenshots        remake screenshots/
    python run.py python ...         Python with the project and its tools, for benchmarks and training

Each sets up an environment of its own in .venv-*, with the locked versions in requirements/.
"""

import sys

# Python 3.6 gets this far, as long as the file has no newer syntax.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("ono99-tui needs Python 3.11 or newer.")

import contextlib
import errno
import hashlib
import importlib.util
import os
import signal
import subprocess
import sysconfig
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent

# An editable install would be a .pth file, which Python reads in the locale's encoding, and skips if macOS
# has hidden it. This stands in for a package instead. It holds no absolute path, so the clone can be moved.
STAND_IN = """\
import importlib.util, os, sys

source = os.path.join(os.path.dirname(sys.prefix), *{parts}, "__init__.py")
spec = importlib.util.spec_from_file_location(__name__, source)
sys.modules[__name__] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""

# These are meant for another Python or another project. The rest, such as pip's index and proxy, stand.
FOREIGN_VARIABLES = {
    *("PYTHONHOME", "PYTHONPATH", "PYTHONSAFEPATH", "PYTHONEXECUTABLE"),
    *("PIP_PYTHON", "PIP_ROOT", "PIP_CONSTRAINT", "PIP_REQUIREMENT", "PIP_DRY_RUN"),
}


def variables(*python_path: str | Path) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name not in FOREIGN_VARIABLES}
    if kept.get("PYTHONUTF8") == "0" and not str(ROOT).isascii():
        del kept["PYTHONUTF8"]  # or in the C locale, Python 3.13 cannot load numpy from such a path
    return kept | ({"PYTHONPATH": os.pathsep.join(map(str, python_path))} if python_path else {})


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def packages_in(folder: Path) -> Path:
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))


def environment(name: str) -> Path:
    """The environment's folder. It is made anew unless it was finished, from the same lock and Python."""
    folder, lock = ROOT / f".venv-{name}", ROOT / "requirements" / f"{name}.txt"
    made_from = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + (STAND_IN + sys.version).encode()
    stamp, wanted = folder / "made-from", hashlib.sha256(made_from).digest()

    def ready() -> bool:
        return python_in(folder).exists() and stamp.exists() and stamp.read_bytes() == wanted

    if not ready():
        print(f"Setting up {folder.name}, once...", file=sys.stderr)
        with one_at_a_time(ROOT / f"{folder.name}.lock"):
            if not ready():  # another run may have made it meanwhile
                stamp.unlink(missing_ok=True)
                install(folder, lock)
                link_project(folder)
                stamp.write_bytes(wanted)
    return folder


@contextlib.contextmanager
def one_at_a_time(path: Path) -> Iterator[None]:
    """Wait for a lock that the system frees, however its holder ends. Go on if the disk has no locks."""
    with path.open("ab") as file:
        if sys.platform == "win32":
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:
                    if error.errno != errno.EDEADLOCK:  # which only says that ten seconds have passed
                        break
        else:
            import fcntl

            with contextlib.suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)
            os.set_inheritable(file.fileno(), True)  # a pip that outlives this process keeps the lock
        yield


def install(folder: Path, lock: Path) -> None:
    if not importlib.util.find_spec("ensurepip"):
        sys.exit(
            "This Python cannot make environments, because it has no ensurepip. On Debian or Ubuntu, run:\n"
            f"    sudo apt install python{sysconfig.get_python_version()}-venv"
        )
    python = str(python_in(folder))
    pip = [python, "-I", "-m", "pip", "install", "--quiet", "--no-input", "--require-hashes"]
    for step in (
        [sys.executable, "-I", "-m", "venv", "--clear", str(folder)],
        # The last three overrule settings of pip's that would put the packages elsewhere.
        [*pip, "--requirement", str(lock), "--no-user", "--target=", f"--prefix={folder}"],
        [python, "-I", "-c", "import textual"],  # or else some other setting has
    ):
        # The output is held back, because on Ctrl+C it is a traceback.
        done = subprocess.run(
            step,
            env={name: value for name, value in variables().items() if not name.startswith("PYTHON")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            close_fds=False,
        )
        if done.returncode:
            sys.stderr.buffer.write(done.stdout)
            sys.exit(f"Could not set up {folder.name}; the lines above say why.")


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
        path = packages_in(folder) / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


def wait_for(command: list[str], env: dict[str, str], cwd: Path | None = None) -> int:
    """The command's status, as a shell gives it. Ctrl+C reaches it too, and it ends in its own time."""
    interrupts = []
    signal.signal(signal.SIGINT, lambda number, _frame: interrupts.append(number))
    child = subprocess.Popen(command, env=env, cwd=cwd)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    status = child.wait()
    if interrupts:
        raise KeyboardInterrupt
    return status if status >= 0 else 128 - status


def work(name: str, *commands: list[str]) -> int:
    """Run Python once for each list of arguments. The tools' own scripts would break in a moved clone."""
    python, env = str(python_in(environment(name))), variables(ROOT, ROOT / "ai")
    return max(wait_for([python, *arguments], env, ROOT) for arguments in commands)


def play(arguments: list[str]) -> int:
    folder = environment("play")
    # The player's bots may need their PYTHONPATH, but it must not replace what the game itself imports.
    theirs = os.environ.get("PYTHONPATH")
    env = variables(sysconfig.get_path("stdlib"), packages_in(folder), theirs) if theirs else variables()
    game = [str(python_in(folder)), "-P", "-m", "ono99_tui", *arguments]
    if os.name != "nt":
        os.execve(game[0], game, env)  # so that signals reach the game itself
    return wait_for(game, env)


def run_task(arguments: list[str]) -> int:
    task, rest = arguments[0] if arguments else "", arguments[1:]
    if task in ("test", "test-lowest"):
        return work(
            "dev" if task == "test" else "lowest",
            ["-m", "pytest", "--numprocesses=auto", "--dist=worksteal", *rest],
        )
    if task == "lint":
        imports = ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"]
        ruff = ["-m", "ruff"]
        return work("dev", [*ruff, "check"], [*ruff, "format", "--check"], ["-m", "mypy"], imports)
    if task == "screenshots":
        return work("screenshots", ["-m", "screenshots.make"])
    if task == "python":
        return work("dev", rest)
    return play(arguments)


if __name__ == "__main__":
    try:
        sys.exit(run_task(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"run.py needs a whole clone, in a folder where it may write and run programs: {error}")
