"""run.py in a copy of the clone. Its environments borrow this one's packages, so nothing is installed."""

import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and links")


@pytest.fixture
def bare_run(tmp_path, monkeypatch):
    """The copy's run.py, as a module."""
    monkeypatch.delenv("ONO99_VENV_SUFFIX", raising=False)
    clone = tmp_path / "Zoë's games"
    for folder in ("ono99_tui", "ai", "requirements"):
        shutil.copytree(ROOT / folder, clone / folder)
    for file in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / file, clone)
    spec = importlib.util.spec_from_file_location("run", clone / "run.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.fixture
def run(bare_run):
    def borrow(folder, _python, _lock):
        bare_run.installs += 1
        venv.create(folder, clear=True, symlinks=os.name != "nt")
        next(folder.rglob("site-packages")).joinpath("borrowed.pth").write_bytes(
            b"import os, sys; sys.path.append(os.fsdecode(%a))" % os.fsencode(sysconfig.get_path("purelib"))
        )

    bare_run.install, bare_run.installs = borrow, 0
    return bare_run


def start(script, *arguments, cwd=None, **variables):
    """With -E, so that the odd variables reach only what run.py starts."""
    return subprocess.Popen(
        [sys.executable, "-E", script, *arguments],
        cwd=cwd,
        env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        | {"PIP_NO_INDEX": "1"}
        | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )


def plays(script, bot, **options):
    """Against a bot in a process of its own, and one that is found by entry point."""
    game = start(script, "play", "--bot", bot, "--bot", "expert", "--seed", "1", **options)
    out, err = game.communicate(b"1\n")
    assert (game.returncode, err) == (0, b"")
    return out.count(b"Your turn") > 1 and b"failed" not in out


def test_it_plays_after_a_move_in_any_locale_whatever_is_lying_about(run, tmp_path, bot_file):
    run.environment("play")
    moved = run.ROOT.rename(tmp_path / "Renée")
    for name in ("random", "rich", "ono99_tui"):
        (tmp_path / f"{name}.py").write_bytes(b"raise SystemExit('a stray file')")
    (theirs := tmp_path / "theirs").mkdir()
    (theirs / "brain.py").touch()
    bot = bot_file("return view.legal[0]", top="import brain")
    odd = {"VIRTUAL_ENV": str(theirs), "PYTHONPATH": str(theirs)}
    assert plays(moved / "run.py", bot, cwd=tmp_path, **odd, **ASCII_LOCALE)


@posix_only
def test_it_plays_through_a_link(run, tmp_path, bot_file):
    run.environment("play")
    (link := tmp_path / "ono").symlink_to(run.ROOT / "run.py")
    assert plays(link, bot_file("return view.legal[0]"), cwd=tmp_path)


def test_the_clones_own_code_and_bots_need_no_pth_file(run):
    code = """
import ono99_ai, ono99_tui.host.bots as bots
print(list(bots.installed()) == list(bots.BUILT_IN), ascii(ono99_ai.__file__), ascii(bots.__file__))
"""
    python = run.environment("play")
    next(run.ROOT.rglob("borrowed.pth")).unlink()
    said = subprocess.check_output([python, "-I", "-c", code], text=True)
    files = (run.ROOT / "ai/ono99_ai/__init__.py", run.ROOT / "ono99_tui/host/bots.py")
    assert said.strip() == "True {!a} {!a}".format(*map(str, files))


def test_it_sets_up_again_only_for_a_new_lock_or_a_lost_python(run):
    python = run.environment("play")
    run.environment("play")
    assert run.installs == 1
    (run.ROOT / "requirements" / "play.txt").write_bytes(b"# changed")
    run.environment("play")
    Path(python).unlink()
    run.environment("play")
    assert run.installs == 3


def test_a_second_python_keeps_an_environment_of_its_own(run, monkeypatch):
    first = run.environment("play")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version", "another")
        patch.setenv("ONO99_VENV_SUFFIX", "-another")
        assert run.environment("play") != first
    assert (run.environment("play"), run.installs) == (first, 2)


def test_an_interrupted_first_run_starts_afresh(run, monkeypatch):
    def interrupt(_folder):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run, "link_project", interrupt)
        run.environment("play")
    run.environment("play")
    assert run.installs == 2


def test_a_failed_set_up_shows_why_and_is_not_kept(bare_run, capsys, monkeypatch):
    monkeypatch.setattr(
        "subprocess.run", lambda step, **_: subprocess.CompletedProcess(step, 1, b"no ", b"pip")
    )
    with pytest.raises(SystemExit, match=r"Could not set up \.venv-play"):
        bare_run.environment("play")
    assert capsys.readouterr().err.endswith("no pip")
    assert not (bare_run.ROOT / ".venv-play" / "made-from").exists()


def test_a_folder_that_cannot_be_set_up_gets_one_line(bare_run):
    (bare_run.ROOT / ".venv-play" / "made-from").mkdir(parents=True)
    game = start(bare_run.ROOT / "run.py")
    _setting_up, complaint = game.communicate()[1].splitlines()
    assert game.returncode == 1 and b"may write" in complaint


@posix_only
@pytest.mark.parametrize(("send", "name"), [("killpg", "SIGINT"), ("kill", "SIGTERM")])
def test_a_signal_lets_the_child_finish_and_leaves_no_traceback(run, send, name):
    code = f"""
import signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.{name}])
print("ready", flush=True)
signal.sigwait([signal.{name}])
print("tidied up")
raise SystemExit(7)
"""
    run.environment("dev")
    task = start(run.ROOT / "run.py", "python", "-c", code)
    assert task.stdout.readline() == b"ready\n"
    getattr(os, send)(task.pid, signal.Signals[name])
    assert (*task.communicate(timeout=60), task.returncode) == (b"tidied up\n", b"", 7)
