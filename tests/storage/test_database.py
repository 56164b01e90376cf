"""When the database cannot be used, the game says why, leaves the file alone, and can still be played."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ono99_tui.features.puzzles.progress import Outcome, PuzzleProgress
from ono99_tui.features.tour.model import Stage
from ono99_tui.features.tour.runs import Runs
from ono99_tui.storage.people import People
from tests.features.tour.runs import store_run
from tests.fixtures import figures
from tests.hosting import ANY_CARDS, database, finished_records, person
from tests.terminal import COMMAND
from tests.tui.driving import running, text, until
from tests.tui.situations import climbed

FIRST_PUZZLE = "4\n4\n"


def restore(home, version):
    home.mkdir()
    sample = Path(__file__).with_name("samples") / f"progress-v{version}.sql"
    change(home / "progress.db", sample.read_text("utf-8"))


def change(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


DAMAGE = {
    "not a database": (lambda path: path.write_bytes(b"my diary\n" * 99), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "damaged"),
    "a page in the middle": (lambda path: overwrite(path, 12 * 4096, b"\xff" * 4096), "damaged"),
    "another program's": (lambda path: (path.unlink(), change(path, "CREATE TABLE t (a)")), "damaged"),
    "newer": (lambda path: change(path, "PRAGMA user_version = 99"), "needs a newer ono99-tui"),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_file_that_cannot_be_used_is_named_and_never_overwritten(command, home, how):
    climbed(2)
    command("puzzles", typed=FIRST_PUZZLE)
    spoil, words = DAMAGE[how]
    spoil(path := home / "progress.db")
    before = path.read_bytes()
    status, _out, err = command("stats", "--json")
    assert (status, err.count("\n"), str(path) in err, words in err) == (0, 1, True, True)
    assert figures(command, "rung") == {"": 2}
    assert "Solved" in command("puzzles", typed=FIRST_PUZZLE).out
    assert "A new run?" in command("tour", "--seed", 3, typed="1\n" * 2000).out
    status, _out, err = command("rename", "You", "Ann")
    assert (status, "Nothing has changed" in err, path.read_bytes()) == (1, True, before)


@pytest.mark.parametrize("script", ["UPDATE game SET summary = '[1'", "DROP TABLE puzzle_attempt"])
def test_damage_that_only_a_query_finds_is_named_too(command, home, script):
    climbed(2)
    command("stats")
    change(home / "progress.db", script)
    status, out, err = command("stats")
    assert (status, "progress.db" in err, "Ladder: 2 of 12" in out) == (0, True, True)


async def test_the_full_screen_names_it_too(home):
    home.mkdir()
    (home / "progress.db").write_text("my diary" * 99)
    async with running() as pilot:
        await until(lambda: "is damaged" in " ".join(each.message for each in pilot.app._notifications))
        assert "Play" in text(pilot.app)


@pytest.mark.parametrize("pragma", ["query_only = true", "max_page_count = 1"], ids=["read-only", "full"])
def test_on_a_disk_that_takes_nothing_the_tour_goes_on_from_where_it_was(command, home, monkeypatch, pragma):
    def connect(path, **options):
        connection = usual(path, **options)
        if path != ":memory:":
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def refuse(*_arguments, **_options):
        raise OSError(28, "No space left on device")

    store_run(2, Stage.REWARD)
    command("stats")
    # A change that needs a new page, which a full disk does not have.
    grow = "CREATE TRIGGER grow AFTER INSERT ON run BEGIN INSERT INTO big VALUES (zeroblob(99999)); END"
    change(home / "progress.db", f"CREATE TABLE big (a); {grow}")
    usual, before = sqlite3.connect, (home / "progress.db").read_bytes()
    monkeypatch.setattr("sqlite3.connect", connect)
    monkeypatch.setattr("ono99_tui.storage.saves.write_atomically", refuse)
    out = command("tour", typed="1\n" * 2000).out
    assert out.count("Cannot save in") == 1 and "2 of 8 tables won" in out and "A new run?" in out
    assert (home / "progress.db").read_bytes() == before


def test_a_folder_that_cannot_be_made_stops_nothing(command, home):
    home.write_text("a file, where the folder should be")
    out = command("puzzles", typed=FIRST_PUZZLE + "album\n").out
    assert "Cannot save in" in out and "1 solved" in out


def test_two_copies_start_and_play_at_once_in_a_new_home(command):
    # Without the code, a copy that starts late would be set another puzzle.
    puzzle = [*COMMAND, "puzzles", "--code", "PMP2X-63MC8-TK6"]
    copies = [
        subprocess.Popen([*puzzle, "--name", name], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        for name in ("Ann", "Ben", "ann")
    ]
    for copy in copies:
        copy.stdin.write(f"{FIRST_PUZZLE}new\n{ANY_CARDS}".encode())
        copy.stdin.close()
    for copy in copies:
        with copy:
            assert b"Cannot" not in copy.stdout.read()
    assert {name.title(): solved for name, solved in figures(command, "puzzles").items() if name} == {
        "Ann": 1,
        "Ben": 1,
    }
    assert len(finished_records()) == 3


KILLED = """
import os, sqlite3, sys
from ono99_tui.main import main

