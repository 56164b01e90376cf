"""Whatever is done to the files, what is listed follows from the records alone."""

import json
import os
import shutil
import sys
from dataclasses import replace
from datetime import timedelta

import pytest

from ono99_tui.app.session import Notices
from ono99_tui.storage import history, saves
from ono99_tui.storage.files import history_folder, saves_folder
from ono99_tui.storage.record_file import to_json
from ono99_tui.storage.summary import summarise
from ono99_tui.text.problems import describe
from tests.fixtures import figures
from tests.hosting import finished_records, local_games, store, with_people
from tests.positions import NOON, QUICK, fresh, played
from tests.wine import wine_limit

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes or change times")


def game(seed, **changes):
    return replace(played(fresh(2, seed, QUICK)), **changes)


def put(name, record, folder=history_folder):
    folder().mkdir(parents=True, exist_ok=True)
    (path := folder() / name).write_text(to_json(record))
    return path


def seeds():
    return [game.seed for game in local_games().finished()]


@posix_only
@pytest.mark.parametrize("settled", [True, False])
def test_a_record_replaced_with_the_same_size_and_time_counts_anew(monkeypatch, settled):
    if settled:
        monkeypatch.setattr(history, "_CLOCK_TICK", -1)
    before = (path := put("a.json", game(1))).stat()
    assert seeds() == [1]
    put("a.json", replace(game(1), seed=2))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    while settled and path.stat().st_ctime_ns == before.st_ctime_ns:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (path.stat().st_size, seeds()) == (before.st_size, [2])
    path.unlink()
    assert seeds() == []


def test_the_order_comes_from_the_records():
    hour = timedelta(hours=1)
    games = [
        game(1, started=NOON - hour),
        game(2),
        game(3),
        game(4, started=NOON - 2 * hour, ended=NOON + hour),
    ]
    orders = []
    for names in ("abcd", "dcba"):
        for name, record in sorted(zip(names, games, strict=True)):
            put(f"{name}.json", record)
            order = seeds()
        orders.append(order)
        shutil.rmtree(history_folder())
    assert orders[0] == orders[1] and orders[0] in ([1, 2, 3, 4], [1, 3, 2, 4])


def test_every_kind_of_copy_counts_once_and_the_fullest_is_listed():
    whole = next(
        record
        for seed in range(20)
        if (record := played(fresh(4, seed, QUICK))).progress.winner != 0
        and played(fresh(4, seed, QUICK), lambda view: 0 in view.out) != record
    )
    cut = played(fresh(4, whole.seed, QUICK), lambda view: 0 in view.out)
    put("a.json", cut)
    put("x (copy).json", whole)
    put("x.json", whole).write_text(json.dumps(json.loads(to_json(whole)), indent=4))
    put("x.json", whole, saves_folder)
    assert [(each.file, each.plays) for each in local_games().finished()] == [("x.json", len(whole.plays))]


def test_the_same_deal_played_another_way_is_another_game():
    put("a.json", game(1))
    put("B.JSON", played(fresh(2, 1, QUICK), choose=lambda view: view.legal[0]))
    assert seeds() == [1, 1]


def test_a_game_that_ends_never_replaces_another_of_its_name():
    put("g.json", game(1))
    put("g.json", game(2), saves_folder)
    assert sorted(seeds()) == [1, 2]
    assert list(saves_folder().iterdir()) == []


@wine_limit("listing a file as a folder gives 'invalid name', and not 'not a directory'")
def test_a_game_that_the_history_cannot_take_is_listed_and_filed_later(home):
    home.mkdir()
    history_folder().write_text("a file, where the folder should be")
    store(game(1))
    [listed] = (games := local_games()).finished()
    assert (games.record_of(listed), list(games.unfinished())) == (with_people(game(1)), [])
    history_folder().unlink()
    assert (seeds(), finished_records()) == ([1], [game(1)])


def test_a_game_that_could_never_be_saved_still_goes_to_the_history(home):
    home.mkdir()
    saves_folder().write_text("a file, where the folder should be")
    store(game(1))
    assert finished_records() == [game(1)]


