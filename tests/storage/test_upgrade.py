"""What earlier releases stored opens whole. `home-1.1` was made by playing release 1.1."""

import json
import re
import shutil
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from ono99_tui.features.coach.scores import scores_of
from ono99_tui.features.puzzles.progress import PuzzleProgress
from ono99_tui.features.tour.model import Stage
from ono99_tui.features.tour.runs import Runs
from ono99_tui.storage.people import People
from tests.fixtures import figures
from tests.hosting import database, finished_records, person, saved_records, store
from tests.positions import NOON, QUICK, fresh, played

SAMPLES = Path(__file__).with_name("samples")
TOLD = json.loads((SAMPLES / "home-1.1-told.json").read_text("utf-8"))
"""What release 1.1 said about that home, on the day that it was made."""


@pytest.fixture
def used_home(home, time_machine):
    time_machine.move_to(datetime(2026, 12, 31, 12, tzinfo=UTC))
    return shutil.copytree(SAMPLES / "home-1.1", home)


def put(home, name, sample=None, **content):
    home.mkdir(exist_ok=True)
    (home / name).write_bytes((SAMPLES / sample).read_bytes() if sample else json.dumps(content).encode())
    return home / name


def old_files(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and path.suffix != ".db"}


def attempt(name, time, code, outcome="solved"):
    return {"name": name, "time": time, "code": code, "source": "level", "outcome": outcome}


def as_in_1_1(stats):
    """The figures of `stats --json`, without the one that is new."""
    figures = json.loads(stats)
    for each in figures["people"]:
        assert each.pop("puzzle_rating") > 0
    return figures


def test_a_used_home_says_the_same_as_before_and_its_files_are_kept(command, used_home):
    before = old_files(used_home)
    status, out, err = command("stats", "--json")
    assert (status, as_in_1_1(out), old_files(used_home)) == (0, TOLD["stats"], before)
    assert err == ""
    for name, told in TOLD["people"].items():
        now = command("stats", "--name", name).out + command("lessons", "--name", name, typed="home\n").out
        reworded = r"Puzzles|Today|Tour: (\d|Eight)|At which|Finish a game|.* has not finished"
        assert [
            line for line in told["stats"] + told["home"] if line not in now and not re.match(reworded, line)
        ] == []
    assert (person("Ann").face, person("Ben").tutor, person("Zoë").sums) == ("plaits", False, True)


def test_the_run_in_progress_continues_its_own_game(command, used_home):
    [before] = [record for record in saved_records() if record.kind == "tour"]
    command("tour", "--name", "Ann", typed="1\n")
    [after] = [record for record in saved_records() if record.kind == "tour"]
    assert after.started == before.started and len(after.plays) > len(before.plays) > 0
    command("tour", "--name", "Ann", typed="1\n" * 300)
    assert Runs(database(), person("Ann").id).started_at(before.mode_data["run"]).legs[2].won is not None


def test_old_renames_can_still_be_undone(command, used_home):
    assert command("rename", "--undo").out == "Undone: the rename from Benny to Ben.\n"
    assert (figures(command)["Benny"], figures(command, "puzzles")["Benny"]) == (2, 1)
    assert (person("Benny").sums, scores_of(database(), person("Ben").id)) == (True, {})
    assert scores_of(database(), person("Benny").id) == {"make-room": 4, "double-trouble": 3}
    assert command("rename", "--undo").out == "Undone: the rename from Anm to Ann.\n"
    assert (figures(command)["Anm"], "Ann" in figures(command), person("Anm").face) == (7, False, "plaits")
    assert 'names = ["Anm", "Ben"]' in (used_home / "settings.toml").read_text("utf-8")


def test_importing_again_adds_only_what_is_new(command, used_home):
    command("rename", "Ann", "Anna")
    before = json.loads(command("stats", "--json").out)
    shutil.copytree(SAMPLES / "home-1.1", used_home, dirs_exist_ok=True, copy_function=shutil.copy)
    (used_home / "settings.toml").unlink()
    assert json.loads(command("stats", "--json").out) == before
    assert People(database()).find("Anm") is People(database()).find("Ann") is None
    stored = json.loads((used_home / "puzzles.json").read_text())
    put(used_home, "puzzles.json", version=1, attempts=[*stored["attempts"], attempt("Zoë", 2e9, "P1")])
    assert figures(command, "puzzles") == {"Ben": 1, "": 0, "Benny": 0, "Anna": 1, "Zoë": 1}


def test_a_name_that_is_added_to_an_old_list_is_imported_once_with_a_word_on_the_new_way(command, used_home):
    command("play", typed="set sums off for Zoë\n")
    settings = used_home / "settings.toml"
    settings.write_text(settings.read_text("utf-8").replace('["Zoë"]', '["Zoë", "Ann"]'), "utf-8")
    assert "Who is playing" in command("stats").err and command("stats").err == ""
    assert (person("Ann").sums, person("Zoë").sums) == (True, False)


def test_a_failure_halfway_imports_nothing(command, used_home, monkeypatch):
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr("ono99_tui.upgrade.importing.store_run", lambda *_: 1 / 0)
        command("stats")
    assert People(database()).all() == []
    assert as_in_1_1(command("stats", "--json").out) == TOLD["stats"]


