import subprocess
import sys
from contextlib import closing

import pytest

from ono99_tui.engine import events
from ono99_tui.engine.game import IllegalPlay
from ono99_tui.table import guest
from ono99_tui.table.table import Table
from tests.positions import fresh
from tests.ui.driving import asked, press, running
from tests.ui.scenes import QUICK


def play_out(table):
    while table.to_play is not None:
        table.play(*table.ask_bot())


def test_a_subscriber_sees_only_its_own_seats_cards():
    table, heard = Table(fresh(4, names=())), {2: [], None: []}
    for seat, log in heard.items():
        table.subscribe(log.append, seat)
    play_out(table)
    for seat, log in heard.items():
        shown = {event.seat for event in log if isinstance(event, events.Drew) and event.card}
        shown |= {event.seat for event in log if isinstance(event, events.Dealt) and any(event.hand)}
        assert shown == {seat} - {None}


def test_a_late_answer_is_refused_and_not_recorded():
    table = Table(fresh(2, names=()))
    answer = table.ask_bot()
    table.play(*answer)
    with pytest.raises(IllegalPlay, match="answers move 0"):
        table.play(*answer)
    assert len(table.record.plays) == 1


def test_a_seed_deals_the_same_whoever_sits_there():
    one, other = Table(fresh(3, 9, bot="easy")), Table(fresh(3, 9, names=("A", "B"), bot="hard"))
    assert [one.view(seat) for seat in range(3)] == [other.view(seat) for seat in range(3)]


def test_an_outside_bot_may_print_and_read_as_it_likes(bot_file, capfd):
    noisy = "print('x'); os.write(1, b'x'); os.write(2, b'x'); sys.stdin.read()"
    spec = bot_file(
        f"{noisy}\nreturn min(view.legal, key=view.total_after)", top="import os, sys; print('x')"
    )
    with closing(Table(fresh(2, rules=QUICK, names=(), bot=spec), trusted=[spec])) as table:
        play_out(table)
    assert (list(table.stand_ins), capfd.readouterr()) == ([], ("", ""))


@pytest.mark.parametrize(
    ("choose", "reason"),
    [
        ("raise KeyError('oops')", "it raised KeyError: 'oops'"),
        ("return 'joker'", "not one of its legal cards"),
        ("import os; os._exit(3)", "its process ended"),
        ("while True: pass", "did not answer within"),
    ],
)
def test_normal_takes_the_seat_of_a_bot_that_fails(bot_file, monkeypatch, choose, reason):
    if "while" in choose:
        monkeypatch.setattr(guest, "SECONDS_TO_CHOOSE", 0.1)
    spec = bot_file(choose)
    with closing(Table(fresh(2, rules=QUICK, names=(), bot=spec), trusted=[spec])) as table:
        play_out(table)
    assert [reason in stand_in.reason for stand_in in table.stand_ins] == [True, True]
    assert [seat.bot for seat in table.seats + table.record.seats] == ["normal", "normal", spec, spec]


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
from ono99_tui.table.bots import installed, plug_ins
from ono99_tui.table.table import Table
from ono99_tui.table.seating import new_game, take_seats
from ono99_tui.engine.rules import STANDARD
table = Table(new_game(STANDARD, take_seats(["first", "broken"], []), 1))
while table.to_play is not None:
    table.play(*table.ask_bot())
print(plug_ins(), installed()["hard"].module, [seat.bot for seat in table.seats])
"""
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said.strip() == "['broken', 'first'] ono99_ai.hard ['first', 'normal']"
