"""What every later release must keep: codes, each day's puzzle, the stored file and the listing."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from ono99_tui.features.puzzles.maker import code_of, finish, read_code, search_day
from ono99_tui.features.puzzles.progress import Outcome
from ono99_tui.features.puzzles.session import FIRST
from ono99_tui.main import main
from tests.features.puzzles.test_solver import position
from tests.hosting import progress_of

CODE = "P3EQN-KTQH5-BRNZQ-F4JT"
CODED = position(60, "2 10 hold double", "4 5 10 99", "5 4 6 double 9 hold 7 10 hold -10 10", 5)
DAYS = {
    "2026-06-01": "PKCR5-48JXC-VMT",
    "2026-06-02": "PYTS9-V46M2-Z17MA",
    "2026-06-03": "PZWPW-JEB30-52QCZ",
    "2026-06-04": "PA7N5-ZQPE8-R8D9Z-4",
    "2026-06-05": "PRG2T-C4HHF-GCV52-JC",
    "2026-06-06": "P4WCT-TNMDK-B38S7-1F54",
    "2026-06-07": "PSXXN-PT7Q0-48N1R-GFNG",
}


@pytest.fixture
def sample(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[2] / "storage/samples/puzzles-v1.json", home / "puzzles.json")


def test_codes_keep_their_puzzles():
    assert (code_of(CODED), code_of(FIRST)) == (CODE, "PMP2X-63MC8-TK6")
    for typed in (CODE, f"`{CODE.lower()}`!", f"Try this: ({CODE}).", CODE.replace("-", " "), f"Code:{CODE}"):
        assert read_code(typed) == CODED


def test_a_wrong_code_gets_one_line(capsys):
    slips = [CODE[:at] + "Z" + CODE[at + 1 :] for at, digit in enumerate(CODE) if digit != "Z"]
    impossible = [CODED._replace(left=2), CODED._replace(pile=CODED.pile[:3])]
    assert not any(map(read_code, ["", "P", "李", CODE[:-1], *slips, *map(code_of, impossible)]))
    assert main(["puzzles", "--code", "nonsense"]) == 2
    assert capsys.readouterr().err.count("\n") == 1


def test_days_keep_their_puzzles():
    assert {day: code_of(finish(search_day(date.fromisoformat(day)))) for day in DAYS} == DAYS
    assert [read_code(code).left for code in DAYS.values()] == [2, 3, 3, 4, 4, 5, 6]


def test_the_listing(capsys):
    assert main(["puzzles", "--list", "6", "--level", "3", "--seed", "3"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert len({each["answer"] for each in listed}) == 6
    for each in listed:
        assert list(each) == ["code", "total", "hand", "opponent", "pile", "plays", "answer"]
        cards = (" ".join(each[key]) for key in ("hand", "opponent", "pile"))
        assert read_code(each["code"]) == position(each["total"], *cards, 3)


def test_the_statistics_count_people_who_have_only_done_puzzles(sample, capsys):
    assert main(["stats", "--json"]) == 0
    people = json.loads(capsys.readouterr().out)["people"]
    assert [(each["name"], each["games"], each["puzzles"]) for each in people] == [
        ("Ann", 0, 2),
        ("Ben", 0, 1),
    ]
    assert main(["stats", "--name", "ben"]) == 0
    assert ", 1 solved." in capsys.readouterr().out


def test_progress_follows_a_rename_a_merge_and_their_undoing(sample):
    assert main(["rename", "Ann", "Zoë"]) == 0
    assert main(["rename", "Ben", "Zoë"]) == 0
    assert progress_of("Zoë").solved == 3
    assert main(["rename", "--undo"]) == 0
    assert [progress_of(name).solved for name in ("Ann", "Ben", "Zoë")] == [0, 1, 2]


@pytest.mark.parametrize(
    ("outcomes", "solved"), [("solved", 1), ("hinted solved", 1), ("missed solved", 1), ("shown solved", 0)]
)
def test_a_puzzle_is_not_solved_once_its_solution_has_been_seen(outcomes, solved):
    for each in outcomes.split():
        progress_of("").add("a", "code", Outcome(each))
    assert progress_of("").solved == solved
