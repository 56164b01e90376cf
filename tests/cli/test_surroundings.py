"""The command, with its streams and its working folder as a wrapper may leave them."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from ono99_tui.main import mend_streams
from ono99_tui.storage.files import data_folder
from tests.terminal import COMMAND

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell, or its files and users")


def in_shell(script):
    return subprocess.run(
        ["sh", "-c", script.replace("ono99-tui", shlex.join(COMMAND))],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


@posix
@pytest.mark.parametrize("streams", ["<&- >&- 2>&-", "0>/dev/null"])
def test_closed_streams_and_the_input_that_nohup_leaves(streams, home):
    done = in_shell(f"ono99-tui play {streams}")
    assert (done.returncode, done.stderr, len(list(home.glob("saves/*.json")))) == (0, "", 1)


@pytest.mark.parametrize("arguments", ["--help", "bots", "play"])
def test_a_reader_that_has_gone_ends_it_quietly(arguments, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, arguments], input=b"", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@posix
def test_a_bot_plays_with_streams_closed(bot_file):
    spec = shlex.quote(bot_file("print('thinking'); return view.legal[0]"))
    done = in_shell(f"ono99-tui arena easy {spec} --games 2 --jobs 1 <&- 2>&-")
    assert (done.returncode, done.stdout[:7]) == (0, "2 games")


@posix
def test_input_that_was_left_non_blocking_is_waited_for(monkeypatch):
    source, sink = os.pipe()
    os.set_blocking(source, False)
    with os.fdopen(source) as stdin, os.fdopen(sink, "w"):
        monkeypatch.setattr(sys, "stdin", stdin)
        mend_streams()
        assert os.get_blocking(source)


@posix
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_gets_one_line():
    done = in_shell("ono99-tui bots >/dev/full")
    assert (done.returncode, done.stderr) == (1, "ono99-tui: No space left on device\n")


@posix
def test_a_working_folder_that_has_gone(command, tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    monkeypatch.setenv("ONO99_HOME", "here")
    gone.rmdir()
    status, out, _err = command("play")
    assert (status, "Cannot save" in out, "Your turn" in out) == (0, True, True)


@posix
def test_a_user_with_no_home_saves_in_the_working_folder(tmp_path, monkeypatch):
    for name in ("ONO99_HOME", "HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.chdir(tmp_path)
    assert data_folder() == tmp_path / ".ono99-tui"