@posix_only
def test_a_history_that_only_links_to_a_save_does_not_lose_it():
    history_folder().mkdir(parents=True)
    (history_folder() / "g.json").symlink_to(put("g.json", game(1), saves_folder))
    assert seeds() == seeds() == [1]


def test_an_unfinished_record_is_named_each_time():
    path = put("a.json", played(fresh(), lambda view: view.move == 3))
    for _ in range(2):
        [problem] = local_games().finished()
        assert str(path) in describe(problem) and "unfinished" in describe(problem)


@posix_only
@pytest.mark.parametrize("make", ["mkdir", "mkfifo"])
def test_what_is_not_a_file_is_named_and_stops_nothing(make):
    put("a.json", game(1))
    saves_folder().mkdir()
    (history_folder() / "._a.json").write_bytes(b"\0\5\26\7")
    for path in (history_folder() / "x.json", saves_folder() / "x.json"):
        getattr(os, make)(path)
    store(game(2))
    *games, problem = local_games().finished()
    assert len(games) == 2
    assert all("not an ordinary file" in describe(each) for each in (problem, *saves.unfinished()))


@posix_only
def test_a_linked_save_is_filed_and_what_it_points_to_is_kept(tmp_path):
    real = put("g.json", game(1), lambda: tmp_path)
    saves_folder().mkdir(parents=True)
    (saves_folder() / "g.json").symlink_to("../../g.json")
    assert (seeds(), finished_records(), real.exists()) == ([1], [game(1)], True)


def test_many_damaged_files_make_a_few_notices_once():
    for number in range(50):
        put(f"{number}.json", game(1)).write_text("{")
    notices = Notices((said := []).append)
    for _ in range(2):
        assert list(notices.readable(local_games().finished())) == []
    assert said[3:] == ["There are 47 more problems."]


def test_summaries_that_other_code_made_are_made_again(monkeypatch):
    store(game(1))
    with monkeypatch.context() as earlier:
        earlier.setattr(history, "summarise", lambda *given: summarise(*given)._replace(seed=7))
        earlier.setattr(history, "_LAYOUT", 0)
        assert seeds() == [7]
    assert seeds() == [1]


def test_the_quick_queries_follow_files_that_are_added_and_deleted(monkeypatch):
    monkeypatch.setattr(history, "_CLOCK_TICK", -1)
    games, found = local_games(), []
    for number, change in enumerate(
        (lambda: None, lambda: put("a.json", game(1)), lambda: (history_folder() / "a.json").unlink())
    ):
        change()
        if number:
            os.utime(history_folder(), (number, number))  # so that the test need not wait for the clock
        found.append(len(games.look_up().started_at(NOON.timestamp())))
    assert found == [0, 1, 0]


def test_a_record_keeps_its_person_when_it_is_taken_out_and_put_back_after_a_rename(command):
    path = put("a.json", played(fresh(2, 1, QUICK, names=["Anm"])))
    data = path.read_bytes()
    command("rename", "Anm", "Ann")
    path.unlink()
    assert figures(command) == {}
    path.with_name("b.json").write_bytes(data)
    assert figures(command) == {"Ann": 1}


def test_a_known_record_is_not_replayed_when_it_has_moved_nor_read_when_it_has_not(home, monkeypatch):
    store(game(1))
    assert seeds() == [1]
    monkeypatch.delattr(history, "from_bytes")
    monkeypatch.setattr(history, "_CLOCK_TICK", -1)
    monkeypatch.setenv("ONO99_HOME", str(shutil.copytree(home, home.with_name("restored"))))
    assert seeds() == [1]
    monkeypatch.delattr(history, "blake2b")
    assert seeds() == [1]


def test_copies_of_a_game_with_and_without_an_offset_count_once():
    record = played(fresh(2, rules=QUICK))
    put("old.json", record)
    put("new.json", replace(record, utc_offset=60))
    assert [game.utc_offset for game in local_games().finished()] == [60]
