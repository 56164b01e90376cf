import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from ono99_tui.features.friends.net.phone import FILES


def test_the_wheel_plays_and_hosts_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[1], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed := tmp_path / "installed")
    assert {path.name.split("-")[0] for path in installed.iterdir()} == {"ono99_tui", "ono99_ai"}
    assert (installed / "ono99_tui" / "tui" / "app.tcss").exists()
    assert {path.name for path in installed.rglob("*.npz")} == {
        "weights.npz",
        "twisted.npz",
        "charmed.npz",
        "orla.npz",
    }
    page = {path.name for path in (installed / "ono99_tui/features/friends/net/phone/page").iterdir()}
    assert page == {"index.html", *FILES}

    # The working folder comes first on the path, so this runs the wheel's copy.
    game = [sys.executable, "-m", "ono99_tui"]
    play = [*game, *["play", "--difficulty", "expert", "--lang", "nl", "--seed", "1"]]
    said = subprocess.run(play, cwd=installed, input=b"hint\n", capture_output=True, check=True).stdout
    assert b"kans om deze ronde te overleven" in said

    host = [*game, *["host", "--listen", "127.0.0.1", "--port", "0"]]
    with subprocess.Popen(host, cwd=installed, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as table:
        link = next(line for line in table.stdout if line.startswith(b"http")).decode().strip()
        with build_opener(ProxyHandler({})).open(link, timeout=30) as answer:
            assert b"Join the game" in answer.read()
        table.communicate(b"quit\n", timeout=30)
