import subprocess

import pytest

from ono99_tui.engine.record import Seat
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.settings.file import save_settings
from tests.hosting import saved_records
from tests.terminal import COMMAND


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("play --players 9", "from 2 to 8"),
        ("play --players two", "from 2 to 8"),
        ("play --difficulty greedy", "easy, normal, hard, expert"),
        ("play --speed warp", "slow, normal, fast, instant"),
        ("play --seed x", "whole number"),
        ("play --rules 1999", "standard, 1980, 2022"),
        ("play --tokens 6", "from 0 to 5"),
        ("play --rules 2022 --players 7", "2 to 6 players, not 7"),
        ("play --rules 2022 --tokens 2", "have no tokens"),
        ("play --players 2 --name a --name b --name c", "fill 3 seats"),
        ("play" + " --bot easy" * 8, "2 to 8 players, not 9"),
        ("play --bot nobody", "choose from easy"),
        ("play --colour", "--help"),
        ("dance", "play"),
        ("replay", "FILE"),
        ("replay nowhere.json", "cannot replay nowhere.json: "),
        ("arena hard", "at least two bots"),
        ("arena hard easy --games 0", "from 1 to"),
    ],
)
def test_a_bad_value_gets_one_line_and_status_2(command, arguments, said):
    status, out, err = command(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


@pytest.fixture
def table(command):
    def set_by(arguments):
        assert command("play", "--seed", 1, *arguments.split()).status == 0
        return saved_records()[0]

    return set_by


@pytest.mark.parametrize(
    ("arguments", "line_up"),
    [
        ("", [None, "cast:kiki", "cast:bruno", "cast:pixel"]),
        ("--players 2 --difficulty HARD", [None, "cast:ziggy"]),
        ("--name A --name B", [None, None, "cast:kiki", "cast:bruno"]),
        ("--name A --name B --players 2", [None, None]),
        ("--bot greedy", [None, "greedy"]),
        ("--bot greedy --players 3 --difficulty easy", [None, "greedy", "cast:pompom"]),
        ("--bot easy --bot HARD", [None, "easy", "hard"]),
        ("--bot Kiki --players 5", [None, "cast:kiki", "cast:bruno", "cast:pixel", "normal"]),
    ],
)
def test_flags_fill_the_seats(table, arguments, line_up):
    assert [seat.bot for seat in table(arguments).seats] == line_up


def test_what_the_flags_leave_open_is_as_at_the_last_table(table):
    save_settings({"seats": ["person", "hard"], "names": ["Ann"], "tokens": 1, "pass_double": True})
    record = table("--players 3")
    assert record.seats == (Seat("Ann"), Seat("Hard 1", "hard"), Seat("Ziggy", "cast:ziggy"))
    assert record.rules == STANDARD.with_house_rules(1, pass_double=True)


def test_an_edition_asked_for_by_name_comes_as_printed(table):
    save_settings({"tokens": 1, "stop_at_zero": True})
    assert table("--rules 1980").rules == EDITIONS["1980"]


def test_a_bot_never_takes_a_persons_name(table):
    assert [seat.name for seat in table("--name kiki --players 2").seats] == ["kiki", "Kiki 2"]


def test_version():
    assert subprocess.check_output([*COMMAND, "--version"], text=True).startswith("ono99-tui 1.")
