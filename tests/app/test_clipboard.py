"""The game says "Copied" only when it knows. Otherwise it asks the terminal, and gives advice."""

import sys
import threading
from unittest.mock import AsyncMock, Mock

import pyperclip
import pytest

from ono99_tui.line_mode.console import Console
from ono99_tui.tui import context as full_screen


@pytest.fixture(params=["none", "no clipboard", "a program that fails silently", "a hang", "SSH"])
def trouble(request, monkeypatch):
    match request.param:
        case "no clipboard":
            monkeypatch.setattr(pyperclip, "copy", Mock(side_effect=pyperclip.PyperclipException))
        case "a program that fails silently":
            monkeypatch.setattr(pyperclip, "paste", str)
        case "a hang":
            request.addfinalizer((ended := threading.Event()).set)
            monkeypatch.setattr("ono99_tui.app.clipboard._PATIENCE", 0.01)
            monkeypatch.setattr(pyperclip, "copy", lambda _text: ended.wait(30))
        case "SSH":
            monkeypatch.setenv("SSH_CONNECTION", "10.0.0.2 50000 10.0.0.20 22")
    return request.param != "none"


async def test_in_the_full_screen(trouble):
    app = Mock(is_web=False, run_action=AsyncMock())
    full_screen.copy(app, "●×", tell := Mock())
    await app.run_worker.call_args.args[0]
    [said] = tell.call_args.args
    assert (said == "Copied!", "Shift" in said) == (not trouble, trouble)
    assert app.copy_to_clipboard.called == trouble


@pytest.mark.parametrize("classic_console", [False, True])
async def test_in_lines_where_the_classic_windows_console_gets_no_escapes(
    trouble, classic_console, capsys, monkeypatch
):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("ono99_tui.line_mode.console.sys", Mock(platform="win32", stdout=sys.stdout))
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: classic_console)
    console = Console(ascii_only=False, number_row={})
    await console.copy("●×")
    console.signal("\a")
    said = capsys.readouterr().out
    assert ("Copied" in said, "select it" in said, said[-1]) == (not trouble, trouble, "\a")
    assert ("\x1b]52;c;4pePw5c=\a" in said) == (trouble and not classic_console)
