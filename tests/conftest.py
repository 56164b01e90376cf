import os
import random
import runpy
import time
from pathlib import Path

# Textual reads some of these when it is imported, and all of them change what is drawn.
for name in ("NO_COLOR", "TEXTUAL_THEME", "TEXTUAL_ANIMATIONS", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
    os.environ.pop(name, None)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of many subprocesses compiles the whole game
os.environ.update(LANG="C.UTF-8", TZ="UTC", TERM="xterm-256color", COLORTERM="truecolor")
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command sets it: more threads only spin
if hasattr(time, "tzset"):
    time.tzset()

import pytest  # noqa: E402
from hypothesis import settings  # noqa: E402

from ono99_tui.i18n import use_language  # noqa: E402

GUARD = Path(__file__).with_name("loopback_only")
runpy.run_path(str(GUARD / "sitecustomize.py"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(GUARD)]))

pytest_plugins = ["tests.fixtures", "tests.tui.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers():
    """A test spends a quarter of its time waiting for a screen or a process, so one more worker fits in."""
    return (yield) + 1


@pytest.fixture(autouse=True, scope="session")
def bytecode(tmp_path_factory):
    """Where bytecode is turned off, every child process would compile all that it imports."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(tmp_path_factory.mktemp("bytecode"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real home, or inherits a language from the one before."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ONO99_HOME", str(folder))
    use_language("en")
    return folder


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A test that names no deal, run, puzzle or lesson gets the same one every time."""
    random.seed(0)
    monkeypatch.setattr("secrets.randbits", random.Random(0).getrandbits)
    monkeypatch.setattr("ono99_tui.features.coach.practice.Random", lambda: random.Random(0))


@pytest.fixture(autouse=True)
def nothing_is_slow(monkeypatch):
    """On a busy machine, the game would apologise for the wait in the middle of a test."""
    monkeypatch.setattr("ono99_tui.app.session._SLOW_SECONDS", 3600)


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    """All that was copied. No test touches the real clipboard."""
    copied = []
    monkeypatch.setattr("pyperclip.copy", copied.append)
    monkeypatch.setattr("pyperclip.paste", lambda: copied[-1])
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    return copied


@pytest.fixture(autouse=True)
def stray_listeners(tmp_path_factory, monkeypatch):
    """A test fails if it, or a process that it starts, tries to listen beyond loopback."""
    noted = tmp_path_factory.getbasetemp() / "stray-listeners"
    monkeypatch.setenv("ONO99_TEST_STRAY_LISTENERS", str(noted))
    monkeypatch.setattr("ono99_tui.features.friends.net.addresses.own_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr("ono99_tui.features.friends.net.addresses.USUAL_PORT", 0)
    noted.write_text("")
    yield noted
    assert not noted.read_text()
