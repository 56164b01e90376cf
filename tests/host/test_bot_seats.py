import asyncio
import subprocess
import sys
from dataclasses import replace

import pytest

from ono99_tui.host.bot_seats import BotSeats
from ono99_tui.host.game_loop import Host
from ono99_tui.host.link import StoodIn
from ono99_tui.host.outside import process as bot_process
from tests.hosting import follow
from tests.positions import QUICK, fresh
from tests.tui.driving import asked, press, running


async def hosted(record, trusted):
    """The finished record, and the stand-ins that were announced."""
    host = Host(record, bots=BotSeats(record, trusted))
    updates, record = await asyncio.gather(follow(host.link()), host.run())
    return record, [update for update in updates if isinstance(update, StoodIn)]


def test_a_seed_deals_the_same_whoever_sits_there():
    one, other = fresh(3, 9, bot="easy").game(), fresh(3, 9, names=("A", "B"), bot="hard").game()
    assert [one.view(seat) for seat in range(3)] == [other.view(seat) for seat in range(3)]


async def test_an_outside_bot_may_print_and_read_as_it_likes(bot_file, capfd):
    noisy = "print('x'); os.write(1, b'x'); os.write(2, b'x'); sys.stdin.read()"
    spec = bot_file(
        f"{noisy}\nreturn min(view.legal, key=view.total_after)", top="import os, sys; print('x')"
    )
    _record, stand_ins = await hosted(fresh(2, rules=QUICK, names=(), bot=spec), [spec])
    assert (stand_ins, capfd.readouterr()) == ([], ("", ""))


async def test_an_outside_bot_gets_its_memory_back_when_a_game_is_continued(bot_file):
    spec = bot_file(
        "seen.append(view)\nreturn (view.safe * 9 or view.legal * 9)[len(seen) % 7]", top="seen = []"
    )
    whole, _stand_ins = await hosted(fresh(2, rules=QUICK, names=(), bot=spec), [spec])
    continued, _stand_ins = await hosted(replace(whole, plays=whole.plays[:5]), [spec])
    assert continued.plays == whole.plays


@pytest.mark.parametrize(
    ("choose", "reason"),
    [
        ("raise KeyError('oops')", "it raised KeyError: 'oops'"),
        ("return 'joker'", "not one of its legal cards"),
        ("import os; os._exit(3)", "its process ended"),
        ("raise KeyboardInterrupt", "it raised KeyboardInterrupt"),
        ("breakpoint()", "it reached a breakpoint"),
        ("while True: pass", "did not answer within"),
    ],
)
async def test_normal_takes_the_seat_of_a_bot_that_fails(bot_file, monkeypatch, choose, reason):
    if "while" in choose:
        monkeypatch.setattr(bot_process, "SECONDS_TO_CHOOSE", 0.1)
    spec = bot_file(choose)
    record, stand_ins = await hosted(fresh(2, rules=QUICK, names=(), bot=spec), [spec])
    assert [reason in stand_in.reason for stand_in in stand_ins] == [True, True]
    assert [seat.bot for seat in record.seats] == [spec, spec]
    assert record.stand_in_moves == set(range(len(record.plays)))


async def test_the_screen_says_so_and_the_game_goes_on(bot_file):
    spec = bot_file("raise ValueError('[/] \\x1b[2J')")
    async with running(fresh(2, bot=spec), trusted=[spec]) as pilot:
        await press(pilot, "1")
        [notice] = pilot.app._notifications
        assert (
            notice.message == "The bot Bot failed: it raised ValueError: [/] [2J. A normal bot plays for Mia."
        )
        assert asked(pilot.app).move >= 2


def test_installed_plug_ins_are_found_and_a_broken_one_harms_no_other(tmp_path, monkeypatch):
    def install(package, entry_points):
        (folder := tmp_path / f"{package}-1.0.dist-info").mkdir()
        (folder / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n")
        (folder / "entry_points.txt").write_text(f"[ono99.bots]\n{entry_points}")

    install("mine", "first = mine:First\nbroken = no_such_module:Bot\nhard = mine:First")
    install("garbled", "this is no entry point")
    (tmp_path / "mine.py").write_text(
        "class First:\n def __init__(self, rng): pass\n def choose(self, view): return view.legal[0]"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    code = """
from ono99_tui.host.bots import installed, plug_ins
from ono99_tui.host.seating import take_seats
from ono99_tui.host.local_games import new_record
from ono99_tui.host.games import Setup
from ono99_tui.engine.rules import STANDARD
from ono99_tui.host.game_loop import Host
import asyncio
record = asyncio.run(Host(new_record(Setup(STANDARD, take_seats(["first", "broken"]), deal=1))).run())
print(plug_ins(), installed()["hard"].module, {record.plays[move].seat for move in record.stand_in_moves})
"""
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said.strip() == "['broken', 'first'] ono99_ai.hard {1}"