def test_each_sample_of_one_file_opens(command, home):
    for name in ("lessons", "puzzles", "tour", "renames"):
        put(home, f"{name}.json", f"{name}-v1.json")
    put(home, "settings.toml", "settings-people.toml")
    assert figures(command, "puzzles") == {"Ann": 2, "Ben": 1, "Zoë": 0}
    assert figures(command, "tours")["Zoë"] == 1
    ann, zoe = PuzzleProgress(database(), person("Ann").id), person("Zoë")
    assert (ann.solved, ann.on(date(2026, 6, 1)).misses) == (2, 1)
    assert [scores_of(database(), each.id) for each in (zoe, person())] == [{"mixed": 9}, {"mixed": 4}]
    assert (zoe.sums, zoe.tutor, person("Ben").tutor) == (True, None, False)
    run = Runs(database(), zoe.id).unfinished()
    assert (run.stage, run.bag) == (Stage.FORK, ("sting", "reverse", "piggy-bank", "double"))
    assert "Sting, Reverse, Piggy bank, Double Play" in command("tour", "--name", "zoë").out


def test_an_old_name_that_someone_else_took_stays_theirs(command, home):
    for hours, name in enumerate(["Ann", "Ben", "Ben", "Cas"]):
        record = played(fresh(2, hours, QUICK, names=[name]))
        store(replace(record, started=NOON + timedelta(hours=hours)))
    until = (NOON + timedelta(hours=2.5)).timestamp()
    pairs = (("Ann", "Cas"), ("Ben", "Ann"), ("Cas", "Ben"))
    put(
        home,
        "renames.json",
        version=1,
        renames=[{"old": a, "new": b, "until": until, "before": {}} for a, b in pairs],
    )
    assert figures(command) == {"Ann": 2, "Ben": 1, "Cas": 1}


def test_a_file_past_the_old_limit_is_imported(command, home):
    attempts = [attempt("Ann", number, f"P{number:040}") for number in range(35_000)]
    assert put(home, "puzzles.json", version=1, attempts=attempts).stat().st_size > 4 * 2**20
    assert figures(command, "puzzles") == {"Ann": 35_000}


def test_a_run_that_the_old_game_left_with_minus_one_token_goes_on(command, home):
    path = put(home, "tour.json", "tour-v1.json")
    path.write_text(path.read_text().replace('"tokens": 3', '"tokens": -1'))
    status, out, err = command("tour", "--name", "Zoë")
    assert (status, err, "Where to?" in out, figures(command, "tours")) == (0, "", True, {"Zoë": 1})


@pytest.mark.parametrize(
    ("old", "new"),
    [('"stake": 2', '"stake": 9'), ("cast:momo", "x"), ("2026-05-18", ""), ('["sting"', "[[]")],
)
def test_a_damaged_entry_is_named_and_spoils_no_other(command, home, old, new):
    path = put(home, "tour.json", "tour-v1.json")
    path.write_text(path.read_text().replace(old, new))
    assert "1 entry of" in command("stats").err and figures(command, "tours") == {"Zoë": 1}


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"version": 2}', '{"version": 1, "attempts": 3}', "[" * 10**5], ids=len
)
def test_a_damaged_file_is_named_until_it_is_mended(command, home, text):
    path = put(home, "puzzles.json", version=1)
    path.write_text(text)
    for _time in range(2):
        status, _out, err = command("stats")
        assert (status, "puzzles.json" in err, err.count("\n"), path.read_text()) == (0, True, 1, text)
    put(home, "puzzles.json", "puzzles-v1.json")
    assert figures(command, "puzzles") == {"Ann": 2, "Ben": 1}


def test_windows_1252_files_are_converted_once_and_the_originals_kept(command, home):
    store(played(fresh(2, 1, QUICK, names=["Zoë"])))
    [record], settings = home.glob("history/*.json"), home / "settings.toml"
    originals = {record: record.read_text().replace("\\u00eb", "ë"), settings: 'names = ["Zoë"]\n'}
    for path, text in originals.items():
        path.write_bytes(text.encode("cp1252"))
    err = command("stats").err
    for path, text in originals.items():
        assert path.name in err and "Check the names" in err and path.read_bytes() == text.encode()
        assert Path(f"{path}.windows-1252").read_bytes() == text.encode("cp1252")
    assert (figures(command), command("stats").err) == ({"Zoë": 1}, "")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Анна", "cp1251"), ("Łukasz", "cp1250"), ("太郎", "shift_jis")]
)
def test_after_the_upgrade_no_encoding_is_guessed(command, home, name, encoding):
    command("stats")
    (home / "settings.toml").write_bytes(data := f'names = ["{name}"]\n'.encode(encoding))
    out = command("play", "--tokens", 0, typed="1\n2\n3\n4\n4\n" * 100).out
    assert re.search(r"settings\.toml: .* save it as UTF-8", out)
    assert (finished_records()[0].seats[0].name, (home / "settings.toml").read_bytes()) == ("", data)