steps_left = int(sys.argv[1])

def step(changes_something):
    global steps_left
    steps_left -= changes_something
    if steps_left < 0:
        os._exit(9)

def connect(*arguments, usual=sqlite3.connect, **options):
    connection = usual(*arguments, **options)
    connection.set_trace_callback(lambda sql: step(sql.startswith(("INSERT", "UPDATE"))))
    return connection

sqlite3.connect = connect
sys.addaudithook(lambda event, _details: step(event == "os.rename"))
sys.exit(main(sys.argv[2:]))
"""


def test_a_rename_that_is_killed_at_any_step_is_whole_or_not_begun(command, home, tmp_path):
    command("play", typed="people Anm, Ben\nface cap\nset sums on for Anm\n")
    PuzzleProgress(database(), person("Anm").id).add("P1", "code", Outcome.SOLVED)
    command("stats")
    start, seen = shutil.copytree(home, tmp_path / "start"), set()
    for steps in range(20):
        shutil.rmtree(home)
        shutil.copytree(start, home)
        done = subprocess.run(
            [sys.executable, "-c", KILLED, str(steps), "rename", "Anm", "Ann"], capture_output=True
        )
        out = command("play", typed="people\n").out
        [name] = figures(command, "puzzles")
        assert f"{name}, plays" in out and {"Anm": "Ann", "Ann": "Anm"}[name] not in out
        assert (person(name).face, person(name).sums) == ("cap", True)
        seen.add((name, done.returncode))
        if not done.returncode:
            break
    assert seen == {("Anm", 9), ("Ann", 9), ("Ann", 0)}


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_opens(command, home, version):
    restore(home, version)
    assert figures(command, "puzzles") == {"Ann": 1, "Ben": 1, "Zoë": 0}
    assert "Tour: Table 3 of 8" in command("lessons", "--name", "Ann", typed="home\n").out
    assert command("rename", "--undo").out == "Undone: the rename from Benny to Ben.\n"


@pytest.mark.parametrize(
    "replace", [shutil.copy, lambda _backup, path: path.unlink()], ids=["restored", "gone"]
)
def test_whoever_plays_while_the_file_is_replaced_keeps_their_progress(command, home, tmp_path, replace):
    person("Ann")
    backup, opened = shutil.copy(home / "progress.db", tmp_path), database()
    bens = PuzzleProgress(opened, person("Ben").id)
    replace(backup, home / "progress.db")
    PuzzleProgress(opened, People(opened).named("Cas").id).add("P1", "code", Outcome.MISSED)
    bens.add("P2", "code", Outcome.SOLVED)
    solved = {name: count for name, count in figures(command, "puzzles").items() if count}
    assert (solved, opened.problem) == ({"Ben": 1}, None)


def test_a_stake_that_was_opened_with_help_in_version_1_stays_open(home):
    restore(home, 1)
    legs = json.dumps([["cast:kiki", True, 0, True, [], None, None, None]] * 8)
    change(home / "progress.db", f"UPDATE run SET legs = '{legs}', wins = 8, ended = 1")
    assert Runs(database(), person("Ann").id).top_stake() == 2


def test_version_2_keeps_how_a_run_started_and_the_rating(command, home):
    restore(home, 2)
    run = Runs(database(), person("Ben").id).unfinished()
    assert (run.seed, run.stake, run.first_charm, run.counts) == (5, 3, "twins", False)
    assert figures(command, "puzzle_rating") == {"Ann": 908, "Ben": 918, "Zoë": 900}
