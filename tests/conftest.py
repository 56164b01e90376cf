import os
import time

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

from ono99_tui.text.language import use_language  # noqa: E402

pytest_plugins = ["tests.fixtures", "tests.ui.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def bytecode(tmp_path_factory):
    """Where bytecode is turned off, every child process would compile all that it imports."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(tmp_path_factory.mktemp("bytecode"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real home, listens beyond loopback, or inherits a language from the one before."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ONO99_HOME", str(folder))
    use_language("en")
    monkeypatch.setattr("ono99_tui.features.friends.net.addresses.own_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr("ono99_tui.features.friends.net.addresses.USUAL_PORT", 0)
    return folder
